import { html } from 'lit';
import { live } from 'lit/directives/live.js';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { FieldElement } from './field.js';
import { optionStyles } from './option.styles.js';

/** A native checkbox inside its label. */
export class CheckBoxElement extends FieldElement<BasicProps<'CheckBox'>> {
  static override partName = 'check-box';
  static override parts = 'option, checkbox, error';
  static override styles = [FieldElement.styles, optionStyles];

  override render() {
    const { label, value } = this.props;
    const field = this.describe(this.binding.strings.checkBox);
    return html`<label part="option" class="option">
        <input
          part="checkbox"
          type="checkbox"
          .checked=${live(value)}
          ?disabled=${this.binding.readonly}
          aria-label=${field.name}
          aria-invalid=${field.invalid}
          aria-describedby=${field.describedBy}
          @change=${this.#toggle}
          @blur=${this.leave}
        /><span>${label}</span></label
      >${field.notes}`;
  }

  #toggle(event: Event): void {
    this.binding.set('value', (event.target as HTMLInputElement).checked);
  }
}
