import type { ExtendedProps } from '../../../src/catalog/extended/components.js';
import { fieldReader, fieldWarning } from '../../../src/catalog/extended/rows.js';
import type { Items } from '../../../src/catalog/items.js';
import { NO_NUMBER } from '../../../src/catalog/types.js';
import { quote } from '../../../src/shared/fault.js';
import { isBlank, toNumber } from '../../../src/values/coerce.js';
import type { Binding } from '../../base/element.js';
import { numberWriter, type Style } from '../common/formats.js';
import { readNames, readScaled, type XValues } from './x-values.js';

type Props = ExtendedProps<'Chart'>;

export interface Series {
  readonly label: string;
  /** Each point's value, or `NaN` where it has none. */
  readonly values: Float64Array;
  /** Where each point's mark starts and ends. Unless it is stacked, it starts at zero and ends at its value. */
  readonly bases: Float64Array | undefined;
  readonly ends: Float64Array;
}

/** A chart's rows as *points*, which are numbered in the order of the x axis. It shares nothing with the data model. */
export interface ChartData {
  readonly type: Props['type'];
  readonly style: Style;
  readonly x: XValues;
  /** Each point's index among the rows, and its place on the x axis. */
  readonly rows: readonly number[];
  readonly places: Float64Array;
  readonly series: readonly Series[];
  /** The least and the greatest end of any mark. Absent if there is no value at all. */
  readonly extent: readonly [number, number] | undefined;
  /** Every value is a whole number. */
  readonly isWhole: boolean;
  write(value: number): string;
}

/** More bars than this are thin anyway. Fewer may leave this many times their own room empty on a time axis. */
const MANY_BARS = 100;
const MAX_SPREAD = 12;

/** Whether bars at these times would all show: none lacks a time, shares one, or is squeezed to a hair by a neighbour. */
function hasRoomForBars(times: Float64Array): boolean {
  const sorted = times.toSorted();
  const closest = sorted.reduce((least, time, i) => (i ? Math.min(least, time - sorted[i - 1]!) : least), Infinity);
  const spread = (sorted.at(-1)! - sorted[0]!) / closest / times.length;
  return closest > 0 && (times.length > MANY_BARS || spread <= MAX_SPREAD);
}

/** Bars and slices stand for things rather than for amounts of x, so only dates put bars on a scale. */
function readX({ type, x, data }: Props, locale: string | undefined): XValues {
  const values = data.values.map(fieldReader(x));
  const scaled = readScaled(values, locale);
  if (!scaled) return readNames(values, type === 'scatter');
  if (type !== 'bar' && type !== 'pie') return scaled;
  if (scaled.kind !== 'time') return readNames(values);
  if (type === 'bar' && hasRoomForBars(scaled.places)) return scaled;
  return readNames(Array.from(scaled.places, (place) => (Number.isNaN(place) ? '' : scaled.label(place))));
}

/** Positive values are stacked upwards from zero, and negative ones downwards. */
function stack(series: readonly Series[]): Series[] {
  const [above, below] = [0, 0].map(() => new Float64Array(series[0]!.values.length)) as [Float64Array, Float64Array];
  return series.map(({ label, values }) => {
    const bases = values.map((value, point) => (value < 0 ? below : above)[point]!);
    const ends = values.map((value, point) =>
      Number.isNaN(value) ? NaN : ((value < 0 ? below : above)[point]! += value),
    );
    return { label, values, bases, ends };
  });
}

function survey(series: readonly Series[]): Pick<ChartData, 'extent' | 'isWhole'> {
  let least = Infinity;
  let greatest = -Infinity;
  let isWhole = true;
  for (const { ends } of series) {
    for (let point = 0; point < ends.length; point++) {
      const end = ends[point]!;
      if (end < least) least = end;
      if (end > greatest) greatest = end;
      if (end > Math.floor(end)) isWhole = false;
    }
  }
  return { extent: least <= greatest ? [least, greatest] : undefined, isWhole };
}

/** The rows that have a place on the axis, in its order. Most data comes that way. */
function pointsOf(places: Float64Array): Pick<ChartData, 'rows' | 'places'> {
  const rows: number[] = [];
  let isInOrder = true;
  for (let row = 0; row < places.length; row++) {
    if (!Number.isNaN(places[row])) rows.push(row);
    if (row && !(places[row - 1]! <= places[row]!)) isInOrder = false;
  }
  if (isInOrder) return { rows, places };
  rows.sort((a, b) => places[a]! - places[b]!);
  return { rows, places: new Float64Array(rows.map((row) => places[row]!)) };
}

/** A value that cannot be read is a gap, and the first is reported. */
function readValues(data: Items, rows: readonly number[], key: string, warn: (message: string) => void): Float64Array {
  const read = fieldReader(key);
  const items = data.values;
  const values = new Float64Array(rows.length);
  let wrong: number | undefined;
  for (let point = 0; point < rows.length; point++) {
    const value = read(items[rows[point]!]);
    const number = typeof value === 'number' ? value : isBlank(value) ? NaN : toNumber(value);
    if (number === undefined) wrong ??= rows[point];
    values[point] = number ?? NaN;
  }
  if (wrong !== undefined) warn(fieldWarning(data, wrong, key, read(items[wrong]), NO_NUMBER));
  return values;
}

export function readData(binding: Binding<Props>): ChartData {
  const { props, locale } = binding;
  const { data, format, currency } = props;
  const warn = (message: string) => binding.report(message, 'warning');
  const x = readX(props, locale);
  const { rows, places } = pointsOf(x.places);
  const named = props.series.map((entry) => (typeof entry === 'string' ? { key: entry, label: entry } : entry));
  let series = named.map(({ key, label }): Series => {
    const values = readValues(data, rows, key, warn);
    return { label: label || key, values, bases: undefined, ends: values };
  });

  if (rows.length < data.values.length)
    warn(`A row without ${quote(props.x)} has no place on the axis, and is left out.`);
  for (const key of [props.x, ...named.map(({ key }) => key)]) {
    const read = fieldReader(key);
    if (rows.length && data.values.every((row) => read(row) === undefined)) warn(`No row has ${quote(key)}.`);
  }
  let { type } = props;
  if (type === 'pie' && (series.length > 1 || series[0]!.values.some((value) => value < 0))) {
    warn('A pie cannot show several series or a negative value, so bars are drawn.');
    type = 'bar';
  }
  if (props.stacked && type !== 'pie' && type !== 'scatter') series = stack(series);

  const style = { format: format ?? (currency ? 'currency' : undefined), currency } satisfies Style;
  const { extent, isWhole } = survey(series);
  const write = numberWriter(style, locale, isWhole ? { minimumFractionDigits: 0 } : undefined);
  return { type, style, x, rows, places, series, extent, isWhole, write };
}
