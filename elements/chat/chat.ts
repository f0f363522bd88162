import type { SavedConversation } from '../../src/conversation/saved.js';
import type { Turn } from '../../src/surface/parties.js';
import type { ExtendedStrings } from '../extended/common/strings.js';
import { reflectAttributes } from '../host/attributes.js';
import { A2uiHost } from '../host/host.js';
import { pageReady } from '../host/page-ready.js';
import { headingStyles } from '../markdown/headings.js';
import { Frame } from './frame.js';
import { type ChatStrings, chatStrings } from './strings.js';
import { chatStyles } from './styles.js';

/** The properties that only mirror an attribute, with its name. */
const TEXTS = { storageKey: 'storage-key', greeting: 'greeting', placeholder: 'placeholder' };
const FLAGS = { launcher: 'launcher', open: 'open', lockPast: 'lock-past' };

/**
 * A whole assistant: a host that draws its turns, with a composer under them.
 *
 * @tag a2ui-chat
 *
 * @attr {boolean} launcher - Shows a floating button that opens the chat in a panel.
 * @attr {boolean} open - The panel of `launcher` is open.
 * @attr {string} storage-key - Keeps the conversation and the unsent draft in `localStorage`, under this key.
 * @attr {boolean} lock-past - A surface takes no input once a later turn has ended without touching it.
 * @attr {string} greeting - What an empty chat says.
 * @attr {string} placeholder - What the empty composer says.
 *
 * @slot header - The title, beside "New chat".
 * @slot greeting - Replaces the greeting of an empty chat.
 * @slot footer - Goes under the composer.
 * @slot launcher - Replaces the icon of the floating button.
 * @slot placeholder - Replaces the sign that a reply is on its way.
 *
 * @csspart chat - All of it, inside the panel if there is one.
 * @csspart header - The bar above the log.
 * @csspart new-chat - The button "New chat".
 * @csspart close-chat - The button that closes the panel.
 * @csspart log - What scrolls.
 * @csspart welcome - What an empty chat shows.
 * @csspart greeting - Its words.
 * @csspart suggestions - Its buttons.
 * @csspart suggestion - One of those.
 * @csspart turn - One turn.
 * @csspart prompt - The person's words.
 * @csspart action-line - The line that says what the person pressed.
 * @csspart prose - One text of the agent's.
 * @csspart placeholder - The sign that a reply is on its way.
 * @csspart turn-note - How a turn ended, if it failed, was stopped or showed nothing.
 * @csspart failure - That note, if the turn failed.
 * @csspart retry - The button "Retry".
 * @csspart jump - The button that goes back to the end.
 * @csspart chat-notice - A problem with the connection or the storage.
 * @csspart composer - The box around the field and its button.
 * @csspart composer-input - The field.
 * @csspart send - The button, while it is "Send".
 * @csspart stop - The button, while it is "Stop".
 * @csspart launcher - The floating button.
 * @csspart panel - Its panel.
 *
 * @cssprop --a2ui-chat-background - What the log lies on. By default, the page's `--a2ui-background` or else `Canvas`.
 * @cssprop [--a2ui-chat-width=720px] - The most that the log's content and the composer grow to.
 * @cssprop [--a2ui-chat-offset=20px] - How far the floating button is from the corner.
 *
 * @fires {CustomEvent<{open: boolean}>} a2ui-toggle - The panel has opened or closed.
 */
export class A2uiChat extends A2uiHost {
  static override styles = [...A2uiHost.styles, headingStyles, chatStyles];

  // The base class passes on early properties before this one has its fields. Lit holds this one back until it has.
  static override properties = { suggestions: { attribute: false } };

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, ...Object.values({ ...TEXTS, ...FLAGS })];
  }

  static {
    reflectAttributes(this.prototype, TEXTS, FLAGS);
  }

  declare storageKey: string | null;
  declare greeting: string | null;
  declare placeholder: string | null;
  declare launcher: boolean;
  declare open: boolean;
  declare lockPast: boolean;
  /** Prompts that an empty chat offers. */
  declare suggestions: readonly string[] | undefined;

  readonly #frame: Frame;
  #listeners: AbortController | undefined;
  #loading: Promise<void> | undefined;

  constructor() {
    super();
    const { conversation, view } = this;
    this.strings = super.strings;
    this.#frame = new Frame({ chat: this, conversation, view, redraw: () => this.#redraw() });
  }

  /** Set any of the chat's and the renderer's own words; the others stay English. */
  override get strings(): ChatStrings {
    return super.strings as ChatStrings;
  }
  override set strings(strings: Partial<ChatStrings & ExtendedStrings> | undefined) {
    super.strings = { ...chatStrings, ...strings };
  }

  /** Sends the person's words to the agent. Resolves with the turn at its end, and never rejects. */
  override prompt(text: string): Promise<Turn> {
    this.#load();
    return super.prompt(text);
  }

  /** Replaces everything by what `save` gave, or its text. Anything else is an `a2ui-error`, and returns `false`. */
  override restore(saved: SavedConversation | string): boolean {
    this.#load();
    return super.restore(saved);
  }

  /** "New chat": stops the running turn, forgets every turn and surface, and clears the storage. */
  override reset(): void {
    this.#load();
    super.reset();
    this.#frame.history.clear();
  }

  /** Focuses the composer, or the floating button of a closed panel. */
  override focus(options?: FocusOptions): void {
    this.#frame.focus(options);
  }

  override connectedCallback(): void {
    const frame = this.#frame;
    this.#loadSoon();
    super.connectedCallback();
    if (!frame.root.parentNode) this.renderRoot.append(frame.root);
    frame.draw();
    this.#listeners = new AbortController();
    frame.history.listen(this.#listeners.signal);
    frame.panel.listen(this.#listeners.signal);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#frame.history.leave();
    this.#listeners?.abort();
  }

  override attributeChangedCallback(name: string, before?: string | null, value?: string | null): void {
    if (this.isConnected) this.#loadSoon();
    super.attributeChangedCallback(name);
    if (name !== 'open' || (before === null) === (value === null) || !this.#frame.root.isConnected) return;
    // At once, so that the next key goes where the focus is meant to be.
    this.#frame.draw();
    this.dispatchEvent(new CustomEvent('a2ui-toggle', { detail: { open: this.open }, bubbles: true, composed: true }));
  }

  protected override turnChanged(turnId?: string): void {
    this.#frame.turnChanged(turnId);
  }

  protected override updated(): void {
    this.#redraw();
  }

  /** Resolves when the stored conversation, and all that was received, is in the DOM. */
  protected override async getUpdateComplete(): Promise<boolean> {
    if (this.storageKey) await this.#loading;
    return super.getUpdateComplete();
  }

  #redraw(): void {
    this.store.state.queue.add('surfaces', this.view);
  }

  /**
   * Waits for the page to set the catalogs, which the stored surfaces may need. The host waits in the same way to connect,
   * so calling this first lets it connect as the conversation that was stored.
   */
  #loadSoon(): void {
    this.#loading ??= pageReady().then(() => {
      this.#loading = undefined;
      this.#load();
    });
  }

  #load(): void {
    this.#frame.history.use(this.storageKey || null);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'a2ui-chat': A2uiChat;
  }
  interface GlobalEventHandlersEventMap {
    'a2ui-toggle': CustomEvent<{ open: boolean }>;
  }
}
