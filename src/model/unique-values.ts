import { isContainer, isObject, own } from '../shared/json.js';
import { type Keys, toPointer } from '../shared/pointer.js';
import type { Cell } from './cell.js';
import { lastSent } from './edits.js';

type Value = string | number;

/** How much it says about an item that one of its values has stayed, or has gone. */
const WEIGHT = { number: 0, text: 1, name: 2, id: 3 };

const ID_LIKE = /(?:^|[_-])(?:id|uuid|sku|no|number)$|[a-z](?:Id|ID|No|Number)$/;
const NAME_LIKE = /^(?:name|title|label)$/;

/** How deep in an item a value is looked for. */
const MAX_DEPTH = 3;

const isValue = (value: unknown): value is Value => typeof value === 'number' || (typeof value === 'string' && !!value);

function weightOf(field: Keys, value: Value): number {
  if (ID_LIKE.test(field.at(-1)!)) return WEIGHT.id;
  if (NAME_LIKE.test(field.at(-1)!)) return WEIGHT.name;
  return typeof value === 'string' ? WEIGHT.text : WEIGHT.number;
}

function fieldsOf(item: unknown, above: Keys = []): Keys[] {
  if (!isObject(item) || above.length === MAX_DEPTH) return above.length ? [above] : [];
  return Object.keys(item).flatMap((key) => fieldsOf(item[key], [...above, key]));
}

const editAt = (row: Cell | undefined, field: Keys) => field.reduce((cell, key) => cell?.find(key), row)?.edit;

/** One field of all the items of a list. */
interface Column {
  /** For each value, the key of the one item that has it, or `null` if several do. */
  readonly holders: Map<Value, string | null>;
  /** What is added to each item's position to get its value, if the values only count. */
  readonly offset: number | undefined;
}

/** Given the `list`'s cell, it is the column as the agent sent it. */
function columnOf(items: unknown, field: Keys, list?: Cell): Column {
  const holders = new Map<Value, string | null>();
  const offsets = new Set<number>();
  for (const [key, item] of isContainer(items) ? Object.entries(items) : []) {
    const edit = editAt(list?.rows?.get(key), field);
    const value = edit ? edit.base : field.reduce(own, item);
    if (isValue(value)) holders.set(value, holders.has(value) ? null : key);
    if (offsets.size < 2) offsets.add(Number(value) - Number(key));
  }
  const [offset = NaN] = offsets;
  // A lone number counts only if it is the first.
  const counts = offsets.size === 1 && (holders.size > 1 ? Number.isInteger(offset) : offset === 0 || offset === 1);
  return { holders, offset: counts ? offset : undefined };
}

/**
 * Knows an item without an id by its values that are unique in both lists, whatever their fields are called. They must
 * all point to one item. Numbers that follow the position in both lists say nothing, unless they are all there is and
 * are called an id.
 *
 * One shared value can be chance, as when a new product has the price of the one that it replaces. So an item that has
 * lost a much more telling value than it kept is new. In a list of one, where every value is unique, less is enough.
 */
export class UniqueValues {
  readonly #columns = new Map<string, [was: Column, is: Column]>();

  constructor(
    readonly list: Cell,
    readonly before: unknown,
    readonly after: unknown,
  ) {}

  /** The key of the row's item in the new list, if its values leave no doubt. */
  find(row: Cell): string | undefined {
    const item = own(this.before, row.key);
    const keys = new Set<string>();
    let kept = -1;
    let lost = -1;
    let countedId = false;
    for (const field of fieldsOf(item)) {
      const [was, is] = this.#columnsOf(field);
      const edit = editAt(row, field);
      const shown = field.reduce(own, item);
      // The agent may have taken over what the person entered.
      for (const value of (edit ? [edit.base, lastSent(edit)?.value, shown] : [shown]).filter(isValue)) {
        if (was.offset !== undefined && was.offset === is.offset) {
          countedId ||= weightOf(field, value) === WEIGHT.id;
          continue;
        }
        if (was.holders.has(value) && was.holders.get(value) !== row.key) continue;
        const key = is.holders.get(value);
        if (key) keys.add(key);
        if (key) kept = Math.max(kept, weightOf(field, value));
        else if (key === undefined && !edit) lost = Math.max(lost, weightOf(field, value));
      }
    }
    if (!keys.size) return countedId && lost < WEIGHT.name && own(this.after, row.key) ? row.key : undefined;
    const [key] = keys;
    const isAlone = Object.keys(this.before as object).length === 1;
    const mayBeChance = kept < WEIGHT.name && lost >= (isAlone ? kept : kept + 2);
    return keys.size > 1 || mayBeChance || this.#wasAnother(key!, row, kept) ? undefined : key;
  }

  /** Whether the new item has a value, at least as telling as `weight`, that only another item had. */
  #wasAnother(key: string, row: Cell, weight: number): boolean {
    const item = own(this.after, key);
    return fieldsOf(item).some((field) => {
      const value = field.reduce(own, item);
      if (!isValue(value) || weightOf(field, value) < weight) return false;
      const [was, is] = this.#columnsOf(field);
      const counts = was.offset !== undefined && was.offset === is.offset;
      return !counts && is.holders.get(value) === key && (was.holders.get(value) ?? row.key) !== row.key;
    });
  }

  #columnsOf(field: Keys): [was: Column, is: Column] {
    const name = toPointer(field);
    if (!this.#columns.has(name)) {
      this.#columns.set(name, [columnOf(this.before, field, this.list), columnOf(this.after, field)]);
    }
    return this.#columns.get(name)!;
  }
}
