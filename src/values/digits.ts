import { memo } from '../shared/collections.js';

const isDigit = (code: number) => /\p{Nd}/u.test(String.fromCodePoint(code));

/** Unicode lays each set of digits out from 0 to 9, and some sets follow each other without a gap. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0)!;
  let first = code;
  while (isDigit(first - 1)) first--;
  return `${(code - first) % 10}`;
}

/**
 * Respells the digits, signs and spaces of any keyboard in ASCII, and drops the invisible marks of pasted text. NFKC
 * is for the full-width forms alone: on all of the text it would turn `10²` into 102.
 */
export function toAscii(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.trim();
  return text
    .replace(/\p{Cf}/gu, '')
    .replace(/\p{Nd}/gu, asciiDigit)
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[\p{Pd}−ー]/gu, '-')
    .replace(/[،、]/g, ',')
    .replace(/。/g, '.')
    .replace(/[‘’ʼ]/g, "'")
    .replace(/\p{Zs}/gu, ' ')
    .trim();
}

const digitsOf = memo((locale) => [
  ...new Intl.NumberFormat(locale || undefined, { useGrouping: false }).format(9876543210),
]);

/** Writes the ASCII digits of `text` in the digits of a language. */
export function localDigits(text: string, locale = ''): string {
  const descending = digitsOf(locale);
  return descending[0] === '9' ? text : text.replace(/\d/g, (digit) => descending[9 - +digit]!);
}
