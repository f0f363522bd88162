import { own } from '../shared/json.js';
import type { Keys } from '../shared/pointer.js';
import { type Cell, wakeChanged } from './cell.js';
import type { DataModel } from './data-model.js';
import { decide, type WriteOptions } from './edits.js';
import { ID_FIELDS, idOf, matcher } from './identity.js';

/**
 * Follows one write by the agent through the cells under it. The write has gone in whole. Each row then moves to where
 * its item is now (`identity.ts`), and each edit is either dropped or kept for typing again (`edits.ts`).
 */
export class Rewrite {
  /** The edits to type again, with their values. */
  readonly kept: [cell: Cell, value: unknown][] = [];

  constructor(
    readonly model: DataModel,
    readonly options: WriteOptions,
  ) {}

  /** `after` has replaced `before` at `keys`. */
  follow(keys: Keys, before: unknown, after: unknown): void {
    const { model } = this;
    const exact = !this.options.repeated;
    const last = keys.at(-1);
    if (last === undefined) return this.#carry(model.root, before, after, exact);
    const above = keys.slice(0, -1);
    // A write into an edited value, such as one of several choices, makes all of it the agent's.
    for (const parent of model.descend(above, (cell) => (cell.edit = undefined))) {
      const kid = parent.kids?.get(last);
      const isId = ID_FIELDS.includes(last) || last === parent.parent?.idField;
      const changesId = isId && before !== undefined && before !== after && kid?.edit?.base !== after;
      if (changesId && parent.templated) drop(parent);
      if (kid) this.#carry(kid, before, after, exact);
      if (parent.rows) this.#replaceItem(parent, model.peek(above), last, before, exact);
    }
  }

  /** `before` has become `after` at `cell`, by a write to its `exact` path or to an ancestor. */
  #carry(cell: Cell, before: unknown, after: unknown, exact = false): void {
    if (cell.secret) this.model.secrets.written(cell.secret, after);
    const kept = cell.edit && decide(cell.edit, before, after, { ...this.options, keys: cell.keys, exact });
    if (kept) {
      this.kept.push([cell, kept.value]);
      return;
    }
    cell.edit = undefined;
    cell.displaced = undefined;
    if (cell.rows?.size) this.#rematch(cell, before, after);
    for (const [key, kid] of cell.kids ?? []) this.#carry(kid, own(before, key), own(after, key));
    cell.prune();
  }

  #rematch(list: Cell, before: unknown, after: unknown): void {
    const match = matcher(list, before, after);
    const moves = [...list.rows!.values()].map((row) => ({ row, item: own(before, row.key), to: match(row) }));
    list.rows = new Map();
    // Where two rows claim one item, the one that holds the person's input gets it.
    moves.sort((a, b) => Number(!a.row.memory) - Number(!b.row.memory));
    for (const { row, to } of moves) {
      row.gone = true;
      if (!to || list.rows.has(to.key)) continue;
      if (!to.sure) row.epoch++;
      move(list, row, to.key);
    }
    for (const { row, item } of moves) if (!row.gone) this.#carry(row, item, own(after, row.key));
  }

  /** Follows a write to the one entry `key` of a list, whose `items` now hold the new value. */
  #replaceItem(list: Cell, items: unknown, key: string, before: unknown, exact: boolean): void {
    const after = own(items, key);
    const row = list.rows?.get(key);
    if (row && isSameItem(list, row, items, before)) return this.#carry(row, before, after, exact);
    if (row) drop(row);
    // An agent that shifts a list entry by entry may have put the item elsewhere already, or be about to.
    const leaving = row && idOf(before, row);
    if (leaving) {
      const moved = Object.keys(items as object).find((other) => idOf(own(items, other)) === leaving);
      if (moved === undefined) (list.displaced ??= new Map()).set(leaving, [row, before]);
      else if (!list.rows?.has(moved)) this.#revive(list, row, moved, before, own(items, moved));
    }
    const arriving = list.displaced && idOf(after);
    const returning = arriving && list.displaced?.get(arriving);
    if (!returning) return;
    list.displaced?.delete(arriving);
    this.#revive(list, returning[0], key, returning[1], after);
  }

  #revive(list: Cell, row: Cell, key: string, before: unknown, after: unknown): void {
    move(list, row, key);
    this.#carry(row, before, after);
    wakeChanged(row, after);
  }
}

/** Only a row that holds input and has no id is worth a look at the whole list, to see which of its values are unique. */
function isSameItem(list: Cell, row: Cell, items: unknown, before: unknown): boolean {
  const { key } = row;
  const after = own(items, key);
  if (after === undefined) return false;
  const context = (row.edited || row.memory) && !idOf(before, row) ? (items as object) : {};
  return matcher(list, { ...context, [key]: before }, { ...context, [key]: after })(row)?.key === key;
}

function drop(row: Cell): void {
  row.parent?.rows?.delete(row.key);
  row.gone = true;
  row.parent?.wake('entries');
}

function move(list: Cell, row: Cell, key: string): void {
  if (row.key !== key) row.wake('place');
  row.key = key;
  row.gone = false;
  (list.rows ??= new Map()).set(key, row);
}
