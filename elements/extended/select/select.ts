import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import type { ExtendedProps } from '../../../src/catalog/extended/components.js';
import type { Items } from '../../../src/catalog/items.js';
import { quote } from '../../../src/shared/fault.js';
import { searchKey } from '../../../src/values/search.js';
import type { Problem } from '../../base/element.js';
import { FieldElement } from '../../basic/field.js';
import { glyph, lookStyles } from '../common/look.js';
import { say } from '../common/strings.js';
import { ListBox, optionId } from './list-box.js';
import { type Option, readOptions, search, searchTextOf } from './options.js';
import { Popup } from './popup.js';
import { selectStyles } from './select.styles.js';

/** More choices than this are counted rather than shown. */
const MAX_CHIPS = 50;
/** How many options Page Up and Page Down pass. */
const PAGE = 10;

const NONE: readonly Option[] = [];

/**
 * The ARIA combobox pattern: a text box that searches a list of options, and that keeps the focus throughout.
 * Text that was typed and names no option is not a choice, so it stops an action until it is chosen or taken back.
 */
export class SelectElement extends FieldElement<ExtendedProps<'Select'>> {
  static override tag = 'a2h-select';
  static override partName = 'select';
  static override parts = 'label, input, chip, options, option, error';
  static override wide = true;
  static override styles = [FieldElement.styles, lookStyles, selectStyles];

  #items: Items | undefined;
  #options = new Map<string, Option>();
  #searched: { query: string; matches: Option[] } | undefined;
  #isOpen = false;
  /** The value of the option that Enter would choose. */
  #active: string | undefined;
  #list: ListBox | undefined;
  #popup: Popup | undefined;

  /** What the person has typed since they last chose, if anything. */
  get #query(): string | undefined {
    return this.binding.recall<string>('query');
  }

  get #chosen(): string[] {
    const { value, multiple } = this.props;
    const values = [value].flat().filter(Boolean);
    return multiple ? [...new Set(values)] : values.slice(0, 1);
  }

  get #matches(): Option[] {
    const query = this.#query ?? '';
    if (this.#searched?.query !== query) this.#searched = { query, matches: search(this.#options.values(), query) };
    return this.#searched.matches;
  }

  get #activePosition(): number {
    return this.#isOpen ? this.#matches.findIndex(({ value }) => value === this.#active) : -1;
  }

  protected override get fallbackName(): string {
    return this.props.placeholder || this.binding.strings.choicePicker;
  }

  override problem(): Problem | undefined {
    return this.#query?.trim() ? { message: say(this.binding, 'chooseOption'), unreadable: true } : undefined;
  }

  protected override withholds(): boolean {
    return this.#isOpen;
  }

  /** The value may be absent, or a list where it should be one string. */
  override shownValue(bound: unknown): unknown {
    const { multiple } = this.props;
    if (multiple === Array.isArray(bound) && bound != null) return undefined;
    return multiple ? this.#chosen : (this.#chosen[0] ?? '');
  }

  protected override renderControl() {
    const { multiple, placeholder, label } = this.props;
    const { readonly, strings, accessibility } = this.binding;
    this.#readOptions();
    this.#isOpen &&= !readonly;
    const chosen = this.#chosen;
    const text = this.#query ?? (multiple || !chosen.length ? '' : this.#labelOf(chosen[0]!));
    const active = this.#activePosition;
    const isEmpty = this.#isOpen && !this.#matches.length;
    return html`${this.label}
      <div part="input" class="box" ?readonly=${readonly} @mousedown=${this.#keepFocus} @click=${this.#clickBox}>
        <div class="choices">
          ${multiple ? this.#chips(chosen) : nothing}
          <input
            id="control"
            role="combobox"
            autocomplete="off"
            spellcheck="false"
            aria-autocomplete="list"
            aria-controls="list"
            aria-expanded=${this.#isOpen && !isEmpty}
            aria-activedescendant=${active < 0 ? nothing : optionId(active)}
            aria-description=${
              multiple && chosen.length
                ? chosen
                    .slice(0, MAX_CHIPS)
                    .map((value) => this.#labelOf(value))
                    .join(', ')
                : nothing
            }
            placeholder=${(!chosen.length && placeholder) || nothing}
            ?readonly=${readonly}
            .value=${live(text)}
            @input=${this.#type}
            @keydown=${this.#pressKey}
            @blur=${this.#leave}
          />
        </div>
        ${glyph('chevron')}
      </div>
      <div part="options" popover="manual" @mousedown=${this.#keepFocus} @click=${this.#clickOption}>
        <div
          id="list"
          role="listbox"
          tabindex="-1"
          aria-label=${accessibility.label || label || this.fallbackName}
          aria-multiselectable=${multiple || nothing}
          ?hidden=${isEmpty}
        ></div>
        <div role="status" .textContent=${isEmpty ? strings.noMatches : ''}></div>
      </div>`;
  }

  protected override updated(): void {
    super.updated();
    const part = (selector: string) => this.renderRoot.querySelector<HTMLElement>(selector)!;
    this.#popup ??= new Popup(part('[popover]'), part('.box'));
    this.#list ??= new ListBox(part('#list'));
    this.#popup.toggle(this.#isOpen);
    this.#list.show(this.binding, this.#isOpen ? this.#matches : NONE, this.#chosen, this.#activePosition);
    // It has its height only now.
    this.#popup.toggle(this.#isOpen);
  }

  #readOptions(): void {
    const { options, value, multiple } = this.props;
    const warn = (message: string) => this.binding.report(message, 'warning');
    if (options !== this.#items) {
      this.#items = options;
      this.#options = readOptions(options, warn);
      this.#searched = undefined;
    }
    const stray = this.#options.size && this.#chosen.find((one) => !this.#options.has(one));
    if (stray) warn(`"value" holds ${quote(stray)}, which no option has.`);
    if (!multiple && Array.isArray(value) && value.length > 1)
      warn(`"value" holds ${quote(value)}, but "multiple" is not set.`);
  }

  /** A value that no option has shows as it is, since an action would send it. */
  #labelOf(value: string): string {
    return this.#options.get(value)?.label ?? value;
  }

  #chips(chosen: readonly string[]) {
    const chip = (value: string) => {
      const name = this.#labelOf(value);
      const remove = html`<button
        class="round"
        tabindex="-1"
        aria-label=${say(this.binding, 'remove', { name })}
        @click=${() => this.#toggle(value)}
      >
        ${glyph('close')}
      </button>`;
      return html`<span part="chip"
        ><span class="text">${name}</span>${this.binding.readonly ? nothing : remove}</span
      >`;
    };
    const count = chosen.length - MAX_CHIPS;
    return [
      count > 0 ? html`<span part="chip">${say(this.binding, 'moreChosen', { count })}</span>` : nothing,
      chosen.slice(-MAX_CHIPS).map(chip),
    ];
  }

  /** Changes what shows, before the next key can be typed into the old text. */
  #show(isOpen: boolean, active: string | undefined, query: string | undefined): void {
    this.#isOpen = isOpen && !this.binding.readonly;
    this.#active = active;
    this.binding.remember('query', query);
    this.requestUpdate();
  }

  #toggle(value: string): void {
    const chosen = this.#chosen;
    this.binding.set('value', chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value]);
  }

  #pick(value: string): void {
    const { multiple } = this.props;
    if (multiple) this.#toggle(value);
    else this.binding.set('value', value);
    // After a search, the whole list would only be in the way.
    this.#show(multiple && !this.#query, value, undefined);
  }

  #type({ target }: Event): void {
    const query = (target as HTMLInputElement).value;
    if (!query && !this.props.multiple) this.binding.set('value', '');
    this.#show(true, undefined, query || undefined);
    if (query.trim()) this.#active = this.#matches[0]?.value;
  }

  #pressKey(event: KeyboardEvent): void {
    const { key, altKey, target } = event;
    const query = this.#query;
    const at = this.#activePosition;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE, PageUp: -PAGE }[key];
    if (event.isComposing) return;
    if (step && (this.#isOpen || Math.abs(step) === 1)) this.#move(step, altKey);
    else if (key === 'Enter' && at >= 0) this.#pick(this.#active!);
    else if (key === 'Enter' && !this.#isOpen && !event.repeat) this.binding.submit();
    else if (key === 'Escape' && (this.#isOpen || query)) this.#show(false, undefined, undefined);
    else {
      const last =
        this.props.multiple && key === 'Backspace' && !(target as HTMLInputElement).value && this.#chosen.at(-1);
      if (last && !event.repeat) this.#toggle(last);
      if (key === 'Tab' && at >= 0 && !this.props.multiple && this.#active !== this.#chosen[0])
        this.#pick(this.#active!);
      return;
    }
    // Escape would also close a dialog around the field.
    event.preventDefault();
  }

  /** One step past either end goes round to the other. With Alt, the keys only open and close the list. */
  #move(step: number, altKey: boolean): void {
    const matches = this.#matches;
    const at = this.#activePosition;
    let next = Math.max(0, Math.min(at + step, matches.length - 1));
    if (Math.abs(step) === 1) next = at < 0 ? Math.min(step, 0) : (at + step) % matches.length;
    const chosen = this.#isOpen || this.#query ? undefined : this.#chosen.find((value) => this.#options.has(value));
    this.#show(!altKey || step > 0, chosen ?? (altKey ? undefined : matches.at(next)?.value), this.#query);
  }

  /** Text that is exactly one option's label chooses it. */
  #leave(): void {
    const query = this.#query;
    const [first, second] = query
      ? this.#matches.slice(0, 2).filter((one) => searchTextOf(one) === searchKey(query.trim()))
      : [];
    if (first && !second && !this.#chosen.includes(first.value)) this.#pick(first.value);
    this.#show(false, undefined, (first && !second) || !query?.trim() ? undefined : query);
  }

  #keepFocus(event: Event): void {
    if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
  }

  #clickBox({ target }: Event): void {
    const input = this.renderRoot.querySelector('input')!;
    input.focus();
    if ((target as Element).closest('button') || (this.#isOpen && target === input)) return;
    // Typing then starts a search rather than add to the label.
    if (this.#query === undefined) input.select();
    this.#show(!this.#isOpen, this.props.multiple ? undefined : this.#chosen[0], this.#query);
  }

  #clickOption({ target }: Event): void {
    const value = this.#list!.valueAt(target);
    if (value !== undefined) this.#pick(value);
  }
}
