/** Bars, lines, areas and scattered points, between two axes. */
import { area, line } from 'd3-shape';
import { nothing, svg } from 'lit';
import type { ChartData, Series } from './data.js';
import { PathText } from './path-text.js';
import { classOf, type Frame, type Plot, round, shapeAt, shapes } from './plot.js';
import { extremesOf, runsOf, thin } from './thin.js';
import { xAxisFor } from './x-axis.js';
import { yAxisFor } from './y-axis.js';

/** Where points and values are, in pixels. */
interface Scales {
  readonly band: number;
  readonly xs: Float64Array;
  y(value: number): number;
}

/** The share of its band that a point's bars fill, and the widest that a bar gets, in pixels. */
const BAR_SHARE = 0.72;
const MAX_BAR = 56;
/** Points that are this many pixels apart each get a mark on their line. */
const MARKED = 24;
/** More scattered points than this are dots, of which those that would cover one another are drawn once. */
const CROWD = 1000;

/** Where bars would be thinner than a pixel, neighbours share one that reaches as far as the longest of them. */
function bars({ series }: ChartData, { xs, y, band }: Scales) {
  const groups = series[0]!.bases ? 1 : series.length;
  const isDense = band < groups;
  const width = isDense ? 1 : Math.min(MAX_BAR, Math.max(1, (band * BAR_SHARE) / groups));
  const gap = groups > 1 && width > 6 ? 2 : 0;
  const runs = isDense ? runsOf(xs, groups) : [...xs.keys(), xs.length];
  const layers = series.map(({ ends, bases }, look) => {
    const rects = runs.slice(0, -1).map((start, run) => {
      const { lowest, highest } = extremesOf(ends, start, runs[run + 1]!);
      if (lowest < 0) return nothing;
      const reach = [ends[lowest]!, ends[highest]!, (!isDense && bases?.[lowest]) || 0].map(y);
      const centre = isDense ? (Math.floor(xs[start]! / groups) + 0.5) * groups : xs[start]!;
      const left = centre + ((look % groups) - groups / 2) * width + gap / 2;
      const top = Math.min(...reach);
      // A value that is not zero never looks like it.
      const height = Math.max(...reach) - top && Math.max(1, Math.max(...reach) - top);
      return svg`<rect x=${round(left)} y=${round(top)} width=${round(width - gap)} height=${round(height)} />`;
    });
    return svg`<g class="${classOf(look)} bars ${bases && width > 6 ? 'parted' : ''}">${rects}</g>`;
  });
  return isDense ? layers.reverse() : layers;
}

const pen = new PathText();
/** A line or an area calls no more of a canvas than `PathText` has. */
const canvas = pen as unknown as CanvasRenderingContext2D;

/** The values that have a gap on both sides. They have no line, so they get a mark however crowded the chart is. */
function loners(values: Float64Array, points: readonly number[]): number[] {
  const lacks = (point: number) => Number.isNaN(values[point] ?? NaN);
  return values.includes(NaN) ? points.filter((point) => !lacks(point) && lacks(point - 1) && lacks(point + 1)) : [];
}

function lines({ series, type }: ChartData, { xs, y, band }: Scales) {
  const runs = runsOf(xs, 1);
  const x = (point: number) => xs[point]!;
  const allEnds = series.map(({ ends }) => ends);
  // The layers of a stack must meet, so they keep the same points.
  const shared = series[0]!.bases && thin(runs, allEnds);
  const layer = ({ ends, bases }: Series, look: number) => {
    const points = shared ?? thin(runs, [ends]);
    const has = (point: number) => !Number.isNaN(ends[point]);
    const top = (point: number) => y(ends[point]!);
    const floor = (point: number) => y(bases?.[point] ?? 0);
    line(x, top).defined(has).context(canvas)(points);
    const stroke = pen.take();
    if (type === 'area') area(x, floor, top).defined(has).context(canvas)(points);
    const fill = pen.take();
    const marked = band >= MARKED ? points.filter(has) : loners(ends, points);
    return [
      fill ? svg`<path class="${classOf(look)} area ${bases ? 'stacked' : ''}" d=${fill} />` : nothing,
      stroke ? svg`<path class="${classOf(look)} line ${band < 2 ? 'fine' : ''}" d=${stroke} />` : nothing,
      marked.length ? shapes(look, marked.map((point) => shapeAt(look, x(point), top(point))).join('')) : nothing,
    ];
  };
  // No fill may cover another series' line, and no line its marks.
  const layers = series.map(layer);
  return [0, 1, 2].map((part) => layers.map((parts) => parts[part]));
}

function scatter({ series }: ChartData, { xs, y }: Scales) {
  const isCrowd = xs.length > CROWD;
  return series.map(({ values }, look) => {
    const taken = new Set<number>();
    let path = '';
    for (const [point, value] of values.entries()) {
      if (Number.isNaN(value)) continue;
      const [left, top] = [xs[point]!, y(value)];
      const cell = (left >> 1) * 2 ** 16 + (top >> 1);
      if (!isCrowd) path += shapeAt(look, left, top);
      else if (!taken.has(cell)) path += `M${Math.round(left)} ${Math.round(top)}h0`;
      if (isCrowd) taken.add(cell);
    }
    return isCrowd ? svg`<path class="${classOf(look)} line dots" d=${path} />` : shapes(look, path);
  });
}

export function cartesian(data: ChartData, frame: Frame, noValue: string): Plot {
  const { type, places, series } = data;
  const yAxis = yAxisFor(data, frame);
  const xAxis = xAxisFor(data, frame, yAxis.width);
  const [top, bottom] = [frame.fontSize * 0.75, frame.height - xAxis.height];
  const { y, marks: grid } = yAxis.place(top, bottom);
  const xs = new Float64Array(places.length);
  for (let point = 0; point < xs.length; point++) xs[point] = xAxis.x(places[point]!);
  const { band } = xAxis;
  const draw = type === 'bar' ? bars : type === 'scatter' ? scatter : lines;

  return {
    marks: [grid, xAxis.marks(bottom), draw(data, { xs, y, band })],
    legend: series.map(({ label }, look) => ({ look, label })),
    stops: places.length,
    rowOf: (point) => data.rows[point],

    /** Along a line it is the nearest in x. Among several within a few pixels, the height decides, so a peak can be hit. */
    stopAt(left, height) {
      let [nearest, least] = [0, Infinity];
      for (let point = 0; point < places.length; point++) {
        const across = Math.abs(xs[point]! - left);
        let up = frame.height;
        for (const { ends } of series)
          up = Math.min(up, Math.abs(y(ends[point]!) - height) || (Number.isNaN(ends[point]) ? up : 0));
        const distance = type === 'scatter' ? Math.hypot(across, up) : Math.max(across, 2) + up / 1e4;
        if (distance < least) [nearest, least] = [point, distance];
      }
      return nearest;
    },

    highlight(point) {
      const at = round(xs[point]!);
      const heights = series.map(({ ends }) => y(ends[point]!));
      const width = type === 'bar' ? Math.max(1, band) : 1;
      const rings = heights.map((height, look) =>
        type === 'bar' || Number.isNaN(height)
          ? nothing
          : svg`<circle class="${classOf(look)} ring" cx=${at} cy=${round(height)} r="4.5" />`,
      );
      const guide = svg`<rect class=${width > 1 ? 'band' : 'guide'} x=${round(at - width / 2)} y=${top} width=${round(width)} height=${round(bottom - top)} />`;
      return {
        x: at,
        y: Math.min(bottom, ...heights.filter(Number.isFinite)),
        marks: [type === 'scatter' ? nothing : guide, rings],
        title: data.x.label(places[point]!),
        entries: series.map(({ label, values }, look) => {
          const value = values[point]!;
          return { look, label, value: Number.isNaN(value) ? noValue : data.write(value) };
        }),
      };
    },
  };
}
