import { memo } from '../shared/collections.js';
import { isDate } from './formats.js';

const ISO = /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?(z|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** The parts of an ISO 8601 date or date-time, or `undefined` if it is not one. */
export function splitIso(text: string): { date: string; time?: string; seconds?: string; zone?: string } | undefined {
  const [, date, time, seconds, zone] = ISO.exec(text.trim()) ?? [];
  return date && isDate(date) ? { date, time, seconds, zone } : undefined;
}

const formatter = memo((key) => {
  const [locale, field, width] = key.split(' ');
  return new Intl.DateTimeFormat(locale || undefined, { [field!]: width, timeZone: 'UTC', calendar: 'gregory' });
});

const pad = (value: number, width: number) => String(value).padStart(width, '0');

/** Formats with a TR35 pattern, in the value's own offset: the viewer's zone never shifts it. */
export function formatDate(text: string, pattern: string, locale: string | undefined): string {
  const { date, time = '00:00', seconds = '', zone = 'Z' } = splitIso(text) ?? {};
  // The wall clock, read as if it were UTC.
  const wall = new Date(`${date}T${time}${seconds}Z`);
  if (!date || isNaN(+wall)) return '';
  const [, sign = '+', hours = '00', minutes = '00'] = /([+-])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  const offset = +`${sign}1` * (+hours * 60 + +minutes);
  if (pattern === 'ISO') return new Date(+wall - offset * 60_000).toISOString();

  const name = (field: string, count: number) =>
    formatter(`${locale ?? ''} ${field} ${count === 4 ? 'long' : count === 5 ? 'narrow' : 'short'}`).format(wall);
  const hour = wall.getUTCHours();
  const numbers: Record<string, number> = {
    d: wall.getUTCDate(),
    H: hour,
    h: hour % 12 || 12,
    K: hour % 12,
    k: hour || 24,
    m: wall.getUTCMinutes(),
    s: wall.getUTCSeconds(),
  };

  return pattern.replace(/'((?:[^']|'')*)'?|([a-zA-Z])\2*/g, (token, quoted: string | undefined, letter: string) => {
    if (quoted !== undefined) return token === "''" ? "'" : quoted.replaceAll("''", "'");
    const count = token.length;
    if (letter in numbers) return pad(numbers[letter]!, count);
    switch (letter) {
      // Models write YYYY and DD for the calendar year and the day of the month.
      case 'y':
      case 'Y':
        return pad(count === 2 ? wall.getUTCFullYear() % 100 : wall.getUTCFullYear(), count);
      case 'D':
        return pad(numbers.d!, count);
      case 'M':
      case 'L':
        return count < 3 ? pad(wall.getUTCMonth() + 1, count) : name('month', count);
      case 'E':
        return name('weekday', count);
      case 'a':
        return hour < 12 ? 'AM' : 'PM';
      case 'S':
        return pad(wall.getUTCMilliseconds(), 3).padEnd(count, '0').slice(0, count);
      case 'X':
      case 'x':
      case 'Z':
        if (letter === 'X' && !offset) return 'Z';
        return sign + hours + (letter !== 'Z' && count === 3 ? ':' : '') + minutes;
      default:
        return token;
    }
  });
}
