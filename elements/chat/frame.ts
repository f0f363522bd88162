import { html, nothing, render } from 'lit';
import { CHAT_SAVE_PAUSE } from '../../src/shared/budgets.js';
import type { ConnectionStatus, Turn } from '../../src/surface/parties.js';
import { add } from '../base/dom.js';
import type { Layout } from '../render/host-view.js';
import { Composer } from './composer.js';
import { type ChatContext, newPart } from './context.js';
import { Following } from './following.js';
import { History } from './history.js';
import { icons } from './icons.js';
import { Locks } from './locks.js';
import { Log } from './log.js';
import { Panel } from './panel.js';
import { Scroller } from './scroller.js';
import type { ChatString } from './strings.js';

/** All that a chat shows. It puts the parts together, and draws them as the layout of the host's view. */
export class Frame implements Layout {
  readonly root = document.createElement('div');
  readonly log: Log;
  readonly history: History;
  readonly panel: Panel;
  readonly #element = newPart('chat');
  readonly #viewport = newPart('log');
  /** Says each reply once, when it is whole. The log itself is silent, or it would be read out word by word. */
  readonly #announcer = document.createElement('div');
  readonly #composer: Composer;
  readonly #scroller: Scroller;
  readonly #following: Following;
  readonly #locks: Locks;
  #connectionProblem: ChatString | undefined;
  /** A turn has started or ended since the last commit. */
  #hasTurned = false;

  constructor(readonly context: ChatContext) {
    const { chat, conversation, view } = context;
    view.layout = this;
    conversation.pacesRestoring = true;
    this.root.className = 'root';
    Object.assign(this.#viewport, { role: 'log', ariaLive: 'off', tabIndex: 0 });
    Object.assign(this.#announcer, { className: 'announcer', ariaLive: 'polite' });
    this.log = new Log(context);
    this.panel = new Panel(chat, this.#element);
    this.#composer = new Composer(context, () => this.history.saveDraft());
    this.history = new History(context, this.#composer);
    this.#scroller = new Scroller(this.#viewport, this.log.element, () => this.#drawChat());
    this.#following = new Following(context, this.log, this.#scroller);
    this.#locks = new Locks(context, this.log);
    this.log.element.addEventListener('input', () => this.history.saveIn(CHAT_SAVE_PAUSE));
    chat.addEventListener('a2ui-turn', ({ detail }) => this.#turned(detail.turn));
    chat.addEventListener('a2ui-status', ({ detail }) => this.#statusChanged(detail.status));
  }

  get locked(): ReadonlySet<string> {
    return this.#locks.ids;
  }

  turnChanged(turnId: string | undefined): void {
    this.log.noteChange(turnId);
    if (turnId === undefined) {
      this.#connectionProblem = undefined;
      this.#announcer.replaceChildren();
      this.#scroller.follow();
      this.history.saveIn(0);
    }
    this.context.redraw();
  }

  arrange(changed: ReadonlySet<string>): void {
    const { chat } = this.context;
    const { queue, surfaces } = chat.store.state;
    this.log.draw(changed);
    this.#locks.update(this.#hasTurned ? [...changed, ...surfaces.keys()] : changed);
    this.#hasTurned = false;
    this.draw();
    queue.add('settle', this.#following);
  }

  /** Draws all but the turns. */
  draw(): void {
    const { chat } = this.context;
    const content = chat.launcher ? this.panel.element : this.#element;
    if (!chat.isConnected) return;
    if (this.root.firstChild !== content) this.root.replaceChildren(content);
    this.#drawChat();
    this.#viewport.ariaLabel = chat.strings.conversation;
    const isEmpty = !this.log.last && (this.history.isLoaded || !chat.storageKey);
    render([isEmpty ? this.#welcome() : nothing, this.log.element], this.#viewport);
    this.#composer.draw();
    if (chat.launcher) this.panel.draw();
  }

  /** On a touch screen, focusing the composer would cover the conversation with a keyboard. */
  focus(options?: FocusOptions): void {
    const { chat } = this.context;
    const { field } = this.#composer;
    const avoidsKeyboard = matchMedia('(pointer: coarse)').matches && !field.matches(':focus');
    if (chat.launcher && !chat.open) this.panel.element.querySelector('button')?.focus(options);
    else (avoidsKeyboard || field.disabled ? this.#viewport : field).focus(options);
  }

  #drawChat(): void {
    const { chat } = this.context;
    const { strings, launcher } = chat;
    const newChat = html`<button part="new-chat" @click=${this.#then(() => chat.reset())}>
      ${icons.newChat}${strings.newChat}
    </button>`;
    const close = html`<button part="close-chat" aria-label=${strings.closeChat} @click=${() => (chat.open = false)}>
      ${icons.close}
    </button>`;
    const template = html`<div part="header">
        <slot name="header">${launcher ? strings.chat : nothing}</slot>
        ${chat.readonly ? nothing : newChat}${launcher ? close : nothing}
      </div>
      ${this.#viewport}
      <div class="below">
        <button part="jump" aria-label=${strings.jump} ?hidden=${!this.#scroller.isAway} @click=${() => this.#jump()}>
          ${icons.jump}
        </button>
        <div role="status">${this.#notice(this.#connectionProblem)}${this.#notice(this.history.problem)}</div>
        ${this.#composer.element}<slot name="footer"></slot>
      </div>
      ${this.#announcer}`;
    render(template, this.#element);
  }

  #welcome() {
    const { chat } = this.context;
    const suggestions = chat.readonly || chat.busy ? [] : (chat.suggestions ?? []);
    const button = (words: string) =>
      html`<button part="suggestion" dir="auto" @click=${this.#then(() => chat.prompt(words))}>${words}</button>`;
    return html`<div part="welcome">
      <slot name="greeting"><div part="greeting" dir="auto">${chat.greeting ?? chat.strings.greeting}</div></slot>
      <div part="suggestions">${suggestions.map(button)}</div>
    </div>`;
  }

  #notice(name: ChatString | undefined) {
    const { strings } = this.context.chat;
    const choices = html`<button @click=${this.#then(() => this.history.load(true))}>${strings.useOtherTab}</button>
      <button @click=${this.#then(() => this.history.save(true))}>${strings.useThisTab}</button>`;
    return name
      ? html`<div part="chat-notice"><bdi>${strings[name]}</bdi>${name === 'otherTab' ? choices : nothing}</div>`
      : nothing;
  }

  /** The listener of a button that goes away, and so has to pass the focus on. */
  #then(action: () => unknown): () => void {
    return () => {
      action();
      this.focus();
    };
  }

  #jump(): void {
    this.#viewport.focus();
    this.#scroller.follow();
    this.#scroller.update();
  }

  #turned(turn: Turn): void {
    this.#hasTurned = true;
    this.history.saveIn(0);
    // A new turn tries again, and a failed one gives its own reason.
    if (this.#connectionProblem === 'unreachable') this.#connectionProblem = undefined;
    if (turn.outcome === 'running') this.#following.turnStarted(turn);
    else void this.#announce(turn);
  }

  /** The words are an attribute that the styles show, so that searching or copying the page does not find them twice. */
  async #announce({ id }: Turn): Promise<void> {
    await this.context.chat.store.state.queue.idle;
    const summary = this.log.viewOf(id)?.summary;
    if (!summary) return;
    this.#announcer.replaceChildren();
    add(this.#announcer, 'p').dataset.words = summary;
  }

  /** An error that a turn has explained needs no second notice. */
  #statusChanged(status: ConnectionStatus): void {
    const { conversation, redraw } = this.context;
    const isUnexplained = status === 'error' && conversation.turns.at(-1)?.outcome !== 'failed';
    this.#connectionProblem = status === 'reconnecting' ? status : isUnexplained ? 'unreachable' : undefined;
    redraw();
  }
}
