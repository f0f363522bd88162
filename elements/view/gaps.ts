import type { Mount } from './mount.js';

/** The margins that stand for the rows which a long list leaves out. */
export class Gaps {
  horizontal = false;
  /** What is added to the first gap until the scrolling ends. */
  slack = 0;
  readonly #margins = new Map<Mount, number>();

  before(row: Mount): number {
    return this.#margins.get(row) ?? 0;
  }

  set(row: Mount, margin: number): void {
    if (margin === this.#margins.get(row)) return;
    row.element.style[this.horizontal ? 'marginInlineStart' : 'marginBlockStart'] = margin ? `${margin}px` : '';
    this.#margins.set(row, margin);
  }

  /** Takes back a shift of `row` by changing the first gap among `rows`, if that lies before it and has the room. */
  absorb(rows: readonly Mount[], row: Mount, drift: number): boolean {
    const first = rows.find((other) => this.before(other));
    if (!first || first.position > row.position || this.before(first) <= drift) return false;
    this.slack -= drift;
    this.set(first, this.before(first) - drift);
    return true;
  }

  /** Makes ordinary elements of all rows but the `kept` ones. */
  release(kept?: ReadonlySet<Mount>): void {
    for (const row of this.#margins.keys()) {
      if (kept?.has(row)) continue;
      const { element } = row;
      this.#margins.delete(row);
      element.style.marginBlockStart = element.style.marginInlineStart = '';
      for (const name of ['aria-posinset', 'aria-setsize']) element.removeAttribute(name);
    }
  }
}
