/** What a component that draws a list itself, such as a table, gets from its binding. */
import type { Items } from '../../src/catalog/items.js';
import type { Slot } from '../../src/catalog/types.js';

/** One item of a `t.items()` prop with a scope, as a template's row has. It is the same object wherever its item moves. */
export interface Item {
  /** Where the item is in the prop's present value, or -1 if it has left. */
  indexIn(items: Items): number;
  /** The name of the slot that shows this item's copy of a `t.child({ each })`. */
  slot(child: Slot): string;
  /** Call it when a pointer or a key goes down on the item, so that `act` sends what was shown then. */
  press(): void;
  /** As the binding's `act`, in the item's scope. */
  act(action?: string, event?: Event): void;
}

export interface Row {
  readonly element: HTMLElement;
  /** Its place in the whole list. */
  readonly position: number;
  /**
   * Leaves this many pixels before it, for the rows that are left out. Only a row that a margin cannot move, such as a
   * `tr`, needs this. It then also tells screen readers its own position.
   */
  space?(size: number): void;
}

/** Rows, one under another, of which a long list has only those near the screen in the DOM. */
export interface RowList<R extends Row = Row> {
  readonly container: HTMLElement;
  readonly count: number;
  /** Makes the rows at these positions the children of `container`, and returns them. Scrolling calls it again. */
  draw(positions: readonly number[]): R[];
  /** Where a row that was drawn belongs now, or -1. The first row on screen stays in place by this. */
  locate(row: R): number;
  /** A position that stays in the DOM, and is scrolled into view when it changes. */
  readonly active?: number;
  /** The rows are in another order, so none keeps its place on screen. */
  readonly restart?: boolean;
}
