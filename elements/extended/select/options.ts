import type { Items } from '../../../src/catalog/items.js';
import { quote } from '../../../src/shared/fault.js';
import { isContainer } from '../../../src/shared/json.js';
import { toText } from '../../../src/values/coerce.js';
import { searchKey } from '../../../src/values/search.js';

export interface Option {
  readonly value: string;
  readonly label: string;
  /** Its label as a search compares it, once one has. */
  searchText?: string;
}

/** The different options of a Select, by value. `warn` hears of the first item that is none. */
export function readOptions(items: Items, warn: (message: string) => void): Map<string, Option> {
  const options = new Map<string, Option>();
  let wrong: number | undefined;
  for (const [index, item] of items.values.entries()) {
    const given = isContainer(item) ? (item.value ?? item.label) : item;
    const value = toText(given);
    if (given == null || isContainer(given)) wrong ??= index;
    else if (!options.has(value))
      options.set(value, { value, label: (isContainer(item) && toText(item.label)) || value });
  }
  if (wrong !== undefined) {
    warn(`${quote(items.placeOf(wrong))} holds ${quote(items.values[wrong])}, which is no string and has no "value".`);
  }
  return options;
}

export const searchTextOf = (option: Option): string => (option.searchText ??= searchKey(option.label));

/** The options that have every word of `query`: first one that is just that, then those that start with it. */
export function search(options: Iterable<Option>, query: string): Option[] {
  const wanted = searchKey(query.trim());
  if (!wanted) return [...options];
  const words = wanted.split(/\s+/);
  const ranks: [Option[], Option[], Option[]] = [[], [], []];
  for (const option of options) {
    const text = searchTextOf(option);
    if (words.every((word) => text.includes(word)))
      ranks[text === wanted ? 0 : text.startsWith(wanted) ? 1 : 2].push(option);
  }
  return ranks.flat();
}
