import { listOf, textOf } from '../shared/json.js';
import { fingerprint, remember } from './fingerprint.js';
import { kindOf } from './shapes.js';

/** Remembers the lists that an agent sends again whole, such as an artifact or an activity, to find what changed. */
export class ResentLists {
  /** The fingerprints of each list's items. They are unknown for a list that came before the page was loaded. */
  readonly #lists = new Map<string, number[] | undefined>();

  /** `saved` is what `keys` gave on an earlier page. */
  constructor(saved?: unknown) {
    for (const key of listOf(saved)) this.#lists.set(textOf(key), undefined);
  }

  get keys(): string[] {
    return [...this.#lists.keys()];
  }

  has(key: string): boolean {
    return this.#lists.has(shorten(key));
  }

  /** Whether it came before the page was loaded, so that its effect is in the restored surfaces. */
  isRestored(key: string): boolean {
    return this.has(key) && !this.#lists.get(shorten(key));
  }

  /** Its messages have been taken back. */
  forget(key: string): void {
    this.#lists.delete(shorten(key));
  }

  append<T>(key: string, items: T[]): T[] {
    const prints = this.#lists.get(shorten(key)) ?? remember(this.#lists, shorten(key), [])!;
    for (const item of items) prints.push(fingerprint(item));
    return items;
  }

  /** The items to apply, now that the list is `items`. */
  replace<T>(key: string, items: T[]): T[] {
    const before = this.#lists.get(shorten(key)) ?? [];
    const prints = remember(this.#lists, shorten(key), items.map(fingerprint))!;
    const changed = new Set<string | undefined>();
    return items.filter((item, index) => {
      // An unchanged message has to follow a changed one that may have undone it, such as a write to `/`.
      const undone = changed.has(kindOf(item)) || changed.has('deleteSurface');
      if (prints[index] === before[index] && !undone) return false;
      changed.add(kindOf(item));
      return true;
    });
  }
}

/** The keys hold the agent's ids, which may be of any length. */
const shorten = (key: string): string => fingerprint(key).toString(36);
