/** Splits points into the runs that lie in one stretch of `width`. Gives each run's first point, and then the count. */
export function runsOf(xs: Float64Array, width: number): number[] {
  const starts: number[] = [];
  let stretch = NaN;
  for (let point = 0; point < xs.length; point++) {
    const own = Math.floor(xs[point]! / width);
    if (own !== stretch) starts.push(point);
    stretch = own;
  }
  starts.push(xs.length);
  return starts;
}

/** Of the points from `start` up to `end`: the lowest, the highest and the first without a value. Each may be -1. */
export function extremesOf(values: Float64Array, start: number, end: number) {
  let lowest = -1;
  let highest = -1;
  let missing = -1;
  for (let point = start; point < end; point++) {
    const value = values[point]!;
    if (Number.isNaN(value)) {
      if (missing < 0) missing = point;
      continue;
    }
    if (lowest < 0 || value < values[lowest]!) lowest = point;
    if (highest < 0 || value > values[highest]!) highest = point;
  }
  return { lowest, highest, missing };
}

/** A run of no more points than this has none to spare. */
const FEW = 4;

/**
 * The points that draw the same picture as all of them, if a run is one pixel wide: of each run the first and the last,
 * and for each series its peak, its trough and the start of a gap.
 */
export function thin(runs: readonly number[], series: readonly Float64Array[]): number[] {
  const kept: number[] = [];
  for (let run = 1; run < runs.length; run++) {
    const start = runs[run - 1]!;
    const end = runs[run]!;
    if (end - start <= FEW) {
      for (let point = start; point < end; point++) kept.push(point);
      continue;
    }
    const telling = series.flatMap((values) => Object.values(extremesOf(values, start, end)));
    kept.push(start);
    for (const point of [...telling.sort((a, b) => a - b), end - 1]) if (point > kept.at(-1)!) kept.push(point);
  }
  return kept;
}
