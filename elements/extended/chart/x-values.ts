/** Reads a chart's x values as times, as numbers or else as names. One kind must fit them all. */
import { instantOf } from '../../../src/catalog/extended/instant.js';
import { memo } from '../../../src/shared/collections.js';
import { isBlank } from '../../../src/values/coerce.js';
import { DAY, MINUTE, offsetOf, readMoment } from '../../../src/values/moment.js';
import { numberFormat, plainText } from '../common/formats.js';

export interface XValues {
  readonly kind: 'time' | 'number' | 'name';
  /** Each row's place on the axis, or `NaN` if it has none. A time is as a clock in the data's own zone shows it. */
  readonly places: Float64Array;
  /** For times, the finest unit that they name. */
  readonly unit?: TimeUnit;
  label(place: number): string;
}

export type TimeUnit = 'year' | 'month' | 'day' | 'minute' | 'second';

const dateFormats = memo((key) => new Intl.DateTimeFormat(...(JSON.parse(key) as [])));

export const dateFormat = (locale: string | undefined, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
  dateFormats(JSON.stringify([locale ?? [], { timeZone: 'UTC', calendar: 'gregory', ...options }]));

const FULL: Record<TimeUnit, Intl.DateTimeFormatOptions> = {
  year: { year: 'numeric' },
  month: { year: 'numeric', month: 'short' },
  day: { dateStyle: 'medium' },
  minute: { dateStyle: 'medium', timeStyle: 'short' },
  second: { dateStyle: 'medium', timeStyle: 'medium' },
};

/** The largest unit on whose starts all of these times fall. */
export function unitOf(times: Iterable<number>): TimeUnit {
  let unit: TimeUnit = 'year';
  for (const time of times) {
    if (time % MINUTE) return 'second';
    if (time % DAY) unit = 'minute';
    if (unit === 'minute' || unit === 'day' || Number.isNaN(time)) continue;
    const date = new Date(time);
    if (date.getUTCDate() > 1) unit = 'day';
    else if (date.getUTCMonth()) unit = 'month';
  }
  return unit;
}

/** ISO 8601 that the browser reads by itself, much faster. It would roll a day that a month lacks over into the next. */
const COMMON = /^\d{4}-\d\d(?:-(?:[01]\d|2[0-8])(T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?)?$/;
const YEAR_AND_MONTH = /^\d{4}-\d\d$/;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

function readTimes(values: readonly unknown[], locale: string | undefined): XValues | undefined {
  const places = new Float64Array(values.length).fill(NaN);
  /** That of the first value which has a zone. */
  let shift: number | undefined;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (isBlank(value)) continue;
    if (typeof value !== 'string') return undefined;
    const common = COMMON.exec(value);
    const moment = common ? undefined : readMoment(value);
    const zone = common?.[2] ?? moment?.zone;
    const time = common ? Date.parse(common[1] && !zone ? `${value}Z` : value) : moment?.date ? instantOf(moment) : NaN;
    if (Number.isNaN(time)) return undefined;
    places[i] = zone ? time + (shift ??= offsetOf(zone) * MINUTE) : time;
  }
  let unit = unitOf(places);
  if (unit === 'year' || unit === 'month')
    unit = values.some((value) => YEAR_AND_MONTH.test(`${value}`)) ? 'month' : 'day';
  const format = dateFormat(locale, FULL[unit]);
  return { kind: 'time', places, unit, label: (place) => format.format(place) };
}

function readNumbers(values: readonly unknown[], locale: string | undefined): XValues | undefined {
  const places = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (typeof value === 'number' || (typeof value === 'string' && NUMBER.test(value))) places[row] = +value;
    else if (isBlank(value)) places[row] = NaN;
    else return undefined;
  }
  // Four digits may be a year.
  const format = numberFormat(locale, { useGrouping: 'min2', maximumSignificantDigits: 15 });
  return { kind: 'number', places, label: (place) => format.format(place) };
}

/** Each row has a place of its own, unless rows of one name are to `share` it. */
export function readNames(values: readonly unknown[], share = false): XValues {
  const texts = values.map(plainText);
  const names = share ? [...new Set(texts)] : texts;
  const shared = share && new Map(names.map((name, place) => [name, place]));
  const places = new Float64Array(texts.map((text, i) => (shared ? shared.get(text)! : i)));
  return { kind: 'name', places, label: (place) => names[place] ?? '' };
}

/** `undefined` unless the values lie on a scale. */
export const readScaled = (values: readonly unknown[], locale: string | undefined): XValues | undefined =>
  values.every(isBlank) ? undefined : (readNumbers(values, locale) ?? readTimes(values, locale));
