import { html, render } from 'lit';
import { isComposing } from './composer.js';
import type { ChatElement } from './context.js';
import { icons } from './icons.js';

/** A screen with no room for a floating panel. */
const PHONE = '(width < 480px) or (height < 480px)';

/** The focused element, however deep in shadow roots. */
const focusedIn = ({ activeElement }: DocumentOrShadowRoot): Element | null =>
  (activeElement?.shadowRoot && focusedIn(activeElement.shadowRoot)) ?? activeElement;

/**
 * The floating button and its panel. Both are in the top layer, where no `z-index`, `overflow` or `transform` of the
 * page reaches them. On a phone the panel fills the screen, and so is modal; elsewhere the page stays usable beside it.
 */
export class Panel {
  readonly element = document.createElement('div');
  readonly #phone = matchMedia(PHONE);
  /** Absent before the first drawing: a panel that starts open does not take the focus. */
  #wasOpen: boolean | undefined;
  #opener: Element | null = null;

  constructor(
    readonly chat: ChatElement,
    readonly content: Element,
  ) {
    Object.assign(this.element, { className: 'floating', popover: 'manual' });
  }

  /** Follows the size of the screen until `signal` aborts. */
  listen(signal: AbortSignal): void {
    this.#phone.addEventListener('change', () => this.element.isConnected && this.draw(), { signal });
  }

  draw(): void {
    const { chat, element } = this;
    const { open, strings } = chat;
    render(
      html`<button part="launcher" aria-label=${strings.openChat} aria-expanded=${open} @click=${this.#toggle}>
          ${open ? icons.close : html`<slot name="launcher">${icons.chat}</slot>`}
        </button>
        <dialog
          part="panel"
          tabindex="-1"
          aria-label=${strings.chat}
          @keydown=${this.#escape}
          @cancel=${this.#cancel}
        ></dialog>`,
      element,
      { host: this },
    );
    const [button, dialog] = [...element.children] as [HTMLElement, HTMLDialogElement];
    if (this.content.parentNode !== dialog) dialog.append(this.content);
    element.togglePopover(true);

    const focused = focusedIn(document);
    const hadFocus = dialog.matches(':focus-within');
    const isModal = open && this.#phone.matches;
    if (dialog.open && (!open || isModal !== dialog.matches(':modal'))) dialog.close();
    // Unlike `show`, the attribute leaves the focus alone.
    if (open && !dialog.open && isModal) dialog.showModal();
    else if (open && !dialog.open) dialog.open = true;

    const wasOpen = this.#wasOpen ?? open;
    this.#wasOpen = open;
    if (open && !wasOpen) {
      this.#opener = focused === document.body ? null : focused;
      chat.focus();
    } else if (hadFocus) {
      // Closing returns the focus, and becoming modal or ceasing to be leaves it where it was.
      const back = this.#opener?.checkVisibility() ? this.#opener : button;
      const target = open ? focused : back;
      if (target !== focusedIn(document)) (target as HTMLElement).focus();
    }
  }

  #toggle({ currentTarget }: Event): void {
    // Safari does not focus a button that is clicked.
    (currentTarget as HTMLElement).focus();
    this.chat.open = !this.chat.open;
  }

  /** Escape is first for an input method, an open list or a dialog inside. */
  #escape(event: KeyboardEvent): void {
    const dialog = event.composedPath().find((target) => (target as Element).localName === 'dialog');
    const isOurs = dialog === event.currentTarget && !event.defaultPrevented && !isComposing(event);
    if (event.key === 'Escape' && isOurs) this.#cancel(event);
  }

  #cancel(event: Event): void {
    // A file input fires a `cancel` of its own, which bubbles.
    if (event.type === 'cancel' && event.target !== event.currentTarget) return;
    event.preventDefault();
    this.chat.open = false;
  }
}
