import { css, nothing, render } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { type Failure, isInvalid } from '../../src/catalog/checks.js';
import { add, setAttribute } from '../base/dom.js';
import { controlStyles, notes } from '../base/notes.js';
import { PlainElement } from '../base/plain-element.js';
import { isTrigger } from './placement.js';

const styles = css`
  button {
    --a2ui-muted: currentColor;
    --a2ui-gap: 0.5em;
    display: flex;
    align-items: center;
    justify-content: center;
    width: 100%;
    min-height: 2.5em;
    padding: 0.25em 1em;
    border: 1px solid var(--a2ui-border);
    border-radius: var(--a2ui-radius);
    background: var(--a2ui-fill);
    color: var(--a2ui-text);
    font: inherit;
    font-weight: 550;
    cursor: pointer;
  }
  .primary {
    border-color: var(--a2ui-accent);
    background: var(--a2ui-primary);
    color: var(--a2ui-on-primary);
  }
  .borderless {
    padding-inline: 0.5em;
    border-color: #0000;
    background: none;
    color: var(--a2ui-accent);
  }
  ::slotted(*) {
    min-width: 0;
  }
  ::slotted(a2h-icon) {
    margin-inline: -0.5em;
  }
  .borderless ::slotted(a2h-icon) {
    margin: 0;
  }
  button:hover {
    box-shadow: inset 0 0 0 9em #8882;
  }
  button:active {
    box-shadow: inset 0 0 0 9em #8884;
  }
  button[aria-disabled] {
    opacity: 0.5;
    box-shadow: none;
    cursor: not-allowed;
  }
  button[aria-disabled]:focus-visible {
    opacity: 0.75;
  }
  #error {
    min-width: min(10em, 50vw);
  }
  @media (forced-colors: active) {
    button[aria-disabled] {
      border-color: GrayText;
      color: GrayText;
      opacity: 1;
    }
  }
`;

/** A native button. One that cannot act stays focusable, and says why when it is pressed. */
export class ButtonElement extends PlainElement<BasicProps<'Button'>> {
  static override tag = 'a2h-button';
  static override parts = 'button, error';
  static override labelsItself = true;
  static override styles = [controlStyles, styles];

  readonly #button = add(this.root, 'button');
  #hasNotes = false;
  /** It was pressed during this spell of being busy. */
  #refused = false;

  constructor() {
    super();
    this.#button.setAttribute('part', 'button');
    this.#button.addEventListener('click', (event) => this.#press(event));
    add(this.#button, 'slot');
  }

  /** A Modal can be opened and read while the surface takes no actions. */
  get #waiting(): boolean {
    return this.binding.busy && !isTrigger(this.binding);
  }

  override commit(): void {
    const { accessibility, failures, touched, readonly, strings } = this.binding;
    const waiting = this.#waiting;
    this.#refused &&= waiting;
    const reasons: readonly Failure[] = this.#refused
      ? [{ message: readonly ? strings.readonly : strings.busy, severity: 'info' }]
      : touched
        ? failures
        : [];
    const { ids, content } = notes(accessibility.description, reasons, strings.incomplete);
    const button = this.#button;
    setAttribute(button, 'class', this.props.variant);
    setAttribute(button, 'aria-label', accessibility.label || false);
    setAttribute(button, 'aria-describedby', ids !== nothing && ids);
    setAttribute(button, 'aria-disabled', (waiting || isInvalid(failures)) && 'true');
    setAttribute(button, 'aria-haspopup', isTrigger(this.binding) && 'dialog');
    this.#hasNotes ||= content !== nothing;
    if (this.#hasNotes) render(content, this.root);
  }

  override focus(options?: FocusOptions): void {
    this.#button.focus(options);
  }

  #press(event: MouseEvent): void {
    if (!this.#waiting) return this.binding.act(this.props.action, event);
    // The second half of a double click needs no explanation.
    this.#refused ||= event.detail < 2;
    this.commit();
  }
}
