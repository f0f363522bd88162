/**
 * What the agent's write does to the person's edits. The model always holds what is on screen, and an edited cell keeps
 * the agent's value as its `base`. A write goes in whole; then rows follow their items, and each edit that the agent has
 * not received, and whose base the write only repeats, is typed again.
 */
import { clone, equal, type JsonObject, own, put } from '../shared/json.js';
import { type Cell, wakeChanged } from './cell.js';
import type { DataModel } from './data-model.js';
import { ID_FIELDS, idOf, matcher } from './identity.js';

/** What one write by the agent means for the cells under it: which rows move, and which edits stay. */
class Rewrite {
  /** The edits to type again, with their values. */
  readonly kept: [cell: Cell, value: unknown][] = [];

  /** Edits up to the time `released` have reached the agent, and have no claim to stay. */
  constructor(readonly released: number) {}

  /** Follows `before` becoming `after` at `cell`. A write to the `exact` path of an edit always wins. */
  carry(cell: Cell, before: unknown, after: unknown, exact = false): void {
    const { edit } = cell;
    if (edit) {
      if (!exact && edit.time > this.released && equal(after, edit.base)) return void this.kept.push([cell, before]);
      // A password stays a secret when the agent echoes it.
      cell.edit = edit.secret && equal(after, before) ? { ...edit, time: 0 } : undefined;
    }
    cell.displaced = undefined;
    if (cell.rows?.size) this.#rematch(cell, before, after);
    for (const [key, kid] of cell.kids ?? []) this.carry(kid, own(before, key), own(after, key));
    cell.prune();
  }

  /** Follows a write to the one entry `key` of a list, whose `items` now hold the new value. */
  replaceItem(list: Cell, items: unknown, key: string, before: unknown, exact: boolean): void {
    const after = own(items, key);
    const row = list.rows?.get(key);
    if (row) {
      if (after !== undefined && matcher(list, { [key]: before }, { [key]: after })(row)) {
        return this.carry(row, before, after, exact);
      }
      this.drop(row);
      const id = idOf(before, row);
      if (id) {
        // An agent that shifts a list entry by entry may have put the item elsewhere already, or be about to.
        const moved = Object.keys(items as object).find((other) => idOf(own(items, other)) === id);
        if (moved === undefined) (list.displaced ??= new Map()).set(id, [row, before]);
        else if (!list.rows?.has(moved)) this.#revive(list, row, moved, before, own(items, moved));
      }
    }
    const id = list.displaced && idOf(after);
    const returning = id && list.displaced?.get(id);
    if (!returning) return;
    list.displaced?.delete(id);
    this.#revive(list, returning[0], key, returning[1], after);
  }

  drop(row: Cell): void {
    row.parent?.rows?.delete(row.key);
    row.gone = true;
    row.parent?.wake('entries');
  }

  #revive(list: Cell, row: Cell, key: string, before: unknown, after: unknown): void {
    this.#move(list, row, key);
    this.carry(row, before, after);
    wakeChanged(row, after);
  }

  #move(list: Cell, row: Cell, key: string): void {
    if (row.key !== key) row.wake('place');
    row.key = key;
    row.gone = false;
    (list.rows ??= new Map()).set(key, row);
  }

  #rematch(list: Cell, before: unknown, after: unknown): void {
    const match = matcher(list, before, after);
    const moves = [...list.rows!.values()].map((row) => ({ row, item: own(before, row.key), to: match(row) }));
    list.rows = new Map();
    // Where two rows claim one item, the one that holds the person's input gets it.
    moves.sort((a, b) => +!a.row.memory - +!b.row.memory);
    for (const { row, to } of moves) {
      row.gone = true;
      if (!to || list.rows.has(to.key)) continue;
      if (!to.sure) row.epoch++;
      this.#move(list, row, to.key);
    }
    for (const { row, item } of moves) if (!row.gone) this.carry(row, item, own(after, row.key));
  }
}

/** Follows the agent's write of `value` over `before`, and returns the edits to type again. */
export function follow(
  model: DataModel,
  keys: readonly string[],
  before: unknown,
  value: unknown,
  exact: boolean,
): Rewrite['kept'] {
  const rewrite = new Rewrite(model.released);
  const last = keys.at(-1);
  if (last === undefined) rewrite.carry(model.root, before, value, exact);
  else {
    const above = keys.slice(0, -1);
    const items = model.peek(above);
    for (const parent of model.descend(above, (cell) => cell.edit && !cell.edit.secret && (cell.edit = undefined))) {
      const kid = parent.kids?.get(last);
      const renames = ID_FIELDS.includes(last) && before !== undefined && before !== value && kid?.edit?.base !== value;
      if (renames && parent.templated) rewrite.drop(parent);
      if (kid) rewrite.carry(kid, before, value, exact);
      if (parent.rows) rewrite.replaceItem(parent, items, last, before, exact);
    }
  }
  return rewrite.kept;
}

/** Puts each secret in `value`, a copy of the data at `cell`, back to the agent's value. */
export function hideSecrets(cell: Cell, value: unknown): unknown {
  if (cell.edit?.secret) return clone(cell.edit.base);
  for (const [key, child] of [...(cell.kids ?? []), ...(cell.rows ?? [])]) {
    if (child.edited && own(value, key) !== undefined)
      put(value as JsonObject, key, hideSecrets(child, own(value, key)));
  }
  return value;
}
