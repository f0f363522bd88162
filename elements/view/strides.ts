const CAPACITY = 2 ** 27;

/** How much room each row of a long list takes: measured where it has been seen, and estimated elsewhere. */
export class Strides {
  estimate = 0;
  readonly #measured = new Map<number, number>();
  /** A sparse Fenwick tree of the measured rows: their total size, and their number. */
  readonly #tree = new Map<number, [size: number, rows: number]>();

  set(position: number, stride: number): void {
    const old = this.#measured.get(position);
    if (old !== undefined && Math.abs(old - stride) < 0.01) return;
    this.#measured.set(position, stride);
    for (let node = position + 1; node <= CAPACITY; node += node & -node) {
      const [size, rows] = this.#tree.get(node) ?? [0, 0];
      this.#tree.set(node, [size + stride - (old ?? 0), rows + +(old === undefined)]);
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
    let [low, high] = [0, count - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.offset(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
