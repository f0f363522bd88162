import { ReactiveElement } from 'lit';
import type { Catalog } from '../../src/catalog/catalog.js';
import type { ValidationLevel } from '../../src/catalog/compiler.js';
import type { Target } from '../../src/conversation/connection.js';
import { Conversation } from '../../src/conversation/conversation.js';
import type { SavedConversation } from '../../src/conversation/saved.js';
import type { Capabilities } from '../../src/protocol/outgoing.js';
import { type Diagnostic, toFault } from '../../src/shared/fault.js';
import type { JsonObject } from '../../src/shared/json.js';
import type { Limits } from '../../src/shared/limits.js';
import { Chunk } from '../../src/shared/load.js';
import { Store } from '../../src/store/store.js';
import type { StreamSource } from '../../src/stream/bytes.js';
import type { Turn } from '../../src/surface/parties.js';
import type { StoreOptions } from '../../src/surface/settings.js';
import type { TransportFactory, TransportOptions } from '../../src/transport/transport.js';
import { setAttribute } from '../base/dom.js';
import type { Uploader } from '../base/element.js';
import { defaultStrings, type Strings } from '../base/strings.js';
import type { ExtendedStrings } from '../extended/common/strings.js';
import { HostView } from '../render/host-view.js';
import { hostStyles } from '../render/styles.js';
import { reflectAttributes, upgradeProperties } from './attributes.js';
import { dispatch } from './events.js';
import { extension } from './extension.js';
import { MessagesProperty } from './messages.js';
import { pageReady } from './page-ready.js';

/** The properties that only mirror an attribute, with its name. */
const TEXTS = { src: 'src', actionUrl: 'action-url', model: 'model', surfaceId: 'surface-id' };
const FLAGS = { busy: 'busy', readonly: 'readonly', links: 'links', extended: 'extended', debug: 'debug' };

const explainer = new Chunk(() => import('./explain.js'));

/**
 * Shows an agent's A2UI surfaces, and sends what the person does back to the agent.
 *
 * @tag a2ui-host
 *
 * @attr {string} src - Where messages come from: a JSONL, JSON or SSE URL, a WebSocket, or the agent of `transport`.
 * @attr {'a2a' | 'ag-ui' | 'mcp' | 'mcp-app' | 'openai' | 'ai-sdk'} transport - The protocol that `src` speaks.
 * @attr {string} model - The model to ask, with the transport `openai`.
 * @attr {string} action-url - Where to POST actions when `src` has no way back.
 * @attr {'strict' | 'standard' | 'lenient'} validation - How much is repaired rather than refused.
 * @attr {string} surface-id - Shows only this surface.
 * @attr {boolean} busy - Takes no actions.
 * @attr {boolean} readonly - Takes no actions and no edits.
 * @attr {boolean} links - Makes the links in Markdown live.
 * @attr {boolean} debug - Shows what `explain()` finds.
 * @attr {boolean} extended - Adds the extended catalog: tables, charts, uploads and more.
 *
 * @slot placeholder - Shown while a surface waits for its root.
 * @csspart placeholder - The default placeholder.
 * @csspart debug - The notes of `debug`.
 * @cssprop --a2ui-info - The tone `info`.
 * @cssprop --a2ui-success - The tone `success`, and the trend `up`.
 * @cssprop --a2ui-warning - The tone `warning`.
 * @cssprop --a2ui-chart-1 - Series 1 of a chart.
 * @cssprop --a2ui-chart-2 - Series 2 of a chart.
 * @cssprop --a2ui-chart-3 - Series 3 of a chart.
 * @cssprop --a2ui-chart-4 - Series 4 of a chart.
 * @cssprop --a2ui-chart-5 - Series 5 of a chart.
 * @cssprop --a2ui-chart-6 - Series 6 of a chart.
 * @cssprop --a2ui-chart-7 - Series 7 of a chart.
 * @cssprop --a2ui-chart-8 - Series 8 of a chart.
 * @cssprop --a2ui-chart-height - A chart without its title and legend.
 * @cssprop --a2ui-table-height - The height at which a table starts to scroll.
 *
 * @fires {CustomEvent<ActionDetail>} a2ui-action - The person triggered an action. Cancelling keeps it from the agent.
 * @fires {CustomEvent<MessageDetail>} a2ui-message - A message that is owed to the agent. Cancelling keeps it from the agent.
 * @fires {CustomEvent<Diagnostic>} a2ui-error - Something was refused or repaired. Cancelling keeps it from the console.
 * @fires {CustomEvent<{surfaceId: string, status: SurfaceStatus}>} a2ui-surface - A surface changed status.
 * @fires {CustomEvent<{status: ConnectionStatus}>} a2ui-status - The connection changed status.
 * @fires {CustomEvent<{text: string, turnId?: string}>} a2ui-text - A piece of the agent's prose.
 * @fires {CustomEvent<{turn: Turn}>} a2ui-turn - A turn has started or ended.
 */
export class A2uiHost extends ReactiveElement {
  static override styles = hostStyles;

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'transport', 'validation', ...Object.values({ ...TEXTS, ...FLAGS })];
  }

  static {
    reflectAttributes(this.prototype, TEXTS, FLAGS);
    // React sets only properties that are `in` the element.
    Object.assign(this.prototype, { fetch: undefined, transportOptions: undefined, upload: undefined });
    // Overriding it as a method would lose the types of the events.
    this.prototype.addEventListener = function (this: A2uiHost, ...args: Parameters<EventTarget['addEventListener']>) {
      if (#view in this) this.#view.isHeard ||= args[0] === 'a2ui-action' || args[0] === 'a2ui-message';
      EventTarget.prototype.addEventListener.apply(this, args);
    };
    for (const name of ['catalogs', 'allowUrl', 'allowAction'] as const) {
      Object.defineProperty(this.prototype, name, {
        get(this: A2uiHost) {
          return this.#settings[name === 'catalogs' ? 'ownCatalogs' : name];
        },
        set(this: A2uiHost, value: unknown) {
          this.#configure({ [name]: value });
        },
      });
    }
  }

  declare src: string | null;
  declare actionUrl: string | null;
  declare model: string | null;
  declare surfaceId: string | null;
  declare busy: boolean;
  declare readonly: boolean;
  declare links: boolean;
  declare debug: boolean;
  declare extended: boolean;
  /** Makes every HTTP request, for adding credentials. */
  declare fetch: ((url: string, init?: RequestInit) => Promise<Response>) | undefined;
  /** Settings for the built-in transports. */
  declare transportOptions: TransportOptions | undefined;
  /** Stores the files of a FileUpload. Without it, small files go to the agent inline. */
  declare upload: Uploader | undefined;
  /** The catalogs that agents may name, besides the one that `extended` adds. */
  declare catalogs: readonly Catalog[];
  /** The page's policy on URLs. */
  declare allowUrl: StoreOptions['allowUrl'];
  /** The page's policy on action names. */
  declare allowAction: StoreOptions['allowAction'];

  #store = new Store();
  /** What the page has set on this host, which a store that is set later also gets. */
  readonly #options: StoreOptions = {};
  #strings = defaultStrings;
  #factory: TransportFactory | undefined;
  readonly #view: HostView = new HostView(this, (type, detail) =>
    dispatch(this, type, detail, () => (this.#view.isHeard = true)),
  );
  /** For a subclass that draws the turns. */
  protected readonly conversation: Conversation = new Conversation({
    host: this.#view,
    store: () => this.#store,
    target: () => this.#target,
    ready: () => this.#extending?.then(() => this.#starting) ?? this.#starting,
    turnChanged: (turnId) => this.turnChanged?.(turnId),
    workingChanged: () => this.#view.setWorking(this.conversation.isWorking),
  });
  #messages = new MessagesProperty();
  #starting: Promise<void> | undefined;
  #started = false;
  /** A turn waits for this, since a model is told the whole catalog. */
  #extending: Promise<void> | undefined;

  constructor() {
    super();
    this.#configure({});
    upgradeProperties(this);
  }

  /** The name of a built-in transport, or a function that makes your own. */
  get transport(): string | TransportFactory | null {
    return this.#factory ?? this.getAttribute('transport');
  }
  set transport(value: string | TransportFactory | null | undefined) {
    this.#factory = typeof value === 'function' ? value : undefined;
    setAttribute(this, 'transport', typeof value === 'string' && value);
    this.#start();
  }

  get validation(): ValidationLevel {
    return this.#settings.validation;
  }
  set validation(value: ValidationLevel | undefined) {
    setAttribute(this, 'validation', value ?? false);
    this.#readValidation();
  }

  /** Set any of the limits; the others keep their defaults. */
  get limits(): Limits {
    return this.#settings.limits;
  }
  set limits(limits: Partial<Limits> | undefined) {
    this.#configure({ limits });
  }

  /** Set any of the renderer's own words; the others stay English. */
  get strings(): Strings {
    return this.#strings;
  }
  set strings(strings: Partial<Strings & ExtendedStrings> | undefined) {
    this.#strings = { ...defaultStrings, ...strings };
    this.#view.refresh();
  }

  /** The state. Give several hosts the same one to show each surface in its own place. */
  get store(): Store {
    return this.#store;
  }
  set store(store: Store | undefined) {
    if (!store || store === this.#store) return;
    this.#store = store;
    this.#configure({});
    if (this.isConnected) this.#attach();
  }

  /** The whole history. A longer array applies only its new tail; a different one starts over. */
  get messages(): readonly unknown[] {
    return this.#messages.messages;
  }
  set messages(messages: readonly unknown[] | null | undefined) {
    this.#messages.messages = messages ?? [];
    this.#applyMessagesSoon();
  }

  /** What to tell the agent that this renderer supports, under each version's key. */
  get capabilities(): Capabilities {
    return this.#store.capabilities;
  }

  /** The turns so far, as plain data. The array and each turn stay the same objects until they change. */
  get turns(): readonly Turn[] {
    this.#sync();
    return this.conversation.turns;
  }

  /** Applies one batch: a message, an array, `{messages}`, or complete text in any framing. Never throws. */
  receive(input: unknown): void {
    this.#sync();
    this.conversation.receive(input);
  }

  /** Applies a `Response`, `ReadableStream` or async iterable of bytes, text, messages or a model's events. Resolves at its end. */
  consume(source: StreamSource, options?: { signal?: AbortSignal }): Promise<void> {
    this.#sync();
    return this.conversation.consume(source, options?.signal);
  }

  /** Sends the person's words to the agent. Resolves with the turn at its end, and never rejects. */
  prompt(text: string): Promise<Turn> {
    this.#sync();
    return this.conversation.prompt(`${text}`);
  }

  /** Ends the running turn and those that wait for it. What has arrived stays. */
  stop(): void {
    this.conversation.stop();
  }

  /** If the last turn with an input failed or was stopped, undoes it and sends it again. Resolves as `prompt` does. */
  retry(): Promise<Turn | undefined> {
    return this.conversation.retry();
  }

  /** The turns, the surfaces and the conversation's id as JSON, without what was typed as a secret. */
  save(): SavedConversation {
    this.#sync();
    return this.conversation.save();
  }

  /** Replaces everything by what `save` gave, or its text. Anything else is an `a2ui-error`, and returns `false`. */
  restore(saved: SavedConversation | string): boolean {
    this.#sync();
    return this.conversation.restore(saved);
  }

  /** A plain copy, or `undefined` if there is no such surface. */
  getDataModel(surfaceId: string): unknown {
    this.#sync();
    return this.#store.getDataModel(surfaceId);
  }

  /** Plain A2UI messages that rebuild the present state through `receive`, without what was typed as a secret. */
  snapshot(): JsonObject[] {
    this.#sync();
    return this.#store.snapshot();
  }

  /** Why the screen is not what the messages meant, or `[]` if it is. Never rejects. */
  async explain(): Promise<Diagnostic[]> {
    try {
      await explainer.load(this.limits.timeout);
    } catch (error) {
      const { code, message } = toFault(error);
      return [{ severity: 'error', code, message }];
    }
    await this.#starting;
    await this.updateComplete;
    return explainer.module!.explain(this, this.conversation);
  }

  /** Stops the running turn, forgets every turn and surface, and starts a new conversation with an agent that has them. */
  reset(): void {
    this.#messages = new MessagesProperty();
    this.conversation.reset();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#attach();
  }

  /** A host that is only being moved is back within a task, and keeps its stream and its elements. */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    setTimeout(() => {
      if (this.isConnected) return;
      this.conversation.disconnect();
      this.#view.detach();
    });
  }

  /** Being here makes `moveBefore` keep the host connected. */
  connectedMoveCallback(): void {
    this.#view.refresh();
  }

  override attributeChangedCallback(name: string): void {
    if (name === 'validation') this.#readValidation();
    else if (name === 'extended') this.#readExtended();
    else if (name === 'src' || name === 'transport' || name === 'action-url') this.#start();
    else if (name === 'debug') this.#debug();
    else if (name !== 'model') this.#view.refresh();
  }

  /**
   * For a subclass that draws the turns: one came, went or changed, and `conversation.turn(turnId)` is how it is now.
   * Without an id, all of them have changed. This is called for each piece of prose, so it should only take note.
   */
  protected turnChanged?(turnId?: string): void;

  /** Resolves when all that was received is in the DOM, lazy chunks included. */
  protected override async getUpdateComplete(): Promise<boolean> {
    if (!this.#started && this.#inlineScripts.length) await this.#starting;
    this.#sync();
    await this.#store.state.queue.idle;
    if (this.debug && !this.#starting) explainer.module?.debug(this, this.conversation);
    return true;
  }

  /** @internal For a subclass that gives it a layout. */
  protected get view(): HostView {
    return this.#view;
  }

  get #settings() {
    return this.#store.state.settings;
  }

  get #inlineScripts(): Element[] {
    return [...this.querySelectorAll(':scope > script[type="application/a2ui+json"]')];
  }

  get #target(): Target {
    return {
      store: this.#store,
      url: absolute(this.src),
      actionUrl: absolute(this.actionUrl),
      transport: this.transport,
      model: () => this.model ?? '',
      options: () => this.transportOptions,
      fetch: (url, init) => (this.fetch ?? fetch)(url, init),
    };
  }

  /** Gives the store what it lacks of `messages`. */
  #sync(): void {
    this.#messages.sync(this.#store, this.conversation);
  }

  /** Waits a microtask, since a framework sets the other properties and its listeners in any order. */
  #applyMessagesSoon(): void {
    queueMicrotask(() => this.isConnected && this.#sync());
  }

  #readValidation(): void {
    const value = this.getAttribute('validation')?.toLowerCase();
    this.#configure({ validation: value === 'strict' || value === 'lenient' ? value : 'standard' });
  }

  /** A failure to load is reported by the first message that has to wait for it. */
  #readExtended(): void {
    this.#configure({ extension: this.extended ? extension : undefined });
    if (!this.extended || extension.module) return;
    const loading = extension.load(this.limits.timeout).catch(() => {});
    this.#extending = loading.then(() => (this.#extending = undefined));
  }

  #configure(options: StoreOptions): void {
    Object.assign(this.#options, options);
    this.#store.configure(Object.keys(options).length ? options : this.#options);
    // A frame with no URL of its own, such as a sandboxed one, has nothing to resolve against.
    if (URL.canParse('.', document.baseURI)) this.#settings.base = baseUrl;
  }

  #attach(): void {
    this.#view.attach(this.#store.state);
    this.#applyMessagesSoon();
    this.#start();
    this.#debug();
  }

  #debug(): void {
    if (!this.debug) return explainer.module?.debug(this, this.conversation);
    const { queue, events } = this.#store.state;
    queue.waitFor(explainer.load(this.limits.timeout).catch((fault) => events.report(fault, this.conversation)));
    void explainer.arrived.then(() => this.#starting).then(() => explainer.module!.debug(this, this.conversation));
  }

  /** Reads the inline script and connects, a task from now, so that page code can configure the host first. */
  #start(): void {
    if (!this.isConnected) return;
    this.#starting ??= pageReady().then(() => {
      this.#starting = undefined;
      if (!this.isConnected) return;
      this.#sync();
      this.conversation.connect();
      if (this.#started) return;
      this.#started = true;
      this.conversation.receiveAll(this.#inlineScripts.map(({ textContent }) => textContent));
    });
  }
}

const baseUrl = () => document.baseURI;

/** A URL that does not parse is passed on as it is, for the transport to refuse by name. */
const absolute = (url: string | null): string =>
  url && URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI).href : (url ?? '');

declare global {
  interface HTMLElementTagNameMap {
    'a2ui-host': A2uiHost;
  }
}
