import { ReactiveElement } from 'lit';
import type { Catalog } from '../src/catalog/catalog.js';
import type { ValidationLevel } from '../src/catalog/compiler.js';
import type { JsonObject } from '../src/json.js';
import type { Limits } from '../src/limits.js';
import type { Capabilities } from '../src/protocol/outgoing.js';
import type { StoreOptions } from '../src/state/settings.js';
import { Store } from '../src/state/store.js';
import type { StreamSource, TransportFactory, TransportOptions } from '../src/transport/transport.js';
import { AgentLink } from './agent-link.js';
import { History } from './history.js';
import { hostStyles } from './host.styles.js';
import { pageReady } from './page-ready.js';
import { Stage } from './stage.js';
import { defaultStrings, type Strings } from './strings.js';
import { setAttribute } from './view/dom.js';

/**
 * Shows an agent's A2UI surfaces, and sends what the person does back to the agent.
 *
 * @tag a2ui-host
 *
 * @attr {string} src - Where messages come from: a JSONL, JSON or SSE URL, a WebSocket, or the agent of `transport`.
 * @attr {'a2a' | 'ag-ui' | 'mcp' | 'mcp-app'} transport - The protocol that `src` speaks.
 * @attr {string} action-url - Where to POST actions when `src` has no way back.
 * @attr {'strict' | 'standard' | 'lenient'} validation - How much is repaired rather than refused.
 * @attr {string} surface-id - Shows only this surface.
 * @attr {boolean} busy - Takes no actions.
 * @attr {boolean} readonly - Takes no actions and no edits.
 *
 * @slot placeholder - Shown while a surface waits for its root.
 * @csspart placeholder - The default placeholder.
 *
 * @fires {CustomEvent<ActionDetail>} a2ui-action - The person triggered an action. Cancelling keeps it from the agent.
 * @fires {CustomEvent<MessageDetail>} a2ui-message - A message that is owed to the agent, in its dialect.
 * @fires {CustomEvent<Diagnostic>} a2ui-error - Something was refused or repaired. Cancelling keeps it from the console.
 * @fires {CustomEvent<{surfaceId: string, status: SurfaceStatus}>} a2ui-surface - A surface changed status.
 * @fires {CustomEvent<{status: ConnectionStatus}>} a2ui-status - The connection changed status.
 * @fires {CustomEvent<{text: string}>} a2ui-text - The agent's prose.
 */
export class A2uiHost extends ReactiveElement {
  static override styles = hostStyles;

  static override get observedAttributes(): string[] {
    return [
      ...super.observedAttributes,
      'src',
      'transport',
      'action-url',
      'validation',
      'surface-id',
      'busy',
      'readonly',
    ];
  }

  /** Makes every HTTP request, for adding credentials. */
  declare fetch: ((url: string, init?: RequestInit) => Promise<Response>) | undefined;
  /** Settings for the built-in transports. */
  declare transportOptions: TransportOptions | undefined;

  #store = new Store();
  /** What the page has set on this host, which a store that is set later also gets. */
  readonly #options: StoreOptions = {};
  #strings = defaultStrings;
  #factory: TransportFactory | undefined;
  readonly #stage = new Stage(this);
  readonly #link = new AgentLink(this, this.#stage);
  #history = new History();
  #starting: Promise<void> | undefined;
  #started = false;

  constructor() {
    super();
    this.#configure({});
    // Properties that were set before the upgrade hide the accessors.
    for (const name of Object.keys(this)) {
      if (!Object.getOwnPropertyDescriptor(A2uiHost.prototype, name)?.set) continue;
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  get src(): string | null {
    return this.getAttribute('src');
  }
  set src(value: string | null | undefined) {
    setAttribute(this, 'src', value ?? false);
  }

  get actionUrl(): string | null {
    return this.getAttribute('action-url');
  }
  set actionUrl(value: string | null | undefined) {
    setAttribute(this, 'action-url', value ?? false);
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

  get surfaceId(): string | null {
    return this.getAttribute('surface-id');
  }
  set surfaceId(value: string | null | undefined) {
    setAttribute(this, 'surface-id', value ?? false);
  }

  get busy(): boolean {
    return this.hasAttribute('busy');
  }
  set busy(value: boolean | undefined) {
    this.toggleAttribute('busy', !!value || (value as unknown) === '');
  }

  get readonly(): boolean {
    return this.hasAttribute('readonly');
  }
  set readonly(value: boolean | undefined) {
    this.toggleAttribute('readonly', !!value || (value as unknown) === '');
  }

  get validation(): ValidationLevel {
    return this.#settings.validation;
  }
  set validation(value: ValidationLevel | undefined) {
    setAttribute(this, 'validation', value ?? false);
    this.#readValidation();
  }

  /** The catalogs that agents may name. */
  get catalogs(): readonly Catalog[] {
    return this.#settings.catalogs;
  }
  set catalogs(catalogs: readonly Catalog[] | undefined) {
    this.#configure({ catalogs });
  }

  /** Set any of the limits; the others keep their defaults. */
  get limits(): Limits {
    return this.#settings.limits;
  }
  set limits(limits: Partial<Limits> | undefined) {
    this.#configure({ limits });
  }

  /** The page's policy on URLs. */
  get allowUrl(): StoreOptions['allowUrl'] {
    return this.#settings.allowUrl;
  }
  set allowUrl(allowUrl: StoreOptions['allowUrl']) {
    this.#configure({ allowUrl });
  }

  /** The page's policy on action names. */
  get allowAction(): StoreOptions['allowAction'] {
    return this.#settings.allowAction;
  }
  set allowAction(allowAction: StoreOptions['allowAction']) {
    this.#configure({ allowAction });
  }

  /** Set any of the renderer's own words; the others stay English. */
  get strings(): Strings {
    return this.#strings;
  }
  set strings(strings: Partial<Strings> | undefined) {
    this.#strings = { ...defaultStrings, ...strings };
    this.#stage.refresh();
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
    return this.#history.messages;
  }
  set messages(messages: readonly unknown[] | null | undefined) {
    this.#history.messages = messages ?? [];
    this.#applyMessagesSoon();
  }

  /** What to tell the agent that this renderer supports, under each version's key. */
  get capabilities(): Capabilities {
    return this.#store.capabilities;
  }

  /** Applies one batch: a message, an array, `{messages}`, or complete text in any framing. Never throws. */
  receive(input: unknown): void {
    this.#synced.receive(input, this.#link.peer);
  }

  /** Applies a `Response`, `ReadableStream` or async iterable of bytes, text or messages. Resolves at its end. */
  consume(source: StreamSource, options?: { signal?: AbortSignal }): Promise<void> {
    return this.#synced.consume(source, options, this.#link.peer);
  }

  /** Sends the person's words to the agent. Resolves at the end of the turn; a failure is an `a2ui-error`. */
  async prompt(text: string): Promise<void> {
    await this.#starting;
    await this.#link.connect().prompt(text);
  }

  /** A plain copy, or `undefined` if there is no such surface. */
  getDataModel(surfaceId: string): unknown {
    return this.#synced.getDataModel(surfaceId);
  }

  /** Plain A2UI messages that rebuild the present state through `receive`, without what was typed as a secret. */
  snapshot(): JsonObject[] {
    return this.#synced.snapshot();
  }

  /** Deletes every surface, and starts a new conversation with an agent that has them. */
  reset(): void {
    this.#history = new History();
    this.#store.reset();
    if (this.#started && this.transport && this.isConnected) this.#link.connect(true);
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
      this.#link.disconnect();
      this.#stage.detach();
    });
  }

  /** Being here makes `moveBefore` keep the host connected. */
  connectedMoveCallback(): void {
    this.#stage.refresh();
  }

  override attributeChangedCallback(name: string): void {
    if (name === 'validation') this.#readValidation();
    else if (name === 'src' || name === 'transport' || name === 'action-url') this.#start();
    else this.#stage.refresh();
  }

  /** Resolves when all that was received is in the DOM, lazy chunks included. */
  protected override async getUpdateComplete(): Promise<boolean> {
    if (!this.#started && this.#inlineScripts.length) await this.#starting;
    await this.#synced.context.queue.idle;
    return true;
  }

  get #settings() {
    return this.#store.context.settings;
  }

  get #inlineScripts(): Element[] {
    return [...this.querySelectorAll(':scope > script[type="application/a2ui+json"]')];
  }

  /** The store, once it has all of `messages`. */
  get #synced(): Store {
    this.#history.sync(this.#store, this.#link.peer);
    return this.#store;
  }

  /** Waits a microtask, since a framework sets the other properties and its listeners in any order. */
  #applyMessagesSoon(): void {
    queueMicrotask(() => this.isConnected && this.#synced);
  }

  #readValidation(): void {
    const value = this.getAttribute('validation')?.toLowerCase();
    this.#configure({ validation: value === 'strict' || value === 'lenient' ? value : 'standard' });
  }

  #configure(options: StoreOptions): void {
    Object.assign(this.#options, options);
    this.#store.configure(Object.keys(options).length ? options : this.#options);
    // A frame with no URL of its own, such as a sandboxed one, has nothing to resolve against.
    if (URL.canParse('.', document.baseURI)) this.#settings.base = baseUrl;
  }

  #attach(): void {
    this.#stage.attach(this.#store.context);
    this.#applyMessagesSoon();
    this.#start();
  }

  /** Reads the inline script and connects, a task from now, so that page code can configure the host first. */
  #start(): void {
    if (!this.isConnected) return;
    this.#starting ??= pageReady().then(() => {
      this.#starting = undefined;
      if (!this.isConnected) return;
      const store = this.#synced;
      this.#link.connect();
      if (this.#started) return;
      this.#started = true;
      const arrival = { peer: this.#link.peer, touched: new Set<string>() };
      for (const script of this.#inlineScripts) store.inbox.receive(script.textContent, arrival);
      store.inbox.settle(arrival);
    });
  }
}

const baseUrl = () => document.baseURI;

declare global {
  interface HTMLElementTagNameMap {
    'a2ui-host': A2uiHost;
  }
}
