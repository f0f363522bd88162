import { css, html, nothing } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { type Failure, isInvalid } from '../../src/catalog/checks.js';
import { A2uiElement } from '../base/element.js';
import { controlStyles, notes } from '../base/notes.js';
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
export class ButtonElement extends A2uiElement<BasicProps<'Button'>> {
  static override tag = 'a2h-button';
  static override parts = 'button, error';
  static override labelsItself = true;
  static override styles = [controlStyles, styles];

  /** It was pressed during this spell of being busy. */
  #refused = false;

  /** A Modal can be opened and read while the surface takes no actions. */
  get #waiting(): boolean {
    return this.binding.busy && !isTrigger(this.binding);
  }

  override render() {
    const { accessibility, failures, touched, readonly, strings } = this.binding;
    const waiting = this.#waiting;
    this.#refused &&= waiting;
    const reasons: readonly Failure[] = this.#refused
      ? [{ message: readonly ? strings.readonly : strings.busy, severity: 'info' }]
      : touched
        ? failures
        : [];
    const { ids, content } = notes(accessibility.description, reasons, strings.incomplete);
    return html`<button
        part="button"
        class=${this.props.variant}
        aria-label=${accessibility.label || nothing}
        aria-describedby=${ids}
        aria-disabled=${waiting || isInvalid(failures) ? 'true' : nothing}
        aria-haspopup=${isTrigger(this.binding) ? 'dialog' : nothing}
        @click=${this.#press}
      >
        <slot></slot></button
      >${content}`;
  }

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector('button')?.focus(options);
  }

  #press(event: MouseEvent): void {
    if (!this.#waiting) return this.binding.act(this.props.action, event);
    // The second half of a double click needs no explanation.
    this.#refused ||= event.detail < 2;
    this.requestUpdate();
  }
}
