import { fingerprint, remember } from './fingerprint.js';
import { kindOf } from './shapes.js';

/** Remembers the lists that an agent sends again whole, such as an artifact or an activity, to find what changed. */
export class Ledger {
  readonly #lists = new Map<number, number[]>();

  has(key: string): boolean {
    return this.#lists.has(fingerprint(key));
  }

  append<T>(key: string, items: T[]): T[] {
    const prints = this.#lists.get(fingerprint(key)) ?? remember(this.#lists, fingerprint(key), []);
    for (const item of items) prints.push(fingerprint(item));
    return items;
  }

  /** The items to apply, now that the list is `items`. */
  replace<T>(key: string, items: T[]): T[] {
    const before = this.#lists.get(fingerprint(key)) ?? [];
    const prints = remember(this.#lists, fingerprint(key), items.map(fingerprint));
    const changed = new Set<string | undefined>();
    return items.filter((item, index) => {
      // An unchanged message has to follow a changed one that may have undone it, such as a write to `/`.
      const undone = changed.has(kindOf(item)) || changed.has('deleteSurface');
      if (prints[index] === before[index] && !undone) return false;
      changed.add(kindOf(item));
      return true;
    });
  }

  /** Like `replace`, for lists that are only sometimes cumulative: nothing is dropped unless all of the last is. */
  extend<T>(key: string, items: T[]): T[] {
    const before = this.#lists.get(fingerprint(key)) ?? [];
    const prints = remember(this.#lists, fingerprint(key), items.map(fingerprint));
    const isCumulative = prints.length > before.length && before.every((print, index) => print === prints[index]);
    return isCumulative ? items.slice(before.length) : items;
  }
}
