import { html, nothing } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { matches } from '../../src/values/regex.js';
import type { Problem } from '../base/element.js';
import { TypedFieldElement } from './field.js';

const TYPES = { shortText: 'text', number: 'number', obscured: 'password' };

/** A line of text, a number, a password or several lines. Its value is always a string. */
export class TextFieldElement extends TypedFieldElement<BasicProps<'TextField'>> {
  static override tag = 'a2h-text-field';
  static override partName = 'text-field';

  /** A pattern that could not be used. That is the agent's fault: it is reported once and fails nobody. */
  #unusable?: string;

  protected override get fallbackName(): string {
    return this.props.placeholder || this.binding.strings.textField;
  }

  protected override renderControl() {
    const { variant, placeholder } = this.props;
    const { readonly } = this.binding;
    const hint = placeholder || nothing;
    if (variant === 'longText') {
      return html`${this.label}<textarea
          id="control"
          part="input"
          class="box"
          rows="3"
          placeholder=${hint}
          ?readonly=${readonly}
        ></textarea>`;
    }
    const step = variant === 'number' ? 'any' : nothing;
    return html`${this.label}<input
        id="control"
        part="input"
        class="box"
        type=${TYPES[variant]}
        step=${step}
        placeholder=${hint}
        ?readonly=${readonly}
      />`;
  }

  override problem(): Problem | undefined {
    const { value, validationRegexp } = this.props;
    try {
      if (!value || !validationRegexp || validationRegexp === this.#unusable) return undefined;
      return matches(validationRegexp, value) ? undefined : { message: this.binding.strings.invalid };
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
