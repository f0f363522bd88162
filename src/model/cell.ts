import { Signal } from '@lit-labs/signals';
import { equal, own } from '../shared/json.js';
import type { Edit } from './edits.js';
import type { Secret } from './secrets.js';

/** What a reader can depend on: the value, which entries a list has, or where a row is. */
type Aspect = 'value' | 'entries' | 'place';

const never = () => false;
let cells = 0;

/**
 * A place in the data model that something watches, shows or has edited. Cells exist only for such places, so a
 * long list costs nothing beyond its visible rows. `kids` stay at their key; `rows` follow their item.
 */
export class Cell {
  readonly id = ++cells;
  kids: Map<string, Cell> | undefined;
  rows: Map<string, Cell> | undefined;
  /** Rows that a write displaced, by their item's identity, in case the next write puts the item back. */
  displaced: Map<string, [row: Cell, item: unknown]> | undefined;
  edit: Edit | undefined;
  secret: Secret | undefined;
  /** There may be an edit here or below. */
  edited = false;
  /** UI state of the components in this row. */
  memory: Map<string, unknown> | undefined;
  /** The value that readers last saw. */
  seen: unknown;
  /** How many scopes use this row. */
  holds = 0;
  /** A template has shown this row, so it stands for an item rather than for a position. */
  templated = false;
  /** For a list, the field that a component says its items are named by. */
  idField: string | undefined;
  /** Changes when it can no longer be told whether this row is still the same item. */
  epoch = 0;
  /** The row's item has left the list. */
  gone = false;
  readonly #signals: Partial<Record<Aspect, Signal.State<0>>> = {
    value: undefined,
    entries: undefined,
    place: undefined,
  };

  constructor(
    readonly parent?: Cell,
    public key = '',
  ) {}

  get attached(): boolean {
    return !this.gone && (this.parent?.attached ?? true);
  }

  get keys(): string[] {
    return this.parent ? [...this.parent.keys, this.key] : [];
  }

  kid(key: string): Cell {
    return this.#child((this.kids ??= new Map()), key);
  }

  row(key: string): Cell {
    return this.#child((this.rows ??= new Map()), key);
  }

  /** The cell that holds any edit at `key`. */
  find(key: string): Cell | undefined {
    return this.rows?.get(key) ?? this.kids?.get(key);
  }

  /** Makes the running computation depend on this cell. */
  watch(aspect: Aspect): void {
    (this.#signals[aspect] ??= new Signal.State(0, {
      equals: never,
      [Signal.subtle.unwatched]: () => {
        this.#signals[aspect] = undefined;
        this.prune();
      },
    })).get();
  }

  isWatched(aspect: Aspect): boolean {
    return !!this.#signals[aspect];
  }

  wake(aspect: Aspect): void {
    this.#signals[aspect]?.set(0);
  }

  /** Removes this cell, and then its ancestors, if nothing needs it any more. */
  prune(): void {
    const { parent, key } = this;
    const { value, entries, place } = this.#signals;
    if (!parent || value || entries || place || this.holds || this.edit || this.secret || this.memory) return;
    if (this.kids?.size || this.rows?.size) return;
    for (const siblings of [parent.kids, parent.rows]) if (siblings?.get(key) === this) siblings.delete(key);
    parent.prune();
  }

  #child(children: Map<string, Cell>, key: string): Cell {
    let child = children.get(key);
    if (!child) {
      child = new Cell(this, key);
      children.set(key, child);
    }
    return child;
  }
}

/** Wakes the readers at and under `cell` whose value differs from the one that they saw. */
export function wakeChanged(cell: Cell, value: unknown): void {
  if (cell.isWatched('value')) {
    if (!equal(cell.seen, value)) cell.wake('value');
    cell.seen = value;
  }
  cell.wake('entries');
  if (cell.kids) for (const [key, kid] of cell.kids) wakeChanged(kid, own(value, key));
  if (cell.rows) for (const [key, row] of cell.rows) wakeChanged(row, own(value, key));
}
