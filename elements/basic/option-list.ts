import { add, setAttribute } from '../base/dom.js';

export interface Option {
  readonly value: string;
  readonly label: string;
}

/** What the options of a picker have in common. */
export interface OptionState {
  readonly type: 'radio' | 'checkbox';
  readonly chips: boolean;
  readonly selected: ReadonlySet<string>;
  readonly readonly: boolean;
  /** No further option may be selected. */
  readonly full: boolean;
}

/** An option's elements, and what was last written to them. */
interface Row {
  readonly element: HTMLElement;
  readonly input: HTMLInputElement;
  label: string;
}

function blankRow({ type, chips }: OptionState): HTMLElement {
  const row = Object.assign(document.createElement('label'), { className: 'option' });
  setAttribute(row, 'part', chips ? 'chip' : 'option');
  setAttribute(Object.assign(add(row, 'input'), { name: 'choice', type }), 'part', !chips && type);
  add(row, 'span');
  return row;
}

/** The options of a picker. A page may hold thousands, so they are cloned: a template costs several times as much. */
export class OptionList {
  #rows = new Map<string, Row>();
  #look = '';
  #blank?: HTMLElement;

  /** Whether the option of this value is built. */
  has(value: string): boolean {
    return this.#rows.has(value);
  }

  /** Makes `options` the children of `container`. An option that stays keeps its elements, and so the focus. */
  show(container: Element, options: readonly Option[], state: OptionState): void {
    const look = `${state.type} ${state.chips}`;
    const wanted = new Set(look === this.#look ? options.map(({ value }) => value) : []);
    if (look !== this.#look) this.#blank = blankRow(state);
    this.#look = look;
    for (const [value, { element }] of this.#rows) {
      if (wanted.has(value)) continue;
      element.remove();
      this.#rows.delete(value);
    }

    let next = container.firstChild;
    for (const option of options) {
      const row = this.#rows.get(option.value) ?? this.#build(option.value);
      update(row, option, state);
      if (row.element === next) next = next.nextSibling;
      else container.insertBefore(row.element, next);
    }
  }

  #build(value: string): Row {
    const element = this.#blank!.cloneNode(true) as HTMLElement;
    const row = { element, input: element.firstChild as HTMLInputElement, label: '' };
    row.input.value = value;
    this.#rows.set(value, row);
    return row;
  }
}

function update(row: Row, { value, label }: Option, { selected, readonly, full, chips }: OptionState): void {
  const { element, input } = row;
  const checked = selected.has(value);
  const disabled = readonly || (full && !checked);
  if (row.label !== label) element.lastChild!.textContent = label;
  row.label = label;
  // The control itself is asked, since a click changes it whether or not the model follows.
  if (input.checked !== checked) input.checked = checked;
  if (input.disabled !== disabled) input.disabled = disabled;
  if (chips) setAttribute(element, 'part', checked ? 'chip chip-selected' : 'chip');
}
