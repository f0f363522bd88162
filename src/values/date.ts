/** Writes dates and times in a language. Every name and digit comes from Intl. */
import { memo } from '../shared/collections.js';
import { localDigits } from './digits.js';
import { DAY, MINUTE, type Moment, offsetOf, pad, readMoment, showOffset, wallClock } from './moment.js';
import { dayOfYear, weekOf } from './week.js';

type Options = Intl.DateTimeFormatOptions;

const formatters = memo((key) => {
  const [locale, options] = JSON.parse(key) as [string, Options];
  return new Intl.DateTimeFormat(locale || undefined, { timeZone: 'UTC', calendar: 'gregory', ...options });
});

const formatter = (locale: string, options: Options) => formatters(JSON.stringify([locale, options]));

/** The date and the time that a moment has, as a language writes them. */
export const showMoment = (moment: Moment, locale = ''): string =>
  formatter(locale, {
    ...(moment.date && { dateStyle: 'medium' }),
    ...(moment.time && { timeStyle: 'short' }),
  }).format(wallClock(moment));

/** What the fields of one pattern are written from. */
interface Source {
  readonly wall: Date;
  readonly zone: string | undefined;
  readonly locale: string;
  /** The pattern without its quoted text. */
  readonly letters: string;
}

/** Quoted text, or a run of one letter. */
const TOKEN = /'((?:[^']|'')*)'?|([a-zA-Z])\2*/g;
const JULIAN_DAY_OF_EPOCH = 2_440_588;
const ENGLISH_QUARTERS = ['1st', '2nd', '3rd', '4th'];

const widthOf = (count: number) => (count === 4 ? 'long' : count === 5 ? 'narrow' : 'short');

const part = ({ wall, locale }: Source, type: string, options: Options, date: Date | number = wall) =>
  formatter(locale, options)
    .formatToParts(date)
    .find((one) => one.type === type)?.value ?? '';

/** Many languages inflect a name that stands beside a day, as in `5 марта` for `март`. */
function nameOf(source: Source, type: 'month' | 'weekday', count: number, inflects: boolean): string {
  const alone = { [type]: widthOf(count) };
  const isBesideDay = inflects && /d/i.test(source.letters);
  const inflected = isBesideDay ? part(source, type, { day: 'numeric', month: 'long', ...alone }) : '';
  // Where Intl writes such a date in figures, it has no inflected name to give.
  return /\p{L}/u.test(inflected) ? inflected : formatter(source.locale, alone).format(source.wall);
}

/** An offset as in `GMT+5:30`, or `GMT+05:30` if `isLong`. */
function offsetName(source: Source, isLong: boolean): string {
  const offset = offsetOf(source.zone);
  const [hours = '', minutes = ''] = showOffset(offset).slice(1).split(':');
  // Not every engine takes an offset for a zone, so Intl writes one of the same sign. These ids have theirs reversed.
  const timeZone = offset ? `Etc/GMT${offset < 0 ? '+' : '-'}1` : 'UTC';
  const sample = part(source, 'timeZoneName', {
    timeZone,
    timeZoneName: offset || isLong ? 'longOffset' : 'shortOffset',
  });
  return sample.replace(/\p{Nd}{2}(\P{Nd}?)\p{Nd}{2}/u, (_, colon: string) =>
    localDigits((isLong ? hours : +hours) + (isLong || +minutes ? colon + minutes : ''), source.locale),
  );
}

/** An offset as in ISO 8601, with the width that `x` has at this count. */
function isoOffset({ zone }: Source, count: number): string {
  const text = showOffset(offsetOf(zone));
  if (count === 3 || count === 5) return text;
  return text.replace(count === 1 ? /:(?:00)?/ : ':', '');
}

/** One field of a pattern, as the symbol table of TR35 defines it. A number is still to be padded. */
function field(source: Source, letter: string, count: number): string | number {
  const { wall, zone, locale, letters } = source;
  const hour = wall.getUTCHours();
  const sinceMidnight = +wall - Math.floor(+wall / DAY) * DAY;
  const year = (value: number) => (count === 2 ? value % 100 : value);
  switch (letter) {
    case 'G':
      return part(source, 'era', { era: widthOf(count) });
    case 'Y':
      // Models write YYYY for the calendar year, so it is the week's year only beside a week.
      return year(letters.includes('w') ? weekOf(wall, locale).year : wall.getUTCFullYear());
    case 'y':
    case 'U':
      return year(wall.getUTCFullYear());
    case 'u':
    case 'r':
      return wall.getUTCFullYear();
    case 'Q':
    case 'q': {
      const quarter = Math.floor(wall.getUTCMonth() / 3) + 1;
      // Intl has no names for quarters.
      if (count === 4 && /^(?:en\b|$)/.test(locale)) return `${ENGLISH_QUARTERS[quarter - 1]} quarter`;
      return count < 3 ? quarter : localDigits(`${count < 5 ? 'Q' : ''}${quarter}`, locale);
    }
    case 'M':
    case 'L':
      return count < 3 ? wall.getUTCMonth() + 1 : nameOf(source, 'month', count, letter === 'M');
    case 'w':
      return weekOf(wall, locale).ofYear;
    case 'W':
      return weekOf(wall, locale).ofMonth;
    case 'd':
      // TR35 has no ddd, which models write for the weekday.
      return count < 3 ? wall.getUTCDate() : field(source, 'E', count);
    case 'D':
      // Models write D and DD for the day of the month.
      return count < 3 ? wall.getUTCDate() : dayOfYear(wall);
    case 'F':
      return Math.ceil(wall.getUTCDate() / 7);
    case 'g':
      return Math.floor(+wall / DAY) + JULIAN_DAY_OF_EPOCH;
    case 'E':
    case 'e':
    case 'c':
      if (letter !== 'E' && count < 3) return weekOf(wall, locale).day;
      return nameOf(source, 'weekday', count, letter !== 'c');
    case 'a':
      // Some languages name the night or the evening on a 12-hour clock, so ask about plain morning and afternoon.
      return part(source, 'dayPeriod', { hour: 'numeric', hour12: true }, (hour < 12 ? 9 : 15) * 60 * MINUTE);
    case 'b':
      return field(source, sinceMidnight === DAY / 2 ? 'B' : 'a', count);
    case 'B':
      return part(source, 'dayPeriod', { dayPeriod: widthOf(count) });
    case 'h':
      return hour % 12 || 12;
    case 'H':
      return hour;
    case 'K':
      return hour % 12;
    case 'k':
      return hour || 24;
    case 'm':
      return wall.getUTCMinutes();
    case 's':
      return wall.getUTCSeconds();
    case 'S':
      return localDigits(pad(wall.getUTCMilliseconds(), 3).padEnd(count, '0').slice(0, count), locale);
    case 'A':
      // Models write A for AM and PM.
      return count === 1 ? field(source, 'a', count) : sinceMidnight;
    case 'z':
    case 'v':
    case 'V':
    case 'O':
      // A value with no offset is in no zone, so it is given the name of none.
      if (!zone) return '';
      if (offsetOf(zone) || letter !== 'z') return offsetName(source, count > 3);
      return part(source, 'timeZoneName', { timeZoneName: count > 3 ? 'long' : 'short' });
    case 'Z':
      return count < 4 ? isoOffset(source, 2) : field(source, count === 4 ? 'O' : 'X', count);
    case 'X':
      return offsetOf(zone) ? isoOffset(source, count) : 'Z';
    case 'x':
      return isoOffset(source, count);
    default:
      return letter.repeat(count);
  }
}

/** Formats with a TR35 pattern, or as `ISO`. It gives `''` for what is no date, and for a time if a date is asked for. */
export function formatDate(text: string, pattern: string, locale = ''): string {
  const moment = readMoment(text);
  const letters = pattern.replace(/'[^']*'?/g, '');
  if (!moment || (!moment.date && /ISO|[GyYuUrQqMLwWdDFgEec]/.test(letters))) return '';
  const source = { wall: wallClock(moment), zone: moment.zone, locale, letters };
  if (pattern === 'ISO') return new Date(+source.wall - offsetOf(moment.zone) * MINUTE).toISOString();
  return pattern.replace(TOKEN, (token, quoted: string | undefined, letter: string) => {
    if (quoted !== undefined) return token === "''" ? "'" : quoted.replaceAll("''", "'");
    const value = field(source, letter, token.length);
    return typeof value === 'number' ? localDigits(pad(value, token.length), locale) : value;
  });
}
