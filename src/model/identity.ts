/**
 * Row identity: which item of a resent list is the one that a row showed. The first rule that can tell decides: a unique
 * id, the same content, a unique name, a map's key. Where none can, the row is new, so typing never lands in another.
 */
import { equal, isContainer, type JsonObject, own } from '../shared/json.js';
import { isIndex } from '../shared/pointer.js';
import type { Cell } from './cell.js';

export const ID_FIELDS = ['id', 'key'];
/** The last resort, for an item without an id whose other fields have changed. */
const NAME_FIELDS = ['name', 'title', 'label'];

/** Where a row's item is now. It is not `sure` when the list gained or lost an identical item. */
export interface Match {
  readonly key: string;
  readonly sure: boolean;
}

/** Names an item, or gives `undefined`. Given the item's cell, it names the item as the agent last sent it. */
type Namer = (item: unknown, cell?: Cell) => string | undefined;

const byField =
  (field: string): Namer =>
  (item, cell) => {
    const edit = cell?.kids?.get(field)?.edit;
    const value = edit ? edit.base : (item as JsonObject | undefined)?.[field];
    return typeof value === 'number' || (typeof value === 'string' && value) ? `${value}` : undefined;
  };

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

const BY_ID = ID_FIELDS.map(byField);
const BY_NAME = NAME_FIELDS.map(byField);

export function idOf(item: unknown, cell?: Cell): string | undefined {
  const ids = BY_ID.map((namer) => namer(item, cell));
  const field = ids.findIndex(Boolean);
  return field < 0 ? undefined : `${field} ${ids[field]}`;
}

/** Finds the items of a list by name. Each index is built when it is first needed, and holds only the `sought` names. */
function finder(
  items: unknown,
  sought: (namer: Namer) => (string | undefined)[],
  list?: Cell,
): (namer: Namer, name: string) => string[] {
  const indexes = new Map<Namer, Map<string | undefined, string[]>>();
  return (namer, name) => {
    let index = indexes.get(namer);
    if (!index) {
      indexes.set(namer, (index = new Map(sought(namer).map((one) => [one, []]))));
      index.delete(undefined);
      const edited = Object.create(null) as Record<string, Cell>;
      for (const [key, row] of list?.rows ?? []) if (row.edited) edited[key] = row;
      const add = (item: unknown, key: string | number) => index!.get(namer(item, edited[key]))?.push(`${key}`);
      if (Array.isArray(items)) for (let i = 0; i < items.length; i++) add(items[i], i);
      else if (isContainer(items)) for (const key of Object.keys(items)) add(items[key], key);
    }
    return index.get(name) ?? [];
  };
}

/** Makes a function that says where each row of `list` is, now that `after` has replaced `before`. */
export function matcher(list: Cell, before: unknown, after: unknown): (row: Cell) => Match | undefined {
  const sought = (namer: Namer) =>
    [...list.rows!].flatMap(([key, row]) => [namer(own(before, key), row), namer(own(before, key))]);
  const [was, is] = [finder(before, sought, list), finder(after, sought)];
  const sameLength = Array.isArray(before) && Array.isArray(after) && before.length === after.length;

  return (row) => {
    const item = own(before, row.key);
    const here = { key: row.key, sure: true };
    const successor = own(after, row.key);
    if (row.templated ? !row.edited && !row.memory && sameLength && equal(item, successor) : !isContainer(item))
      return here;

    /** A match; `null` if the name was unique and is gone; `undefined` if the name tells nothing. */
    const unique = (namer: Namer): Match | null | undefined => {
      const names = [namer(item, row), namer(item)].filter((name) => name !== undefined);
      if (!names[0] || was(namer, names[0]).length > 1) return undefined;
      // The second name differs where the person edited this very field, and the agent may have taken that over.
      const keys = names.map((name, i) => (i && was(namer, name)[0] ? [] : is(namer, name))).find((keys) => keys[0]);
      return !keys ? null : keys.length === 1 ? { key: keys[0]!, sure: true } : undefined;
    };
    for (const namer of BY_ID) {
      const match = unique(namer);
      if (match !== undefined) return match ?? undefined;
    }

    const [sent, typed] = [byContent(item, row), byContent(item)];
    if (!isIndex(row.key) && successor !== undefined && byContent(successor) === sent) return here;
    const echoes = is(byContent, typed);
    if (typed !== sent && echoes.length > was(byContent, typed).length) {
      return echoes.includes(row.key) ? here : { key: echoes[0]!, sure: echoes.length === 1 };
    }
    const [olds, news] = [was(byContent, sent), is(byContent, sent)];
    const gained = news.length - olds.length;
    if (gained && sameLength && news.includes(row.key)) return here;
    // Of identical items, the one that left may be this one.
    if (gained >= 0 && news[0]) return { key: news[olds.indexOf(row.key)]!, sure: !gained };

    for (const namer of BY_NAME) {
      const match = unique(namer);
      if (match !== undefined) return match ?? undefined;
    }
    // A binding to a fixed index means the position, and a map's key is a name unless it merely counts.
    return !row.templated || (!/\d$/.test(row.key) && successor !== undefined) ? here : undefined;
  };
}
