import { svg } from 'lit';
import { numberWriter } from '../common/formats.js';
import type { ChartData } from './data.js';
import { classOf, type Frame, type Plot, round } from './plot.js';

interface Slice {
  readonly label: string;
  readonly value: number;
  /** Absent for the one that stands for all of the smallest. */
  readonly row?: number;
}

/** More slices than this cannot be told apart, so the smallest are put together. */
const MAX_SLICES = 12;
/** The hole, as a share of the radius, and how many pixels the chosen slice stands out. */
const HOLE = 0.58;
const LIFT = 5;

function slicesOf({ series, rows, places, x }: ChartData, other: string): Slice[] {
  const { values } = series[0]!;
  const sliceAt = (point: number) => ({ label: x.label(places[point]!), value: values[point]!, row: rows[point]! });
  const points = [...values.keys()];
  if (points.length <= MAX_SLICES) return points.map(sliceAt);
  points.sort((a, b) => (values[b] || 0) - (values[a] || 0));
  const rest = points.splice(MAX_SLICES - 1).reduce((sum, point) => sum + (values[point] || 0), 0);
  return [...points.map(sliceAt), { label: other, value: rest }];
}

/** A ring of slices, clockwise from the top. The legend has each one's value and share. */
export function pie(data: ChartData, { width, height, locale }: Frame, noValue: string, other: string): Plot {
  const slices = slicesOf(data, other);
  const total = slices.reduce((sum, { value }) => sum + (value || 0), 0);
  /** Where each slice starts, and where the last ends. */
  const angles = [0];
  for (const { value } of slices) angles.push(angles.at(-1)! + (value / total || 0) * 2 * Math.PI);
  const radius = Math.max(0, Math.min(width, height) / 2 - LIFT - 1);
  const pointAt = (angle: number, distance: number) =>
    [round(width / 2 + Math.sin(angle) * distance), round(height / 2 - Math.cos(angle) * distance)] as const;
  const middleOf = (look: number) => (angles[look]! + angles[look + 1]!) / 2;
  // Each edge is two arcs, since one cannot be a whole circle.
  const slice = (look: number, lift = 0) => {
    const [start, middle, end] = [angles[look]!, middleOf(look), angles[look + 1]!];
    const [outer, inner] = [radius + lift, radius * HOLE];
    const arcTo = (angle: number, r: number) => `A${r} ${r} 0 0 ${r === outer ? 1 : 0} ${pointAt(angle, r)}`;
    const outside = `M${pointAt(start, outer)}${arcTo(middle, outer)}${arcTo(end, outer)}`;
    const inside = `L${pointAt(end, inner)}${arcTo(middle, inner)}${arcTo(start, inner)}Z`;
    return svg`<path class="${classOf(look)} slice" d=${end > start ? outside + inside : ''} />`;
  };
  const percent = numberWriter({ format: 'percent', currency: undefined }, locale, {
    maximumFractionDigits: 0,
    maximumSignificantDigits: 1,
    roundingPriority: 'morePrecision',
  });
  const valueOf = ({ value }: Slice) => {
    if (Number.isNaN(value)) return noValue;
    return total && data.style.format !== 'percent'
      ? `${data.write(value)} (${percent(value / total)})`
      : data.write(value);
  };
  const none = svg`<circle class="hollow" cx=${width / 2} cy=${height / 2} r=${(radius * (1 + HOLE)) / 2} stroke-width=${radius * (1 - HOLE)} />`;

  return {
    marks: total ? slices.map((_, look) => slice(look)) : none,
    legend: slices.map((one, look) => ({ look, label: one.label, value: valueOf(one) })),
    stops: slices.length,
    rowOf: (stop) => slices[stop]!.row,
    stopAt(x, y) {
      const angle = Math.PI - Math.atan2(x - width / 2, y - height / 2);
      return Math.max(
        0,
        angles.findLastIndex((start, look) => start < angle && slices[look]?.value),
      );
    },
    highlight(look) {
      const [x, y] = pointAt(middleOf(look), (radius * (1 + HOLE)) / 2);
      const entries = [{ look, label: data.series[0]!.label, value: valueOf(slices[look]!) }];
      return { x, y, marks: slice(look, LIFT), title: slices[look]!.label, entries };
    },
  };
}
