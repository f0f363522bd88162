import { isBlank } from '../../../src/values/coerce.js';
import { toDecimal } from '../../../src/values/decimal.js';
import { readMoment } from '../../../src/values/moment.js';
import { isNumeric, numberFormat } from '../common/formats.js';
import type { Column, Value } from './columns.js';

/** What a spreadsheet takes for the start of a formula, also after blanks and in full width. */
const FORMULA = /^[\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠]|^[\t\r\n]/u;
const NEGATIVE = /^-\d+(?:\.\d+)?$/;

/** Tells a spreadsheet that the file is UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';

function textCell(text: string): string {
  const inert = FORMULA.test(text) && !NEGATIVE.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]|^ | $/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** Numbers and dates are written bare, so that a spreadsheet can calculate with them. */
function cell(column: Column, value: Value, decimalMark: string): string {
  if (isBlank(value)) return '';
  const decimal = typeof value === 'number' || isNumeric(column) ? toDecimal(value) : undefined;
  if (decimal) return decimal.replace('.', decimalMark);
  const moment = column.format === 'date' ? readMoment(value) : undefined;
  if (!moment) return textCell(`${value}`);
  const { date, time, seconds = '', zone = '' } = moment;
  return [date, time && time + seconds + zone].filter(Boolean).join(' ');
}

/**
 * Rows as a spreadsheet opens them. That goes by the person's own region, whatever the language of the page: where the
 * decimal mark is a comma, it expects semicolons between cells.
 */
export function toCsv(columns: readonly Column[], rows: readonly unknown[], region: string): string {
  const [separator, decimalMark] = numberFormat(region, {}).format(1.5).includes(',') ? [';', ','] : [',', '.'];
  const lines = [
    columns.map(({ label }) => textCell(label)),
    ...rows.map((row) => columns.map((column) => cell(column, column.read(row), decimalMark))),
  ];
  return BYTE_ORDER_MARK + lines.map((cells) => `${cells.join(separator) || '""'}\r\n`).join('');
}

/** How long a browser may need to begin the download, in milliseconds. */
const DOWNLOAD_START = 60_000;

export function download(csv: string, title: string): void {
  const href = URL.createObjectURL(new Blob([csv], { type: 'text/csv;charset=utf-8' }));
  const name =
    title
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
      .trim()
      .slice(0, 80) || 'table';
  Object.assign(document.createElement('a'), { href, download: `${name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START);
}
