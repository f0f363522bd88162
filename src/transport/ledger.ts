import { kindOf } from './shapes.js';

/**
 * A 53-bit hash of a JSON value, so that remembering what was applied costs a number, not a copy. It is `NaN`, which
 * equals nothing, for a value too deep to serialise; validation refuses that value later.
 */
export function fingerprint(value: unknown): number {
  let text: string;
  try {
    text = JSON.stringify(value) ?? '';
  } catch {
    return NaN;
  }
  let low = 1;
  let high = 2;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    low = Math.imul(low ^ code, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + code, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** The most that a transport remembers of one kind of thing, so that an endless stream holds bounded memory. */
export const MEMORY = 50_000;

/** Stores an entry, and forgets the oldest once the map is full. */
export function remember<K, V>(map: Map<K, V>, key: K, value: V, room = MEMORY): V {
  map.set(key, value);
  if (map.size > room) map.delete(map.keys().next().value as K);
  return value;
}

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
