import { add, setAttribute } from '../../base/dom.js';
import type { Item, Row } from '../../base/lists.js';
import type { KeyedRow } from '../common/keyed-rows.js';
import type { Column, Value } from './columns.js';
import type { Key } from './selection.js';

/** A text that is longer than this wraps. A shorter one stays on one line, so a narrow table scrolls sideways. */
const ONE_LINE = 28;

export const isLong = (text: string): boolean => text.length > ONE_LINE || text.includes('\n');

/** What all rows of a table have in common. */
export interface RowLayout {
  readonly columns: readonly Column[];
  readonly selectable: boolean;
  readonly hasAction: boolean;
}

/** The row to clone. An action is on a button in the first cell of text; a row that has none takes the focus itself. */
export function blankRow({ columns, selectable, hasAction }: RowLayout): HTMLTableRowElement {
  const row = document.createElement('tr');
  const addCell = (className: string) => {
    const cell = Object.assign(add(row, 'td'), { className });
    cell.setAttribute('part', 'cell');
    return cell;
  };
  row.setAttribute('part', 'table-row');
  if (selectable) {
    const checkbox = Object.assign(add(add(addCell('choose'), 'label'), 'input'), { type: 'checkbox' });
    checkbox.setAttribute('part', 'checkbox');
  }
  const named = columns.find(({ child }) => !child);
  for (const column of columns) {
    const cell = addCell(column.child ? `${column.align} holder` : column.align);
    if (column.child) add(cell, 'slot');
    else (hasAction && column === named ? add(cell, 'button') : cell).append('');
  }
  if (hasAction && !named) row.tabIndex = 0;
  return row;
}

/** One `tr`, and what was last written to it. A window makes many, so they are cloned and patched by hand. */
export class TableRow implements Row, KeyedRow {
  readonly element: HTMLTableRowElement;
  readonly checkbox: HTMLInputElement | null;
  readonly button: HTMLButtonElement | null;
  position = -1;
  /** Its place in the data. */
  index = -1;
  item: Item | undefined;
  /** The key by which it is selected. */
  selectionKey: Key | undefined;
  /** Each column's value. */
  readonly values: Value[] = [];
  readonly texts: string[] = [];
  #spacer: HTMLElement | undefined;

  constructor(
    readonly key: unknown,
    readonly layout: RowLayout,
    blank: HTMLTableRowElement,
  ) {
    this.element = blank.cloneNode(true) as HTMLTableRowElement;
    this.checkbox = layout.selectable ? this.element.querySelector('input') : null;
    this.button = layout.hasAction ? this.element.querySelector('button') : null;
  }

  get nodes(): Element[] {
    return this.#spacer ? [this.#spacer, this.element] : [this.element];
  }

  /** Writes the cells whose values have changed. `write` gives the text for one. */
  show(data: unknown, write: (column: number, value: Value) => string): void {
    const { columns, selectable } = this.layout;
    for (const [i, column] of columns.entries()) {
      const value = column.read(data);
      if (i < this.values.length && value === this.values[i]) continue;
      const text = write(i, value);
      this.values[i] = value;
      this.texts[i] = text;
      const cell = this.element.cells[selectable ? i + 1 : i]!;
      if (column.child) (cell.firstChild as HTMLSlotElement).name = this.item!.slot(column.child);
      else {
        ((cell.firstElementChild ?? cell).firstChild as Text).data = text;
        cell.classList.toggle('long', isLong(text));
      }
    }
  }

  showSelected(selected: boolean, disabled: boolean): void {
    const checkbox = this.checkbox!;
    // The control itself is asked, since a click changes it whether or not the model follows.
    if (checkbox.checked !== selected) checkbox.checked = selected;
    if (checkbox.disabled !== disabled) checkbox.disabled = disabled;
    setAttribute(this.element, 'part', selected ? 'table-row table-row-selected' : 'table-row');
  }

  space(size: number): void {
    if (!size) {
      this.#spacer?.remove();
      this.#spacer = undefined;
      return;
    }
    if (!this.#spacer) {
      this.#spacer = Object.assign(document.createElement('tr'), { ariaHidden: 'true' });
      this.element.before(this.#spacer);
    }
    this.#spacer.style.height = `${size}px`;
  }
}
