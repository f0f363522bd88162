import { nice, ticks } from 'd3-array';
import { utcTicks } from 'd3-time';
import { svg } from 'lit';
import { DAY } from '../../../src/values/moment.js';
import type { ChartData } from './data.js';
import { type Frame, round } from './plot.js';
import { dateFormat, unitOf } from './x-values.js';

export interface XAxis {
  /** The room that its labels need. */
  readonly height: number;
  /** The distance between the two closest points, which is the room for a point's bars. */
  readonly band: number;
  x(place: number): number;
  marks(top: number): unknown;
}

interface Tick {
  readonly x: number;
  /** Where its label is centred, if that needs a mark to say what it belongs to. */
  readonly centre?: number;
  readonly lines: readonly string[];
}

/** The least room between two labels, and a line's height, in ems. */
const SPACE = 0.75;
const LINE = 1.25;
/** A name under a bar may take this many lines. Failing that it slants, and is cut at this many ems. */
const MAX_LINES = 3;
const MAX_SLANTED = 8;

function shorten(text: string, room: number, { widthOf }: Frame): string {
  if (widthOf(text) <= room) return text;
  const letters = [...text.slice(0, 200)];
  while (letters.length > 1 && widthOf(`${letters.join('')}…`) > room)
    letters.length = Math.floor(letters.length * 0.92);
  return `${letters.join('').trimEnd()}…`;
}

/** `undefined` if it does not fit. */
function wrap(text: string, room: number, { widthOf }: Frame): string[] | undefined {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    if (lines.length && widthOf(`${lines.at(-1)} ${word}`) <= room) lines.push(`${lines.pop()} ${word}`);
    else if (lines.push(word) > MAX_LINES || widthOf(word) > room) return undefined;
  }
  return lines;
}

/** Labels for times. Each says as much as tells it from the one before. */
function timeLabels(times: readonly number[], isMonthly: boolean, locale: string | undefined): string[] {
  const unit = unitOf(times);
  const yearOf = (time: number | undefined) => new Date(time!).getUTCFullYear();
  const day = { month: 'short', day: 'numeric' } as const;
  const isLone = times.length < 2;
  return times.map((time, i) => {
    const isNewYear = yearOf(time) !== yearOf(times[i - 1]);
    const year = isNewYear ? 'numeric' : undefined;
    let options: Intl.DateTimeFormatOptions;
    if (unit === 'year' && !isLone) options = { year };
    else if (unit === 'year' || unit === 'month')
      options = isLone && !isMonthly ? { ...day, year } : { month: 'short', year };
    else if (unit === 'day') options = { ...day, year: yearOf(times[0]) === yearOf(times.at(-1)) ? undefined : year };
    else if (!(time % DAY)) options = day;
    else {
      const isNewDay = Math.floor(time / DAY) !== Math.floor(times[i - 1]! / DAY);
      options = {
        ...(isNewDay && day),
        hour: 'numeric',
        minute: '2-digit',
        second: unit === 'second' ? '2-digit' : undefined,
      };
    }
    return dateFormat(locale, options).format(time);
  });
}

/** The sets of places to label, from the most to the fewest. */
function* candidates({ x, places, type }: ChartData, [from, to]: [number, number], most: number): Iterable<number[]> {
  const every = (step: number) =>
    x.kind === 'name'
      ? Array.from({ length: Math.floor(to / step) + 1 }, (_, i) => i * step)
      : [...new Set(places)].filter((_, i) => i % step === 0);
  // Ticks on the points themselves read best, if the points are few and evenly spread.
  if (x.kind === 'name' || (type !== 'scatter' && places.length <= most * (x.kind === 'time' ? 4 : 1))) {
    const first = Math.ceil((x.kind === 'name' ? to + 1 : places.length) / most);
    for (let step = first; step <= (x.kind === 'name' ? to + 1 : 4); step = Math.ceil(step * 1.2)) yield every(step);
  }
  const isWhole = x.kind === 'number' && Number.isInteger(places[0]) && Number.isInteger(places.at(-1));
  for (let count = Math.ceil(most / 2); count > 0 && x.kind !== 'name'; count--) {
    let found = x.kind === 'time' ? utcTicks(new Date(from), new Date(to), count).map(Number) : ticks(from, to, count);
    if (isWhole && to - from > 1) found = found.filter(Number.isInteger);
    if (x.unit === 'day' || x.unit === 'month') found = found.filter((time) => !(time % DAY));
    if (found.length > 1) yield found;
    if (found.length > 3 && found.length < 7) yield found.filter((_, i) => i % 2 === 0);
  }
  yield [...new Set([places[0]!, places.at(-1)!])];
}

export function xAxisFor(data: ChartData, frame: Frame, left: number): XAxis {
  const { places, type, x: values } = data;
  const { fontSize, width, widthOf } = frame;
  let [from, to] = [places[0]!, places.at(-1)!];
  let closest = to - from || 1;
  for (let i = 1; i < places.length; i++) closest = Math.min(closest, places[i]! - places[i - 1]! || closest);
  if (type === 'scatter' && values.kind === 'number' && from < to) [from, to] = nice(from, to, 5);

  // A bar or a name needs half a band on either side. A line needs room for its last mark.
  const hasBands = type === 'bar' || from === to || (values.kind === 'name' && type === 'scatter');
  const margin = hasBands ? closest / 2 : 0;
  const inset = hasBands ? 0 : fontSize / 2;
  const scale = (width - left - 2 * inset) / (to - from + 2 * margin);
  const x = (place: number) => left + inset + (place - from + margin) * scale;
  const band = closest * scale;
  const axis = (lines: number, marks: XAxis['marks']) => ({ height: (lines * LINE + 0.7) * fontSize, band, x, marks });
  const upright = (all: readonly Tick[]) =>
    axis(Math.max(1, ...all.map(({ lines }) => lines.length)), (top) => {
      const marks = all.map((tick) => (tick.centre === undefined ? '' : `M${round(tick.x)} ${round(top)}v4`));
      const labels = all.flatMap((tick) =>
        tick.lines.map((line, i) => {
          const y = top + ((i + 1) * LINE + 0.4) * fontSize;
          return svg`<text x=${round(tick.centre ?? tick.x)} y=${round(y)} text-anchor="middle">${line}</text>`;
        }),
      );
      return [svg`<path class="rule zero" d=${marks.join('')} />`, labels];
    });

  // A bar without its name says nothing, so names wrap or slant before any is left out.
  if (values.kind === 'name' && hasBands && band >= fontSize * 1.5) {
    const names = Array.from({ length: to + 1 }, (_, place) => values.label(place));
    const wrapped = names.map((name) => wrap(name, band - fontSize / 2, frame));
    if (wrapped.every(Boolean)) return upright(wrapped.map((lines, place) => ({ x: x(place), lines: lines! })));
    const room = (place: number) => Math.min(MAX_SLANTED * fontSize, (x(place) - fontSize / 2) * Math.SQRT2);
    const short = names.map((name, place) => shorten(name, room(place), frame));
    const lines = Math.max(...short.map(widthOf)) / Math.SQRT2 / fontSize / LINE + 0.75;
    return axis(lines, (top) =>
      short.map(
        (name, place) =>
          svg`<text transform="translate(${round(x(place) + fontSize / 4)} ${round(top + fontSize)}) rotate(-45)" text-anchor="end">${name}</text>`,
      ),
    );
  }

  let fitting: Tick[] = [];
  for (const chosen of candidates(data, [from, to], Math.max(2, Math.floor((width - left) / fontSize / 2.5)))) {
    const labels =
      values.kind === 'time'
        ? timeLabels(chosen, values.unit === 'month', frame.locale)
        : chosen.map((place) => shorten(values.label(place), Math.max(width / 3, 6 * fontSize), frame));
    let end = -Infinity;
    fitting = [];
    for (const [i, label] of labels.entries()) {
      // A label at either end moves inwards rather than be cut off. Its ink may overhang by a pixel.
      const half = widthOf(label) / 2 + 1;
      const centre = Math.max(half, Math.min(x(chosen[i]!), width - half));
      if (centre - half < end + SPACE * fontSize) break;
      fitting.push({ x: x(chosen[i]!), centre, lines: [label] });
      end = centre + half;
    }
    if (fitting.length === chosen.length) break;
  }
  return upright(fitting);
}
