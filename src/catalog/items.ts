import { isContainer, isObject } from '../shared/json.js';
import type { Path } from '../shared/pointer.js';

/** Data has lists in maps too, as v0.8 must: their entries are all records, or their keys count. */
export const isList = (value: unknown): boolean =>
  !isObject(value) || Object.entries(value).every(([key, item]) => isContainer(item) || /\d$/.test(key));

let made = 0;

/**
 * The value of a `t.items()` prop: a list that is not copied, however long it is. A component gets a new one whenever
 * the list may have changed.
 */
export class Items {
  /** @internal The only key, so that comparing two costs nothing and finds them different. */
  readonly serial = ++made;
  readonly #values: readonly unknown[];
  /** Absent where they are simply 0, 1, 2 and so on. */
  readonly #keys: readonly string[] | undefined;
  readonly #path: Path | undefined;

  /** @internal `path` is where the data model has `list`. A lone value stands for a list of one. */
  constructor(list: unknown, path?: Path) {
    if (!isContainer(list)) {
      this.#values = list == null || list === '' ? [] : [list];
      return;
    }
    this.#path = path;
    if (Array.isArray(list) && !list.includes(undefined)) this.#values = list;
    else {
      this.#keys = Object.keys(list).filter((key) => list[key] !== undefined);
      this.#values = this.#keys.map((key) => list[key]);
    }
  }

  /** The data model's own values. Read them while drawing, and neither keep nor change them. */
  get values(): readonly unknown[] {
    return this.#values;
  }

  /** @internal Absent for a literal and for the result of a call. */
  get path(): Path | undefined {
    return this.#path;
  }

  /** @internal The key under which the list has an item. */
  keyAt(index: number): string {
    return this.#keys?.[index] ?? `${index}`;
  }

  /** @internal */
  indexOf(key: string): number {
    return this.#keys && this.#path ? this.#keys.indexOf(key) : +key;
  }

  /** Names an item's place for a diagnostic, as in `/orders/3`. */
  placeOf(index: number): string {
    const { absolute, keys = [] } = this.#path ?? {};
    return `${absolute ? '/' : ''}${[...keys, this.keyAt(index)].join('/')}`;
  }

  toJSON(): readonly unknown[] {
    return this.#values;
  }
}
