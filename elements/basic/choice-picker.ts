import { css, html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { OPTION_BATCH, OPTION_BATCH_COST } from '../../src/shared/budgets.js';
import { FieldElement } from './field.js';
import { optionStyles } from './field.styles.js';

export const choicePickerStyles = css`
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  .box {
    margin-block-end: 0.5em;
  }
  .options {
    display: flex;
    flex-direction: column;
    gap: 0.125em;
  }
  .long {
    max-height: 18em;
    padding: 0.5em;
    border: 1px solid var(--a2ui-border);
    border-radius: var(--a2ui-radius);
    overflow-y: auto;
  }
  .long .option {
    flex: none;
  }
  .long:not(.chips) .option {
    padding-inline: 0.25em;
    content-visibility: auto;
    contain-intrinsic-height: auto 1.5em;
  }
  .long input {
    outline-offset: 1px;
  }
  [role='status'] {
    color: var(--a2ui-muted);
    font-size: 0.875em;
  }
  .chips {
    flex-flow: row wrap;
    gap: 0.5em;
  }
  .chips .option {
    position: relative;
    box-sizing: border-box;
    max-width: 100%;
    padding: 0.3125em 0.875em;
    border: 1px solid var(--a2ui-outline);
    border-radius: calc(var(--a2ui-radius) * 2.5);
    font-size: 0.875em;
    font-weight: 550;
  }
  /* The control covers its chip, so it takes the pointer and draws the focus ring. */
  .chips input {
    appearance: none;
    position: absolute;
    inset: -1px;
    width: calc(100% + 2px);
    height: calc(100% + 2px);
    margin: 0;
    border-radius: inherit;
  }
  .chips .option:hover {
    background: var(--a2ui-fill);
  }
  .chips .option:has(:checked) {
    border-color: var(--a2ui-accent);
    background: var(--a2ui-primary);
    color: var(--a2ui-on-primary);
  }
  .chips .option:has(:disabled) {
    opacity: 0.6;
  }
  @media (forced-colors: active) {
    .chips .option:has(:checked) {
      forced-color-adjust: none;
      border-color: Highlight;
      background: Highlight;
      color: HighlightText;
    }
  }
`;

/** More options than this scroll in a box. */
const LONG = 30;

/** Filtering ignores case and accents. */
const simplify = (text: string) =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

/** Native radio buttons or checkboxes, which may look like chips. Its value is always an array. */
export class ChoicePickerElement extends FieldElement<BasicProps<'ChoicePicker'>> {
  static override tag = 'a2h-choice-picker';
  static override partName = 'choice-picker';
  static override parts = 'label, input, options, option, checkbox, radio, chip, chip-selected, error';
  static override styles = [FieldElement.styles, optionStyles, choicePickerStyles];

  #built = 0;

  protected override get fallbackName(): string {
    return this.binding.strings.choicePicker;
  }

  protected override renderControl() {
    const { label, options, value, variant, displayStyle, filterable, maxSelections = Infinity } = this.props;
    const { readonly, strings } = this.binding;
    const single = variant === 'mutuallyExclusive';
    const type = single ? 'radio' : 'checkbox';
    const chips = displayStyle === 'chips';
    const selected = new Set(single ? value.slice(0, 1) : value);
    const full = !single && selected.size >= maxSelections;
    const filter = (filterable && this.binding.recall<string>('filter')) || '';
    const shown = this.#visible(filter);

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
    return html`<fieldset id="control" role=${single ? 'radiogroup' : nothing}>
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
    </fieldset>`;
  }

  /** Value and label of each distinct option that passes the filter, as far as this frame can build them. */
  #visible(filter: string): [string, string][] {
    const wanted = simplify(filter.trim());
    const labels = new Map<string, string>();
    for (const { value, label } of this.props.options) {
      if (!labels.has(value) && (!wanted || simplify(label || value).includes(wanted))) labels.set(value, label);
    }
    let count = Math.max(this.#built, OPTION_BATCH);
    while (count < labels.size && this.binding.afford(OPTION_BATCH_COST)) count += OPTION_BATCH;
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
}
