/**
 * Between numbers as people write them and plain decimals such as `-1234.50`. A plain decimal is text from end to end,
 * so it loses no digit, however long it is, and keeps the zeros that were typed.
 */
import { memo } from '../shared/collections.js';
import { localDigits, toAscii } from './digits.js';

/** The decimal mark and the group separator. */
type Marks = Partial<Record<string, string>>;

function marksOf(locale: string, numberingSystem?: string): Marks {
  const parts = new Intl.NumberFormat(locale || undefined, { numberingSystem }).formatToParts(1234567.8);
  return Object.fromEntries(parts.map(({ type, value }) => [type, value]));
}

const nativeMarks = memo(marksOf);
const asciiMarks = memo((locale) => marksOf(locale, 'latn'));

const PLAIN = /^-?\d+(?:\.\d+)?$/;
/** A sign, digits with their separators, and an exponent. U+066B and U+066C are the Arabic separators. */
const NUMBER = /^(?:([+-]) ?)?([\d.,\u066b][\d.,' \u066b\u066c]*)(?:e([+-]?\d{1,3}))?$/i;
/** Groups of three, Indian groups, or the groups of a card number. */
const GROUPED = /^[1-9]\d{0,2}(\D)(?:\d{3}\1)*\d{3}$|^[1-9]\d?(\D)(?:\d\d\2)+\d{3}$|^\d{4}(?: \d{4})+$/;
/** The one shape whose mark could be either kind, as in `1,234`. */
const TWOFOLD = /^[1-9]\d*[.,]\d{3}$/;

const plain = (isNegative: boolean, whole: string, fraction: string) =>
  `${isNegative ? '-' : ''}${whole || 0}${fraction && `.${fraction}`}`;

function movePoint(whole: string, fraction: string, exponent: number): [whole: string, fraction: string] {
  const point = whole.length + exponent;
  const digits = '0'.repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, '0');
  const cut = Math.max(0, point);
  return [digits.slice(0, cut).replace(/^0+/, ''), digits.slice(cut)];
}

/** `marks` is asked only where the text itself leaves a doubt. */
function read(text: string, marks: () => Marks): string | undefined {
  const [, sign, body = '', exponent] = NUMBER.exec(toAscii(text)) ?? [];
  if (!/\d/.test(body)) return undefined;
  // The last mark is the decimal one, unless it repeats.
  let point = body.match(/[.,\u066b]/g)?.at(-1);
  if (point && body.indexOf(point) !== body.lastIndexOf(point)) point = undefined;
  if (TWOFOLD.test(body) && point !== marks().decimal) {
    if (point !== marks().group) return undefined;
    point = undefined;
  }
  let [whole = '', fraction = ''] = point ? body.split(point) : [body];
  if (/\D/.test(fraction) || (/\D/.test(whole) && !GROUPED.test(whole))) return undefined;
  whole = whole.replace(/\D/g, '');
  if (exponent) [whole, fraction] = movePoint(whole, fraction, +exponent);
  return plain(sign === '-', whole, fraction);
}

/** What a person typed on a page in this language, unless it is no number or could be two. */
export const readDecimal = (text: string, locale = ''): string | undefined => read(text, () => asciiMarks(locale));

/** A value of the data model. Data has no language: `"1.234"` is as in JSON, and `"1,234"` could be two numbers. */
export function toDecimal(value: unknown): string | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const text = String(value);
  return PLAIN.test(text) ? text : read(text, () => ({ decimal: '.' }));
}

/** A plain decimal in the digits and with the mark of a language. It has no groups, since it may be a year or a code. */
export const showDecimal = (decimal: string, locale = ''): string =>
  localDigits(decimal, locale).replace('.', () => nativeMarks(locale).decimal!);

/** Adds a whole number to a plain decimal, exactly. */
export function stepDecimal(decimal: string, step: number): string {
  const [whole = '', fraction = ''] = decimal.split('.');
  const sum = BigInt(whole + fraction) + BigInt(step) * 10n ** BigInt(fraction.length);
  return plain(sum < 0, ...movePoint(String(sum).replace('-', ''), '', -fraction.length));
}
