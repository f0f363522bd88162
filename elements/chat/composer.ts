import { html, nothing, render } from 'lit';
import { add, setAttribute } from '../base/dom.js';
import { directionOf } from '../markdown/direction.js';
import { type ChatContext, newPart } from './context.js';
import { icons } from './icons.js';

/** Safari ends a composition before the `keydown` of the key that ended it, which then has only this code to tell by. */
const COMPOSING = 229;

export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === COMPOSING;

/** A press on the button leaves the focus in the field, and so a phone's keyboard open. */
const keepFocus = (event: Event) => event.preventDefault();

/** Where the person writes. One button is Send or Stop, so that it keeps the focus as it changes. */
export class Composer {
  readonly element = newPart('composer');
  /** Holds an unseen copy of the text, by which the field grows without being measured. */
  readonly #sizer = document.createElement('div');
  readonly field = add(this.#sizer, 'textarea') as HTMLTextAreaElement;

  /** `onEdit` hears of each change that the person makes. */
  constructor(
    readonly context: ChatContext,
    readonly onEdit: () => void,
  ) {
    const { element, field } = this;
    field.setAttribute('part', 'composer-input');
    Object.assign(field, { rows: 1, enterKeyHint: 'send' });
    field.addEventListener('input', () => this.#edited());
    field.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
      event.preventDefault();
      this.#send();
    });
    element.addEventListener('click', ({ target }) => target === element && field.focus());
  }

  get text(): string {
    return this.field.value;
  }
  set text(text: string) {
    this.field.value = text;
    this.draw();
  }

  draw(): void {
    const { chat, conversation } = this.context;
    const { strings } = chat;
    const { field, text } = this;
    const { isRunning } = conversation;
    const name = isRunning ? 'stop' : 'send';
    setAttribute(this.#sizer, 'data-text', text);
    setAttribute(field, 'aria-label', strings.message);
    setAttribute(field, 'placeholder', chat.placeholder ?? strings.placeholder);
    setAttribute(field, 'dir', directionOf(text));
    field.disabled = chat.readonly;
    const button = html`<button
      part=${name}
      title=${strings[name]}
      aria-label=${strings[name]}
      aria-disabled=${isRunning || this.#canSend ? nothing : 'true'}
      @mousedown=${keepFocus}
      @click=${({ detail }: MouseEvent) => detail < 2 && this.#press(isRunning)}
    >
      ${icons[name]}
    </button>`;
    render([this.#sizer, button], this.element);
  }

  get #canSend(): boolean {
    const { busy, readonly } = this.context.chat;
    return !busy && !readonly && !!this.text.trim();
  }

  /** It does what it showed. The second half of a double click is not passed on, since it would stop what the first sent. */
  #press(showsStop: boolean): void {
    if (showsStop) this.context.conversation.stop();
    else this.#send();
    this.context.chat.focus();
  }

  /** During a running turn, the words are listed at once, and wait if the wire takes one turn at a time. */
  #send(): void {
    if (!this.#canSend) return;
    const text = this.text.trim();
    this.field.value = '';
    this.context.chat.prompt(text);
    this.#edited();
  }

  #edited(): void {
    this.draw();
    this.onEdit();
  }
}
