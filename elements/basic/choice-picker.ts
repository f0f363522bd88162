import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { choicePickerStyles } from './choice-picker.styles.js';
import { FieldElement } from './field.js';
import { optionStyles } from './option.styles.js';

/** More options than this scroll in a box. */
const LONG = 30;

/** A long list is built this many options at a time, each batch at the cost of that many components. */
const [BATCH, BATCH_COST] = [100, 800];

/** Filtering ignores case and accents. */
const simplify = (text: string) =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

/** Native radio buttons or checkboxes, which may look like chips. Its value is always an array. */
export class ChoicePickerElement extends FieldElement<BasicProps<'ChoicePicker'>> {
  static override partName = 'choice-picker';
  static override parts = 'label, input, options, option, checkbox, radio, chip, chip-selected, error';
  static override styles = [FieldElement.styles, optionStyles, choicePickerStyles];

  #built = 0;

  override render() {
    const { label, options, value, variant, displayStyle, filterable, maxSelections = Infinity } = this.props;
    const { readonly, strings } = this.binding;
    const single = variant === 'mutuallyExclusive';
    const type = single ? 'radio' : 'checkbox';
    const chips = displayStyle === 'chips';
    const selected = new Set(single ? value.slice(0, 1) : value);
    const full = !single && selected.size >= maxSelections;
    const filter = (filterable && this.binding.recall<string>('filter')) || '';
    const shown = this.#visible(filter);
    const field = this.describe(strings.choicePicker);

    const option = ([value, label]: [string, string]) => {
      const checked = selected.has(value);
      return html`<label class="option" part=${chips ? (checked ? 'chip chip-selected' : 'chip') : 'option'}
        ><input
          name="choice"
          part=${chips ? nothing : type}
          type=${type}
          value=${value}
          .checked=${live(checked)}
          ?disabled=${readonly || (full && !checked)}
        /><span>${label || value}</span></label
      >`;
    };
    const long = options.length > LONG;
    return html`<fieldset
        role=${single ? 'radiogroup' : nothing}
        aria-label=${field.name}
        aria-invalid=${field.invalid}
        aria-describedby=${field.describedBy}
        @focusout=${this.#leaveGroup}
      >
        ${label ? html`<legend part="label" class="label">${label}</legend>` : nothing}
        ${filterable ? this.#filterBox(filter) : nothing}
        <div
          part="options"
          class="options ${chips ? 'chips' : ''} ${long && shown.length ? 'long' : ''}"
          tabindex=${long && readonly ? 0 : nothing}
          @change=${this.#choose}
        >
          ${repeat(shown, ([value]) => value, option)}
        </div>
        ${filterable ? html`<div role="status">${filter && !shown.length ? strings.noMatches : ''}</div>` : nothing}
      </fieldset>
      ${field.notes}`;
  }

  /** Value and label of each distinct option that passes the filter, as far as this frame can build them. */
  #visible(filter: string): [string, string][] {
    const wanted = simplify(filter.trim());
    const labels = new Map<string, string>();
    for (const { value, label } of this.props.options) {
      if (!labels.has(value) && (!wanted || simplify(label || value).includes(wanted))) labels.set(value, label);
    }
    let count = Math.max(this.#built, BATCH);
    while (count < labels.size && this.binding.afford(BATCH_COST)) count += BATCH;
    this.#built = Math.min(count, labels.size);
    return [...labels].slice(0, count);
  }

  #filterBox(filter: string) {
    const { filter: name } = this.binding.strings;
    return html`<input
      part="input"
      class="box"
      type="search"
      aria-label=${name}
      placeholder=${name}
      .value=${live(filter)}
      @input=${(event: Event) => this.binding.remember('filter', (event.target as HTMLInputElement).value)}
    />`;
  }

  #choose(event: Event): void {
    const { type, value, checked } = event.target as HTMLInputElement;
    const others = type === 'radio' ? [] : this.props.value.filter((other) => other !== value);
    this.binding.set('value', checked ? [...others, value] : others);
  }

  #leaveGroup(event: FocusEvent): void {
    if (!this.renderRoot.contains(event.relatedTarget as Node | null)) this.leave();
  }
}
