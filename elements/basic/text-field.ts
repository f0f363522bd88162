import { html, nothing } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { matches } from '../../src/functions/index.js';
import { TypedFieldElement } from './typed-field.js';

const TYPES = { shortText: 'text', number: 'number', obscured: 'password' };

/** A line of text, a number, a password or several lines. Its value is always a string. */
export class TextFieldElement extends TypedFieldElement<BasicProps<'TextField'>> {
  static override partName = 'text-field';

  /** A pattern that could not be used. That is the agent's fault: it is reported once and fails nobody. */
  #unusable?: string;

  override render() {
    const { variant, placeholder } = this.props;
    const { readonly, strings } = this.binding;
    const field = this.describe(placeholder || strings.textField);
    const control =
      variant === 'longText'
        ? html`<textarea
            id="control"
            part="input"
            class="box"
            rows="3"
            placeholder=${placeholder || nothing}
            ?readonly=${readonly}
            aria-label=${field.name}
            aria-invalid=${field.invalid}
            aria-describedby=${field.describedBy}
          ></textarea>`
        : html`<input
            id="control"
            part="input"
            class="box"
            type=${TYPES[variant]}
            step=${variant === 'number' ? 'any' : nothing}
            placeholder=${placeholder || nothing}
            ?readonly=${readonly}
            aria-label=${field.name}
            aria-invalid=${field.invalid}
            aria-describedby=${field.describedBy}
          />`;
    return [field.label, control, field.notes];
  }

  protected override problem(): string | undefined {
    const { value, validationRegexp } = this.props;
    try {
      if (!value || !validationRegexp || validationRegexp === this.#unusable) return undefined;
      return matches(validationRegexp, value) ? undefined : this.binding.strings.invalid;
    } catch (error) {
      this.#unusable = validationRegexp;
      this.binding.report(error);
      return undefined;
    }
  }

  protected override toControl(value: string): string {
    return value;
  }

  protected override write(text: string): string {
    this.binding.set('value', text, { secret: this.props.variant === 'obscured' });
    return text;
  }
}
