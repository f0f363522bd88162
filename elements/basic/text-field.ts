import { html, nothing } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { readDecimal, showDecimal, stepDecimal, toDecimal } from '../../src/values/decimal.js';
import { matches } from '../../src/values/regex.js';
import type { Problem } from '../base/element.js';
import { fill } from '../base/strings.js';
import { TypedFieldElement } from './typed-field.js';

const ARROW_STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** The iPhone's keypads have no minus sign, so there a number needs the whole keyboard. */
const numberKeyboard = () => (navigator.userAgent.includes('iPhone') ? 'text' : 'decimal');

/**
 * A line of text, a number, a password or several lines. Its value is always a string.
 *
 * A number is typed into a text control, because `type="number"` follows the browser's language, not the page's, and
 * drops the keys that it does not expect. The model gets a plain decimal, or `''` while the text is no number.
 */
export class TextFieldElement extends TypedFieldElement<BasicProps<'TextField'>> {
  static override tag = 'a2h-text-field';
  static override partName = 'text-field';

  /** A pattern that could not be used. That is the agent's fault: it is reported once and fails nobody. */
  #unusable?: string;

  get #isNumber(): boolean {
    return this.props.variant === 'number';
  }

  protected override get notation(): string {
    return this.#isNumber ? `number ${this.binding.locale}` : this.props.variant;
  }

  /** Up to three more digits complete a sign or a group. */
  protected override get isUnfinished(): boolean {
    return ['0', '00', '000'].some((digits) => this.#read(this.text + digits));
  }

  protected override get fallbackName(): string {
    return this.props.placeholder || this.binding.strings.textField;
  }

  protected override renderControl() {
    const { variant, placeholder, value } = this.props;
    const { readonly } = this.binding;
    const hint = placeholder || nothing;
    const hasOwnDirection = !!value && variant !== 'obscured';
    if (variant === 'longText') {
      return html`${this.label}<textarea
          id="control"
          part="input"
          class="box"
          rows="3"
          dir="auto"
          ?data-directed=${hasOwnDirection}
          placeholder=${hint}
          ?readonly=${readonly}
        ></textarea>`;
    }
    if (variant === 'number') {
      return html`${this.label}<input
          id="control"
          part="input"
          class="box"
          role="spinbutton"
          inputmode=${numberKeyboard()}
          spellcheck="false"
          aria-valuenow=${toDecimal(value) ?? nothing}
          aria-valuetext=${this.text || nothing}
          placeholder=${hint}
          ?readonly=${readonly}
          @keydown=${this.#step}
        />`;
    }
    return html`${this.label}<input
        id="control"
        part="input"
        class="box"
        type=${variant === 'obscured' ? 'password' : 'text'}
        dir="auto"
        ?data-directed=${hasOwnDirection}
        placeholder=${hint}
        ?readonly=${readonly}
      />`;
  }

  override problem(): Problem | undefined {
    const { strings, locale } = this.binding;
    if (this.#isNumber && this.text.trim() && !this.#read(this.text)) {
      return { message: fill(strings.invalidNumber, { example: showDecimal('1234.5', locale) }), unreadable: true };
    }
    return this.#matchesPattern() ? undefined : { message: strings.invalid };
  }

  /** What is no number shows as it is. */
  protected override toControl(value: string): string {
    const decimal = this.#isNumber && toDecimal(value);
    return decimal ? showDecimal(decimal, this.binding.locale) : value;
  }

  protected override write(text: string): string {
    const value = this.#isNumber ? (this.#read(text) ?? '') : text;
    this.binding.set('value', value);
    return value;
  }

  #read(text: string): string | undefined {
    return readDecimal(text, this.binding.locale);
  }

  #matchesPattern(): boolean {
    const { value, validationRegexp } = this.props;
    try {
      return !value || !validationRegexp || validationRegexp === this.#unusable || matches(validationRegexp, value);
    } catch (error) {
      this.#unusable = validationRegexp;
      this.binding.report(error);
      return true;
    }
  }

  #step(event: KeyboardEvent): void {
    const step = ARROW_STEPS[event.key];
    const isModified = event.altKey || event.ctrlKey || event.metaKey;
    if (!step || isModified || event.isComposing || this.binding.readonly) return;
    const decimal = this.#read(this.text.trim() || '0');
    if (!decimal) return;
    event.preventDefault();
    this.enter(this.toControl(stepDecimal(decimal, step)));
  }
}
