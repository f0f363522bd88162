import { html } from 'lit';
import { live } from 'lit/directives/live.js';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { FieldElement } from './field.js';
import { optionStyles } from './field.styles.js';

/** A native checkbox inside its label. */
export class CheckBoxElement extends FieldElement<BasicProps<'CheckBox'>> {
  static override tag = 'a2h-check-box';
  static override partName = 'check-box';
  static override parts = 'option, checkbox, error';
  static override styles = [FieldElement.styles, optionStyles];

  protected override get fallbackName(): string {
    return this.binding.strings.checkBox;
  }

  protected override renderControl() {
    const { label, value } = this.props;
    return html`<label part="option" class="option">
      <input
        id="control"
        part="checkbox"
        type="checkbox"
        .checked=${live(value)}
        ?disabled=${this.binding.readonly}
        @change=${this.#toggle}
      /><span>${label}</span></label
    >`;
  }

  shownValue(): boolean {
    return this.props.value;
  }

  #toggle(event: Event): void {
    this.binding.set('value', (event.target as HTMLInputElement).checked);
  }
}
