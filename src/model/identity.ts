/**
 * Row identity: which item of a resent list is the one that a row showed. The row's focus, edits and drafts follow that
 * item, so a wrong answer would put typing into another row, and no answer loses it. The first rule that can tell
 * decides, and where none can, the row is new:
 *
 * 1. A unique value of the field that the list's component names, then a unique `id`, then a unique `key`.
 * 2. The item's key in a map, if that is a name and not a count.
 * 3. The same content, as the agent sent it or with the edits echoed. Identical items keep their order.
 * 4. The values that are unique in both lists (`unique-values.ts`).
 */
import { equal, isContainer, type JsonObject, own } from '../shared/json.js';
import { isIndex } from '../shared/pointer.js';
import type { Cell } from './cell.js';
import { UniqueValues } from './unique-values.js';

export const ID_FIELDS = ['id', 'key'];

/** Where a row's item is now. It is not `sure` when the list gained or lost an identical item. */
export interface Match {
  readonly key: string;
  readonly sure: boolean;
}

/** Names an item, or gives `undefined`. Given the item's cell, it names the item as the agent last sent it. */
type Namer = (item: unknown, cell?: Cell) => string | undefined;

/** Gives the keys of the items that have a name. */
type Finder = (namer: Namer, name: string) => string[];

const byField =
  (field: string): Namer =>
  (item, cell) => {
    const edit = cell?.kids?.get(field)?.edit;
    const value = edit ? edit.base : (item as JsonObject | undefined)?.[field];
    return typeof value === 'number' || (typeof value === 'string' && value) ? `${value}` : undefined;
  };

const BY_ID = ID_FIELDS.map(byField);

/** Ignores the order of keys, and the empty containers that an edit may have created. */
const byContent = (item: unknown, cell?: Cell): string => {
  const value = cell?.edit ? cell.edit.base : item;
  if (!isContainer(value)) return value == null ? '' : JSON.stringify(value);
  let text = '';
  for (const key of Object.keys(value).sort()) {
    const inner = byContent(value[key], cell?.edited ? cell.find(key) : undefined);
    if (inner) text += `${JSON.stringify(key)}(${inner})`;
  }
  return text;
};

export function idOf(item: unknown, cell?: Cell): string | undefined {
  const ids = BY_ID.map((namer) => namer(item, cell));
  const field = ids.findIndex(Boolean);
  return field < 0 ? undefined : `${field} ${ids[field]}`;
}

/** Each index is built when it is first needed, and holds only the `sought` names. */
function finder(items: unknown, sought: (namer: Namer) => (string | undefined)[], list?: Cell): Finder {
  const indexes = new Map<Namer, Map<string | undefined, string[]>>();
  const build = (namer: Namer) => {
    const index = new Map(sought(namer).map((name) => [name, [] as string[]]));
    index.delete(undefined);
    const edited = Object.create(null) as Record<string, Cell>;
    for (const [key, row] of list?.rows ?? []) if (row.edited) edited[key] = row;
    const add = (item: unknown, key: string | number) => index.get(namer(item, edited[key]))?.push(`${key}`);
    if (Array.isArray(items)) for (let i = 0; i < items.length; i++) add(items[i], i);
    else if (isContainer(items)) for (const key of Object.keys(items)) add(items[key], key);
    return index;
  };
  return (namer, name) => {
    if (!indexes.has(namer)) indexes.set(namer, build(namer));
    return indexes.get(namer)!.get(name) ?? [];
  };
}

/** The key of the item with the row's id; `null` if the id was unique and is gone; `undefined` if it tells nothing. */
function findById(namer: Namer, item: unknown, row: Cell, was: Finder, is: Finder): string | null | undefined {
  const id = namer(item, row);
  if (id === undefined || was(namer, id).length > 1) return undefined;
  let keys = is(namer, id);
  // The person may have edited this very field, and the agent taken that over.
  const typed = namer(item);
  if (!keys.length && typed !== undefined && !was(namer, typed).length) keys = is(namer, typed);
  if (!keys.length) return null;
  return keys.length === 1 ? keys[0] : undefined;
}

/** Makes a function that says where each row of `list` is, now that `after` has replaced `before`. */
export function matcher(list: Cell, before: unknown, after: unknown): (row: Cell) => Match | undefined {
  const sought = (namer: Namer) =>
    [...list.rows!].flatMap(([key, row]) => [namer(own(before, key), row), namer(own(before, key))]);
  const was = finder(before, sought, list);
  const is = finder(after, sought);
  const namers = list.idField ? [byField(list.idField), ...BY_ID] : BY_ID;
  const values = new UniqueValues(list, before, after);
  const sameLength = Array.isArray(before) && Array.isArray(after) && before.length === after.length;

  return (row) => {
    const item = own(before, row.key);
    const successor = own(after, row.key);
    const here = { key: row.key, sure: true };
    const isUntouched = !row.edited && !row.memory && sameLength && equal(item, successor);
    // A binding to a fixed index means the position.
    if (row.templated ? isUntouched : !isContainer(item)) return here;

    for (const namer of namers) {
      const key = findById(namer, item, row, was, is);
      if (key !== undefined) return key === null ? undefined : { key, sure: true };
    }

    const sent = byContent(item, row);
    const keyIsName = !/\d$/.test(row.key) || (!isIndex(row.key) && byContent(successor) === sent);
    if (keyIsName && successor !== undefined) return here;

    const typed = byContent(item);
    const echoes = is(byContent, typed);
    if (typed !== sent && echoes.length > was(byContent, typed).length) {
      return echoes.includes(row.key) ? here : { key: echoes[0]!, sure: echoes.length === 1 };
    }
    const olds = was(byContent, sent);
    const news = is(byContent, sent);
    const gained = news.length - olds.length;
    if (gained && sameLength && news.includes(row.key)) return here;
    // Of identical items, the one that left may be this one.
    if (gained >= 0 && news[0]) return { key: news[olds.indexOf(row.key)]!, sure: !gained };

    const key = values.find(row);
    if (key !== undefined) return { key, sure: true };
    return row.templated ? undefined : here;
  };
}
