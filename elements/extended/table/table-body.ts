import type { ExtendedProps } from '../../../src/catalog/extended/components.js';
import { fieldReader, fieldWarning } from '../../../src/catalog/extended/rows.js';
import type { Items } from '../../../src/catalog/items.js';
import { quote } from '../../../src/shared/fault.js';
import { clone } from '../../../src/shared/json.js';
import { isBlank } from '../../../src/values/coerce.js';
import { setAttribute } from '../../base/dom.js';
import type { Binding } from '../../base/element.js';
import { problemWith } from '../common/formats.js';
import { placeRows } from '../common/keyed-rows.js';
import { say } from '../common/strings.js';
import { type Column, textOf, toValue, type Value } from './columns.js';
import { type Arrangement, RowOrder } from './row-order.js';
import { type KeyField, Selection } from './selection.js';
import { blankRow, isLong, type RowLayout, TableRow } from './table-row.js';

export type TableBinding = Binding<ExtendedProps<'Table'>>;

/** How many rows are looked at for each column's widest text. The others are met as they are drawn. */
const WIDTH_SAMPLE = 200;

/**
 * The rows of a table, for as long as its columns stay the same: their order, their selection and their elements.
 *
 * - A row's element follows its item. Where children or an action need a scope, the row has a template's identity.
 *   Otherwise its `rowKey`, or else its index, is enough, and costs less.
 * - A row that the person has edited is *held*: it is sorted and filtered by the values that it had before, so that it
 *   does not move away under their hands.
 */
export class TableBody {
  readonly element = document.createElement('tbody');
  readonly order: RowOrder;
  readonly selection: Selection | undefined;
  /** For each column, a hidden copy of its widest text. It keeps the column's width while rows come and go. */
  readonly sizers: HTMLElement[];
  rows: TableRow[] = [];
  readonly #blank: HTMLTableRowElement;
  readonly #keyField: KeyField;
  readonly #hasScopes: boolean;
  readonly #held = new Map<TableRow, unknown>();
  /** The columns whose first misfit has been reported. */
  readonly #warned = new Set<Column>();
  #items: Items | undefined;
  #arrangement: Arrangement | undefined;

  constructor(
    readonly binding: TableBinding,
    readonly layout: RowLayout,
  ) {
    const { columns, selectable, hasAction } = layout;
    const { rowKey } = binding.props;
    const field = fieldReader(rowKey);
    const keyColumn = columns.find(({ key }) => key.toLowerCase() === rowKey.toLowerCase());
    this.#keyField = { key: rowKey, read: (row) => toValue(field(row)) ?? keyColumn?.read(row) };
    this.#blank = blankRow(layout);
    this.#hasScopes = hasAction || columns.some(({ child }) => child);
    this.order = new RowOrder(columns, binding.locale);
    this.sizers = columns.map(() =>
      Object.assign(document.createElement('span'), { className: 'sizer', ariaHidden: 'true' }),
    );
    if (selectable) this.selection = new Selection([this.#keyField, ...columns], (message) => this.#warn(message));
  }

  /** Works out the order and the selection anew, as far as anything has changed. */
  update(arrangement: Arrangement): void {
    const { rows: items, selection = [] } = this.binding.props;
    this.selection?.setKeys(selection as Exclude<(typeof selection)[number], undefined>[]);
    if (items === this.#items && arrangement === this.#arrangement) return;
    if (items !== this.#items) {
      this.selection?.setRows(items.values);
      if (items.values.length !== this.#items?.values.length) this.#sample(items);
    }
    this.#items = items;
    this.#arrangement = arrangement;
    this.order.update(items, arrangement, new Map([...this.#held].map(([row, copy]) => [this.#indexOf(row), copy])));
  }

  draw(positions: readonly number[]): TableRow[] {
    const { binding, order } = this;
    const { rows: items, rowKey } = binding.props;
    const indexes = positions.map((position) => order.indexAt(position));
    const scoped = this.#hasScopes ? binding.showItems(items, indexes, rowKey) : undefined;
    const keys = scoped ?? indexes.map((index) => this.#keyAt(index));
    this.rows = placeRows(this.element, this.rows, keys, (key) => new TableRow(key, this.layout, this.#blank));
    for (const [i, row] of this.rows.entries()) {
      // The header is the first row.
      if (row.position !== positions[i]) row.element.ariaRowIndex = `${positions[i]! + 2}`;
      row.position = positions[i]!;
      row.index = indexes[i]!;
      row.item = scoped?.[i];
      row.show(items.values[row.index], (column, value) => this.#write(column, value, row.index));
      if (row.checkbox || row.button) this.#showControls(row);
    }
    for (const row of this.#held.keys()) if (!row.element.parentNode) this.#held.delete(row);
    return this.rows;
  }

  /** A row whose own new value sends it elsewhere is not followed, or the table would scroll after it. */
  locate(row: TableRow): number {
    const { sorted } = this.order;
    const index = this.#indexOf(row);
    const value = sorted?.read(this.binding.props.rows.values[index]);
    const hasLeapt = sorted && value !== row.values[this.layout.columns.indexOf(sorted)];
    return hasLeapt && !row.element.matches(':focus-within') ? -1 : this.order.positionOf(index);
  }

  rowAt(event: Event): TableRow | undefined {
    const path = event.composedPath();
    return this.rows.find(({ element }) => path.includes(element));
  }

  hold(row: TableRow): void {
    if (!this.#held.has(row)) this.#held.set(row, clone(this.binding.props.rows.values[row.index]));
  }

  /** Lets the held rows go to their places in the next update. Returns whether there were any. */
  release(): boolean {
    if (!this.#held.size) return false;
    this.#held.clear();
    this.#arrangement = undefined;
    return true;
  }

  #keyAt(index: number): unknown {
    return this.selection?.keyAt(index) ?? this.#keyField.read(this.binding.props.rows.values[index]) ?? `#${index}`;
  }

  #indexOf({ item, key, index }: TableRow): number {
    const { rows: items } = this.binding.props;
    if (item) return item.indexIn(items);
    if (index < items.values.length && this.#keyAt(index) === key) return index;
    return items.values.findIndex((_, other) => this.#keyAt(other) === key);
  }

  #showControls(row: TableRow): void {
    const { binding, selection } = this;
    const numbered = () => say(binding, 'rowNumber', { number: row.position + 1 });
    if (selection) {
      row.selectionKey = selection.keyAt(row.index);
      row.showSelected(selection.has(row.selectionKey), binding.readonly || row.selectionKey === undefined);
      setAttribute(
        row.checkbox!,
        'aria-label',
        say(binding, 'selectRow', { row: row.texts.find(Boolean) ?? numbered() }),
      );
    }
    if (row.button) {
      setAttribute(row.button, 'aria-label', !row.button.textContent && numbered());
      setAttribute(row.button, 'aria-disabled', binding.busy && 'true');
    }
  }

  #write(number: number, value: Value, index: number): string {
    const column = this.layout.columns[number]!;
    const formatted = isBlank(value) ? '' : column.write(value);
    if (formatted === undefined && !this.#warned.has(column)) {
      this.#warned.add(column);
      this.#warn(fieldWarning(this.binding.props.rows, index, column.key, value, problemWith(column)));
    }
    const text = formatted ?? textOf(column, value);
    const sizer = this.sizers[number]!;
    if (!column.child && text.length > (sizer.dataset.text?.length ?? 0)) {
      sizer.dataset.text = text;
      sizer.classList.toggle('long', isLong(text));
    }
    return text;
  }

  /** Finds wide texts all through the rows, and columns that name no field. */
  #sample({ values }: Items): void {
    const step = Math.ceil(values.length / WIDTH_SAMPLE);
    const widthOf = (value: Value) => (typeof value === 'number' ? Math.abs(value) : `${value ?? ''}`.length);
    for (const [number, column] of this.layout.columns.entries()) {
      if (column.child || !values.length) continue;
      let widest = values.length - 1;
      for (let index = 0; index < values.length; index += step) {
        if (widthOf(column.read(values[index])) > widthOf(column.read(values[widest]))) widest = index;
      }
      this.#write(number, column.read(values[widest]), widest);
    }
    const [first] = this.layout.columns.filter(({ hasValues }) => hasValues);
    const isEmpty = (row: unknown) => this.layout.columns.every((column) => column.read(row) === undefined);
    if (first && values.length && values.every(isEmpty)) {
      this.#warn(`No row has the key of any column, such as ${quote(first.key)}. The first is ${quote(values[0])}.`);
    }
  }

  #warn(message: string): void {
    this.binding.report(message, 'warning');
  }
}
