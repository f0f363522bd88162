import { nice, ticks } from 'd3-array';
import { svg } from 'lit';
import { numberWriter } from '../common/formats.js';
import type { ChartData } from './data.js';
import { type Frame, round } from './plot.js';

/** The room for one tick, in lines of text. */
const TICK_ROOM = 3.5;
/** From here on, ticks are written as in `12K`. */
const LARGE = 10_000;

export interface YAxis {
  /** The room that its labels need. */
  readonly width: number;
  /** Draws it between two heights, and gives its scale. */
  place(top: number, bottom: number): { y(value: number): number; marks: unknown };
}

/** The size of a bar or an area is its value, so their axis has zero on it. That of a line fits the values. */
function domainOf({ type, extent }: ChartData): [number, number] {
  const [least, greatest] = extent!;
  if (least < greatest && (type === 'line' || type === 'scatter')) return [least, greatest];
  return least || greatest ? [Math.min(0, least), Math.max(0, greatest)] : [0, 1];
}

export function yAxisFor(data: ChartData, frame: Frame): YAxis {
  const { isWhole, style } = data;
  const domain = domainOf(data);
  let count = Math.max(2, Math.round(frame.height / frame.fontSize / TICK_ROOM) - 1);
  // Things that are counted get no ticks between whole numbers.
  if (domain[1] - domain[0] < count && style.format !== 'percent' && isWhole) count = domain[1] - domain[0];
  const [low, high] = nice(...domain, count);
  const values = ticks(low, high, count);

  const step = (values[1] ?? high) - (values[0] ?? low);
  const size = Math.max(-low, high);
  const decimals = Math.min(
    20,
    Math.max(0, Math.ceil(-Math.log10(style.format === 'percent' ? step * 100 : step) - 1e-9)),
  );
  const fixed = style.format === 'currency' && decimals ? Math.max(2, decimals) : decimals;
  const write = numberWriter(
    style,
    frame.locale,
    size >= LARGE && size / step < 1000
      ? { notation: size < 1e15 ? 'compact' : 'scientific', maximumSignificantDigits: 4 }
      : { minimumFractionDigits: fixed, maximumFractionDigits: fixed },
  );
  const labels = values.map((value) => write(value || 0));
  const width = Math.ceil(Math.max(0, ...labels.map(frame.widthOf)) + frame.fontSize * 0.75);

  return {
    width,
    place(top, bottom) {
      const y = (value: number) => bottom + ((value - low) / (high - low)) * (top - bottom);
      const marks = values.map((value, i) => {
        const at = round(y(value));
        return svg`<line class=${value ? 'rule' : 'rule zero'} x1=${width} x2=${frame.width} y1=${at} y2=${at}></line><text x=${
          width - frame.fontSize * 0.6
        } y=${at} dy=".35em" text-anchor="end">${labels[i]}</text>`;
      });
      return { y, marks };
    },
  };
}
