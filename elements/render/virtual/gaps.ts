import type { Row } from '../../base/lists.js';

/** The margins that stand for the rows which a long list leaves out. */
export class Gaps {
  horizontal = false;
  /** What is added to the first gap until the scrolling ends. */
  slack = 0;
  readonly #margins = new Map<Row, number>();

  before(row: Row): number {
    return this.#margins.get(row) ?? 0;
  }

  set(row: Row, margin: number): void {
    if (margin === this.#margins.get(row)) return;
    if (row.space) row.space(margin);
    else row.element.style[this.horizontal ? 'marginInlineStart' : 'marginBlockStart'] = margin ? `${margin}px` : '';
    this.#margins.set(row, margin);
  }

  /** Takes back a shift of `row` by changing the first gap among `rows`, if that lies before it and has the room. */
  absorb(rows: readonly Row[], row: Row, drift: number): boolean {
    const first = rows.find((other) => this.before(other));
    if (!first || first.position > row.position || this.before(first) <= drift) return false;
    this.slack -= drift;
    this.set(first, this.before(first) - drift);
    return true;
  }

  /** Makes ordinary elements of all rows but the `kept` ones. */
  release(kept?: ReadonlySet<Row>): void {
    for (const row of this.#margins.keys()) {
      if (kept?.has(row)) continue;
      const { element } = row;
      this.#margins.delete(row);
      row.space?.(0);
      element.style.marginBlockStart = element.style.marginInlineStart = '';
      for (const name of ['aria-posinset', 'aria-setsize']) element.removeAttribute(name);
    }
  }
}

/** More rows than any list has. */
const CAPACITY = 2 ** 27;

/** How much room each row of a long list takes: measured where it has been seen, and estimated elsewhere. */
export class RowSizes {
  estimate = 0;
  readonly #measured = new Map<number, number>();
  /** A sparse Fenwick tree of the measured rows: their total size, and their number. */
  readonly #tree = new Map<number, [size: number, rows: number]>();

  set(position: number, size: number): void {
    const old = this.#measured.get(position);
    if (old !== undefined && Math.abs(old - size) < 0.01) return;
    this.#measured.set(position, size);
    for (let node = position + 1; node <= CAPACITY; node += node & -node) {
      const [total, rows] = this.#tree.get(node) ?? [0, 0];
      this.#tree.set(node, [total + size - (old ?? 0), old === undefined ? rows + 1 : rows]);
    }
  }

  /** Where a row starts. */
  offset(position: number): number {
    let offset = position * this.estimate;
    for (let node = position; node > 0; node -= node & -node) {
      const sum = this.#tree.get(node);
      if (sum) offset += sum[0] - sum[1] * this.estimate;
    }
    return offset;
  }

  /** The row at an offset, or the nearest of `count` rows. */
  positionAt(offset: number, count: number): number {
    let low = 0;
    let high = count - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.offset(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
