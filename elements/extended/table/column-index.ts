import { instantOf } from '../../../src/catalog/extended/instant.js';
import { isBlank, toNumber } from '../../../src/values/coerce.js';
import { readMoment } from '../../../src/values/moment.js';
import { searchKey } from '../../../src/values/search.js';
import { isNumeric } from '../common/formats.js';
import { type Column, textOf, type Value } from './columns.js';

/** One of the different values that a column has. */
interface Entry {
  readonly value: Value;
  /** How many rows have it. At zero it is dead, and a row that gets the value later gets a new entry. */
  rows: number;
  /** What it is sorted by. A blank has none. */
  sortKey: number | string | undefined;
  searchText: string | undefined;
  /** While ordering, the position for its next row. */
  next: number;
}

const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?$/;

/** Each number gets its length before it, so that `A9` comes before `A10`. A collator's `numeric` is much slower. */
const textKey = (text: string) => text.replace(/0*(\d+)/g, (_, digits: string) => 100 + digits.length + digits);

/** Numbers come before texts, and blanks last. */
const comparing = (compareTexts: (a: string, b: string) => number) => (first: Entry, second: Entry) => {
  const a = first.sortKey;
  const b = second.sortKey;
  if (typeof a === 'number') return typeof b === 'number' ? a - b : -1;
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  return typeof b === 'number' ? 1 : compareTexts(a, b);
};

/** Quick, and close to any language's order. What it has sorted needs few of the collator's slow comparisons. */
const compareRoughly = comparing((a, b) => (a < b ? -1 : 1));

function sortKeyOf(column: Column, value: Value): Entry['sortKey'] {
  if (isBlank(value)) return undefined;
  if (typeof value === 'number') return value;
  const text = `${value}`;
  if (column.format === 'date') {
    const moment = readMoment(text);
    return moment ? instantOf(moment) : textKey(text);
  }
  const isNumber = column.format ? isNumeric(column) : PLAIN_NUMBER.test(text);
  return (isNumber ? toNumber(text) : undefined) ?? textKey(text);
}

/**
 * One column's values, for sorting and filtering. The costly work (reading dates, comparing and formatting) is done once
 * for each different value, and is kept however the rows change or move. A change then costs one quick pass.
 */
export class ColumnIndex {
  /** Each row's entry. */
  readonly #entries: Entry[] = [];
  readonly #byValue = new Map<Value, Entry>();
  #sorted: Entry[] = [];
  /** Those that are not in `#sorted` yet. */
  #fresh: Entry[] = [];
  readonly #compare: (a: Entry, b: Entry) => number;

  constructor(
    readonly column: Column,
    locale: string | undefined,
  ) {
    this.#compare = comparing(new Intl.Collator(locale).compare);
  }

  /** Takes the rows as they are now. Returns whether any has another value. */
  update(count: number, rowAt: (index: number) => unknown): boolean {
    const entries = this.#entries;
    const replaced = entries.splice(count);
    const known = entries.length;
    for (let index = 0; index < count; index++) {
      const value = this.column.read(rowAt(index));
      const old = entries[index];
      if (old && old.value === value) continue;
      if (old) replaced.push(old);
      entries[index] = this.#entryFor(value);
    }
    // Only now, so that a value which has moved to another row keeps its entry.
    for (const entry of replaced) if (!--entry.rows) this.#byValue.delete(entry.value);
    if (replaced.length) this.#fresh = this.#fresh.filter(({ rows }) => rows);
    return replaced.length > 0 || count > known;
  }

  /** The rows' indexes in order. Equal values keep the order of the data, and blanks come last either way. */
  order(descending: boolean): Uint32Array {
    this.#sortFresh();
    const filled = this.#sorted.filter(({ sortKey }) => sortKey !== undefined);
    const blank = this.#sorted.slice(filled.length);
    let position = 0;
    for (const entry of (descending ? filled.reverse() : filled).concat(blank)) {
      entry.next = position;
      position += entry.rows;
    }
    const order = new Uint32Array(position);
    this.#entries.forEach((entry, index) => (order[entry.next++] = index));
    return order;
  }

  /** Whether a row's cell has a `searchKey`, in the text that it shows or in its value: `1234` finds `1,234.00`. */
  has(index: number, term: string): boolean {
    const entry = this.#entries[index]!;
    if (entry.searchText === undefined) {
      const [shown, raw] = [textOf(this.column, entry.value), `${entry.value ?? ''}`];
      entry.searchText = searchKey(shown === raw ? shown : `${shown} ${raw}`);
    }
    return entry.searchText.includes(term);
  }

  #entryFor(value: Value): Entry {
    let entry = this.#byValue.get(value);
    if (!entry) {
      entry = { value, rows: 0, sortKey: undefined, searchText: undefined, next: 0 };
      this.#byValue.set(value, entry);
      this.#fresh.push(entry);
    }
    entry.rows++;
    return entry;
  }

  /** Sorts the new values among themselves, and finds each one's place among the others by halving. */
  #sortFresh(): void {
    const old = this.#sorted.filter(({ rows }) => rows);
    const fresh = this.#fresh;
    this.#fresh = [];
    for (const entry of fresh) entry.sortKey = sortKeyOf(this.column, entry.value);
    const merged: Entry[] = [];
    let taken = 0;
    for (const entry of fresh.sort(compareRoughly).sort(this.#compare)) {
      let low = taken;
      let high = old.length;
      while (low < high) {
        const middle = (low + high) >>> 1;
        if (this.#compare(old[middle]!, entry) <= 0) low = middle + 1;
        else high = middle;
      }
      while (taken < low) merged.push(old[taken++]!);
      merged.push(entry);
    }
    this.#sorted = merged.concat(old.slice(taken));
  }
}
