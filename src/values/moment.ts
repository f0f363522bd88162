/** Reads dates and times. A value keeps its own offset throughout: the viewer's zone never shifts it. */
import { toAscii } from './digits.js';
import { isDate } from './formats.js';

/** A date, a time or both, in the parts of ISO 8601. */
export interface Moment {
  /** As in `2027-03-05`. */
  readonly date?: string;
  /** As in `13:15`. */
  readonly time?: string;
  /** As in `:09.25`. */
  readonly seconds?: string;
  /** `Z` or an offset, as it was written. */
  readonly zone?: string;
}

export const MINUTE = 60_000;
export const DAY = 1440 * MINUTE;

/** No date is longer, and the patterns below need not be tried on a long text. */
const MAX_LENGTH = 80;

const CLOCK =
  /(?:^|t|,? (?:at )?)(\d\d?)(?::([0-5]\d)(:[0-5]\d(?:\.\d+)?)?)? ?(?:([ap])\.?m\.?)? ?(utc|gmt)?(z|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?$/;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+/;
const IN_WORDS = /^(?:([a-z]{3,})\W+(\d\d?)|(\d\d?)\W+([a-z]{3,}))\W+(\d{4})$/;
const MONTHS = 'january february march april may june july august september october november december'.split(' ');

export const pad = (value: number | string, width: number): string => String(value).padStart(width, '0');

function yearMonthDay(text: string): (string | number | undefined)[] {
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return yearFirst.slice(1);
  const [, first, second, year] = YEAR_LAST.exec(text) ?? [];
  if (first && second) {
    // Only a number over 12 tells the day from the month.
    if (+first > 12 || +first === +second) return [year, second, first];
    return +second > 12 ? [year, first, second] : [];
  }
  const words = IN_WORDS.exec(text.replace(WEEKDAY, '').replace(/(?<=\d)(?:st|nd|rd|th)/, ''));
  if (!words) return [];
  return [words[5], MONTHS.findIndex((name) => name.startsWith(words[1] ?? words[4]!)) + 1, words[2] ?? words[3]];
}

function readDate(text: string): string | undefined {
  const [year, month = 0, day = 0] = yearMonthDay(text.toLowerCase());
  const date = `${year}-${pad(month, 2)}-${pad(day, 2)}`;
  return isDate(date) ? date : undefined;
}

/** ISO 8601, or any other common spelling that can mean only one thing: `04/23/2031` does, and `03/04/2031` does not. */
export function readMoment(value: unknown): Moment | undefined {
  if (typeof value !== 'string' || value.length > MAX_LENGTH) return undefined;
  const text = toAscii(value);
  const clock = CLOCK.exec(text);
  const [, hours = '', minutes, seconds, half, utc, offset] = clock ?? [];
  const hasTime = clock && (minutes || half);
  const dateText = hasTime ? text.slice(0, clock.index) : text;
  const date = readDate(dateText);
  if (!hasTime) return date ? { date } : undefined;
  if ((dateText && !date) || (half && +hours > 12)) return undefined;

  const hour = half ? (+hours % 12) + (/p/i.test(half) ? 12 : 0) : +hours;
  const moment = { date, time: `${pad(hour, 2)}:${minutes ?? '00'}`, seconds, zone: offset ?? (utc && 'Z') };
  if (hour < 24) return moment;
  // The end of a day, `24:00`, is the start of the next.
  return date
    ? readMoment(
        wallClock(moment)
          .toJSON()
          ?.replace('Z', moment.zone ?? ''),
      )
    : undefined;
}

/** A `Date` whose UTC fields are those of the moment. */
export const wallClock = ({ date = '1970-01-01', time = '00:00', seconds = '' }: Moment): Date =>
  new Date(`${date}T${time}${seconds}Z`);

/** The minutes that a zone is ahead of UTC. */
export function offsetOf(zone = 'Z'): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  return (sign === '-' ? -1 : 1) * (+hours * 60 + +minutes);
}

/** The same instant as a clock in `zone` shows it. Without both offsets there is nothing to convert. */
export function inZone(moment: Moment, zone: string | undefined): Moment {
  if (!zone || !moment.zone) return moment;
  const shifted = new Date(+wallClock(moment) + (offsetOf(zone) - offsetOf(moment.zone)) * MINUTE);
  const { date, time } = readMoment(shifted.toJSON()) ?? {};
  return { date: moment.date && date, time, zone };
}

/** An offset as in `+05:30`. */
export function showOffset(offset: number): string {
  const minutes = Math.abs(offset);
  return `${offset < 0 ? '-' : '+'}${pad(Math.floor(minutes / 60), 2)}:${pad(minutes % 60, 2)}`;
}
