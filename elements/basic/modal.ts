import { css, type CSSResultGroup, html, nothing } from 'lit';
import { isInvalid } from '../../src/catalog/checks.js';
import type { Slot } from '../../src/catalog/types.js';
import { reflect } from '../base/dom.js';
import { A2uiElement, bindingOf } from '../base/element.js';
import { controlStyles } from '../base/notes.js';

const styles = css`
  [role='button'] {
    min-height: 1.5em;
    border-radius: var(--a2ui-radius);
    cursor: pointer;
  }
  dialog {
    box-sizing: border-box;
    width: 32em;
    max-width: calc(100% - 2em);
    padding: 0;
    border: 1px solid var(--a2ui-border);
    border-radius: calc(var(--a2ui-radius) * 2);
    background: var(--a2ui-background);
    color: var(--a2ui-text);
    box-shadow: 0 1em 3em #0004;
    overscroll-behavior: contain;
  }
  dialog::backdrop {
    background: #0008;
  }
  .sheet {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 0.25em;
    padding: var(--a2ui-padding);
  }
  .sheet slot {
    display: block;
  }
  button {
    position: sticky;
    top: 0.5em;
    display: grid;
    place-content: center;
    width: 2em;
    height: 2em;
    margin-block-start: -0.25em;
    margin-inline-end: -0.5em;
    padding: 0;
    border: 0;
    border-radius: 50%;
    background: none;
    color: var(--a2ui-muted);
    font: inherit;
    cursor: pointer;
  }
  button:hover {
    background: var(--a2ui-fill);
  }
  svg {
    width: 1.25em;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
  }
`;

const isButton = (target: EventTarget) => bindingOf(target)?.name === 'Button';

/** A native modal dialog and the child that opens it. */
export class ModalElement<Props extends { trigger?: Slot; content: Slot }> extends A2uiElement<Props> {
  static override tag = 'a2h-modal';
  static override partName = 'modal';
  static override parts = 'dialog, dialog-close';
  static override labelsItself = true;
  static override styles: CSSResultGroup = [controlStyles, styles];

  /** A drag that only ends on the backdrop, as when selecting text, must not close the dialog. */
  #pressedBackdrop = false;

  protected get isOpen(): boolean {
    return !!this.binding.recall('open');
  }
  protected set isOpen(open: boolean) {
    this.binding.remember('open', open);
  }

  get #dialog(): HTMLDialogElement {
    return this.renderRoot.querySelector('dialog')!;
  }

  get #opener(): HTMLElement {
    return this.renderRoot.querySelector('#opener')!;
  }

  /** The Button that is the trigger, or inside it. */
  get #button(): HTMLElement | undefined {
    return [...this.querySelectorAll<HTMLElement>(':scope > [slot=trigger], :scope > [slot=trigger] *')].find(isButton);
  }

  override render() {
    const { content } = this.props;
    const { accessibility, strings } = this.binding;
    return html`<div id="opener" @click=${this.#open} @keydown=${this.#openByKey}>
        <slot name="trigger"></slot>
      </div>
      <dialog
        part="dialog"
        aria-label=${accessibility.label || strings.dialog}
        aria-description=${accessibility.description || nothing}
        @cancel=${this.#close}
        @close=${this.#closed}
        @pointerdown=${(event: Event) => (this.#pressedBackdrop = event.target === this.#dialog)}
        @click=${(event: Event) => this.#pressedBackdrop && event.target === this.#dialog && this.#close()}
      >
        <div class="sheet">
          <slot name=${content.slot}></slot>
          <button part="dialog-close" aria-label=${strings.close} @click=${this.#close}>
            <svg viewBox="0 0 24 24" aria-hidden="true"><path d="m5 5 14 14m0-14L5 19" /></svg>
          </button>
        </div>
      </dialog>`;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.hasUpdated) this.#restore();
  }

  protected override updated(): void {
    this.#restore();
  }

  override reveal(slot: string): void {
    if (slot === this.props.content.slot) this.isOpen = true;
  }

  /** A trigger with no Button in it is made to act as one. */
  override childrenUpdated(): void {
    const plain = !this.#button && this.querySelector(':scope > [slot=trigger]');
    for (const [name, value] of Object.entries({ role: 'button', tabindex: '0', 'aria-haspopup': 'dialog' })) {
      reflect(this.#opener, name, plain ? value : undefined);
    }
  }

  /** A dialog that is moved in the DOM leaves the top layer but keeps its `open` attribute. */
  #restore(): void {
    const dialog = this.#dialog;
    if (!this.isOpen) return dialog.close();
    if (!this.isConnected || dialog.matches(':modal')) return;
    dialog.close();
    dialog.showModal();
  }

  #open(event: Event): void {
    const button = event.composedPath().find(isButton);
    if (button && isInvalid(bindingOf(button)!.failures)) return;
    this.isOpen = true;
    this.#restore();
  }

  #openByKey(event: KeyboardEvent): void {
    if (event.target !== this.#opener || (event.key !== 'Enter' && event.key !== ' ')) return;
    event.preventDefault();
    this.#open(event);
  }

  #close(): void {
    this.#dialog.close();
    this.#closed();
  }

  #closed(): void {
    if (this.#dialog.open || !this.isOpen) return;
    this.isOpen = false;
    // After a move, the browser no longer knows where the focus came from.
    (this.#button ?? this.#opener).focus({ preventScroll: true });
  }
}
