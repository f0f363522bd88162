import { html, nothing } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { OPTION_BATCH, OPTION_BATCH_COST } from '../../src/shared/budgets.js';
import { searchKey } from '../../src/values/search.js';
import { choicePickerStyles } from './choice-picker.styles.js';
import { FieldElement, filterBox } from './field.js';
import { optionStyles } from './field.styles.js';
import { type Option, OptionList } from './option-list.js';

/** More options than this scroll in a box. */
const LONG = 30;

/** Native radio buttons or checkboxes, which may look like chips. Its value is always an array. */
export class ChoicePickerElement extends FieldElement<BasicProps<'ChoicePicker'>> {
  static override tag = 'a2h-choice-picker';
  static override partName = 'choice-picker';
  static override parts = 'label, input, options, option, checkbox, radio, chip, chip-selected, error';
  static override styles = [FieldElement.styles, optionStyles, choicePickerStyles];

  readonly #list = new OptionList();
  #shown: Option[] = [];

  get #isSingle(): boolean {
    return this.props.variant === 'mutuallyExclusive';
  }

  protected override get fallbackName(): string {
    return this.binding.strings.choicePicker;
  }

  protected override renderControl() {
    const { label, options, displayStyle, filterable } = this.props;
    const { readonly, strings } = this.binding;
    const filter = (filterable && this.binding.recall<string>('filter')) || '';
    this.#shown = this.#affordable(this.#matching(filter));
    const isEmpty = !this.#shown.length;
    const long = options.length > LONG;
    this.toggleAttribute('data-boxed', long || filterable);
    return html`<fieldset id="control" role=${this.#isSingle ? 'radiogroup' : nothing}>
      ${label ? html`<legend part="label" class="label">${label}</legend>` : nothing}
      ${filterable ? filterBox(strings.filter, filter, (text) => this.binding.remember('filter', text)) : nothing}
      <div
        part="options"
        class="options ${displayStyle === 'chips' ? 'chips' : ''} ${long && !isEmpty ? 'long' : ''}"
        tabindex=${long && readonly ? 0 : nothing}
        @change=${this.#choose}
      ></div>
      ${filterable ? html`<div role="status">${filter && isEmpty ? strings.noMatches : ''}</div>` : nothing}
    </fieldset>`;
  }

  protected override updated(): void {
    super.updated();
    const { value, displayStyle, maxSelections = Infinity } = this.props;
    const isSingle = this.#isSingle;
    const selected = new Set(isSingle ? value.slice(0, 1) : value);
    this.#list.show(this.renderRoot.querySelector('.options')!, this.#shown, {
      type: isSingle ? 'radio' : 'checkbox',
      chips: displayStyle === 'chips',
      selected,
      readonly: this.binding.readonly,
      full: !isSingle && selected.size >= maxSelections,
    });
  }

  /** Each distinct option that passes the filter. */
  #matching(filter: string): Option[] {
    const wanted = searchKey(filter.trim());
    const found = new Map<string, Option>();
    for (const option of this.props.options) {
      const { value } = option;
      const label = option.label || value;
      if (!found.has(value) && (!wanted || searchKey(label).includes(wanted))) found.set(value, { value, label });
    }
    return [...found.values()];
  }

  /**
   * The options that are built, and those that this frame can pay for. The first batch fills the picker's box, so it is
   * built whatever the answer. Paying an element's price for each of those makes the rows below the screen wait.
   */
  #affordable(options: Option[]): Option[] {
    const missing = options.filter(({ value }) => !this.#list.has(value));
    if (!missing.length) return options;
    let count = Math.min(OPTION_BATCH, missing.length);
    this.binding.afford(count);
    while (count < missing.length && this.binding.afford(OPTION_BATCH_COST)) count += OPTION_BATCH;
    const postponed = new Set(missing.slice(count));
    return options.filter((option) => !postponed.has(option));
  }

  #choose(event: Event): void {
    const { type, value, checked } = event.target as HTMLInputElement;
    const others = type === 'radio' ? [] : this.props.value.filter((other) => other !== value);
    this.binding.set('value', checked ? [...others, value] : others);
  }
}
