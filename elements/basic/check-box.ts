import { css, html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { FieldElement } from './field.js';
import { optionStyles } from './field.styles.js';

/** A Row leaves room for a label's longest word, unless that is as long as this. */
const UNBROKEN = /\S{30}/;

const styles = css`
  .unbroken {
    overflow-wrap: anywhere;
  }
`;

/** A native checkbox inside its label. */
export class CheckBoxElement extends FieldElement<BasicProps<'CheckBox'>> {
  static override tag = 'a2h-check-box';
  static override partName = 'check-box';
  static override parts = 'option, checkbox, error';
  static override styles = [FieldElement.styles, optionStyles, styles];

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
      /><span class=${UNBROKEN.test(label) ? 'unbroken' : nothing}>${label}</span></label
    >`;
  }

  #toggle(event: Event): void {
    this.binding.set('value', (event.target as HTMLInputElement).checked);
  }
}
