import { quote } from '../../../src/shared/fault.js';
import { equal } from '../../../src/shared/json.js';
import { isBlank } from '../../../src/values/coerce.js';
import type { Value } from './columns.js';
import type { RowOrder } from './row-order.js';

export type Key = string | number;

/** A field that may name the rows. */
export interface KeyField {
  readonly key: string;
  read(row: unknown): Value;
}

/**
 * Which rows are selected. A row is known by its key alone, so the selection follows it wherever it goes. Keys are
 * compared as text, since an agent may send back `"7"` for `7`.
 */
export class Selection {
  /** Each row's key, and all of them as text. */
  #keys: Value[] = [];
  #present = new Set<string>();
  #field: KeyField | undefined;
  #given: readonly Key[] = [];
  #chosen = new Set<string>();
  /** The selected keys that had a row before the rows last changed, or earlier. */
  #seen = new Set<string>();
  #tally: { revision: number; selected: number; selectable: number } | undefined;

  /** The first of `fields` is the table's `rowKey`. Where no row has that, one that tells all rows apart stands in. */
  constructor(
    readonly fields: readonly [KeyField, ...KeyField[]],
    readonly warn: (message: string) => void,
  ) {}

  /** The selection without the rows that have left. A key that this table never had may be another table's, and stays. */
  get keys(): Key[] {
    return this.#given.filter((key) => this.#present.has(`${key}`) || !this.#seen.has(`${key}`));
  }

  /** How many of its rows are selected, including those that a filter hides. */
  get count(): number {
    return [...this.#chosen].filter((key) => this.#present.has(key)).length;
  }

  setRows(rows: readonly unknown[]): void {
    const field = this.#field;
    if (field && rows.length === this.#keys.length && this.#keys.every((key, i) => key === field.read(rows[i]))) return;
    this.#seen = new Set([...this.#chosen].filter((key) => this.#present.has(key) || this.#seen.has(key)));
    const [own, ...others] = this.fields;
    const hasOwn = !rows.length || rows.some((row) => !isBlank(own.read(row)));
    const standIn = hasOwn ? undefined : [field ?? own, ...others].find((other) => this.#readKeys(other, rows));
    if (standIn)
      this.warn(`No row has ${quote(own.key)}, so rows are selected by ${quote(standIn.key)}. Set "rowKey".`);
    else if (!this.#readKeys(own, rows)) {
      this.warn(`Each row needs its own ${quote(own.key)} to be selected by itself. Send one, or set "rowKey".`);
    }
  }

  setKeys(given: readonly Key[]): void {
    if (equal(given, this.#given)) return;
    this.#given = given;
    this.#chosen = new Set(given.map(String));
    this.#tally = undefined;
  }

  /** `undefined` for a row that cannot be selected. */
  keyAt(index: number): Key | undefined {
    const key = this.#keys[index];
    return typeof key === 'number' ? key : isBlank(key) ? undefined : `${key}`;
  }

  has(key: Key | undefined): boolean {
    return key !== undefined && this.#chosen.has(`${key}`);
  }

  /** How many of the rows that show are selected, and how many can be. */
  tally(order: RowOrder): { selected: number; selectable: number } {
    if (this.#tally?.revision !== order.revision) {
      this.#tally = { revision: order.revision, selected: 0, selectable: 0 };
      for (const index of order.indexes) {
        const key = this.keyAt(index);
        if (key !== undefined) this.#tally.selectable++;
        if (this.#chosen.size && this.has(key)) this.#tally.selected++;
      }
    }
    return this.#tally;
  }

  /** The selection with these keys added or taken away. */
  toggled(keys: readonly (Key | undefined)[], selected: boolean): Key[] {
    const result = new Map(this.keys.map((key) => [`${key}`, key]));
    for (const key of keys) {
      if (key === undefined) continue;
      if (selected) result.set(`${key}`, key);
      else result.delete(`${key}`);
    }
    return [...result.values()];
  }

  /** Returns whether each row has a key of its own. */
  #readKeys(field: KeyField, rows: readonly unknown[]): boolean {
    this.#field = field;
    this.#keys = rows.map((row) => field.read(row));
    this.#present = new Set();
    for (const key of this.#keys) if (!isBlank(key)) this.#present.add(`${key}`);
    this.#tally = undefined;
    return this.#present.size === rows.length;
  }
}
