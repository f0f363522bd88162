import type { Items } from '../../../src/catalog/items.js';
import { equal } from '../../../src/shared/json.js';
import { searchKey } from '../../../src/values/search.js';
import { ColumnIndex } from './column-index.js';
import type { Column } from './columns.js';

/** How the person has chosen to see the rows. */
export interface Arrangement {
  /** The key of the column to sort by. */
  readonly sortBy?: string;
  readonly descending?: boolean;
  readonly filter?: string;
}

/** Which rows a table shows, and in what order. A *position* is a row's place there, and an *index* its place in the data. */
export class RowOrder {
  count = 0;
  /** The column that it is sorted by. */
  sorted: Column | undefined;
  isFiltered = false;
  /** Changes whenever the order may have. */
  revision = 0;
  /** Absent where each position is its index. */
  #indexes: Uint32Array | undefined;
  #columnIndexes = new Map<Column, ColumnIndex>();
  #arrangement: Arrangement = {};

  constructor(
    readonly columns: readonly Column[],
    readonly locale: string | undefined,
  ) {}

  /** `held` has the rows that are sorted and filtered by an earlier copy of them, by index. */
  update({ values }: Items, arrangement: Arrangement, held: ReadonlyMap<number, unknown>): void {
    const { sortBy, descending = false, filter = '' } = arrangement;
    const terms = searchKey(filter).split(/\s+/).filter(Boolean);
    const valued = this.columns.filter(({ hasValues }) => hasValues);
    const sorted = valued.find(({ key }) => key === sortBy);
    const used = valued.filter((column) => terms.length || column === sorted);
    const known = this.#columnIndexes;
    this.#columnIndexes = new Map(
      used.map((column) => [column, known.get(column) ?? new ColumnIndex(column, this.locale)]),
    );
    const indexes = [...this.#columnIndexes.values()];

    const rowAt = (index: number) => (held.size && held.has(index) ? held.get(index) : values[index]);
    const changed = indexes.filter((index) => index.update(values.length, rowAt));
    const isSame = used.length ? !changed.length : this.count === values.length;
    if (isSame && equal(arrangement, this.#arrangement)) return;

    let order = sorted && this.#columnIndexes.get(sorted)!.order(descending);
    if (terms.length) {
      order ??= Uint32Array.from(values.keys());
      order = order.filter((row) => terms.every((term) => indexes.some((index) => index.has(row, term))));
    }
    this.#arrangement = arrangement;
    this.#indexes = order;
    this.count = (order ?? values).length;
    this.sorted = sorted;
    this.isFiltered = terms.length > 0;
    this.revision++;
  }

  indexAt(position: number): number {
    return this.#indexes?.[position] ?? position;
  }

  /** -1 for a row that is filtered out, or for the index -1. */
  positionOf(index: number): number {
    return this.#indexes?.indexOf(index) ?? index;
  }

  /** Every row's index, in order. */
  get indexes(): Iterable<number> {
    return this.#indexes ?? Array(this.count).keys();
  }
}
