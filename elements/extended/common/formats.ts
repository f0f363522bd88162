/** How tables and charts write their values. */
import { NO_MOMENT } from '../../../src/catalog/basic/misfits.js';
import { NO_NUMBER } from '../../../src/catalog/types.js';
import { memo } from '../../../src/shared/collections.js';
import { toText } from '../../../src/values/coerce.js';
import { showMoment } from '../../../src/values/date.js';
import { toDecimal } from '../../../src/values/decimal.js';
import { readMoment } from '../../../src/values/moment.js';
import type { Amount } from '../../../src/values/number.js';

export interface Style {
  readonly format: 'text' | 'number' | 'currency' | 'percent' | 'date' | undefined;
  readonly currency: string | undefined;
}

export const isNumeric = ({ format }: Style): boolean => !!format && format !== 'text' && format !== 'date';

/** Why a value cannot be shown in a format, in words that continue "…, which". */
export const problemWith = ({ format }: Style): string => (format === 'date' ? NO_MOMENT : NO_NUMBER);

const numberFormats = memo((key) => new Intl.NumberFormat(...(JSON.parse(key) as [])));

export const numberFormat = (locale: string | undefined, options: Intl.NumberFormatOptions): Intl.NumberFormat =>
  numberFormats(JSON.stringify([locale ?? [], options]));

/** A small number gets the decimals that keep it from showing as zero. */
const decimals = (most: number): Intl.NumberFormatOptions => ({
  maximumFractionDigits: most,
  maximumSignificantDigits: most,
  roundingPriority: 'morePrecision',
});

/** Makes a function that writes numbers. `digits` replaces the format's own choice of them. */
export function numberWriter(
  { format, currency = '' }: Style,
  locale: string | undefined,
  digits?: Intl.NumberFormatOptions,
): (value: Amount) => string {
  const isMoney = format === 'currency';
  let options = digits ?? decimals(3);
  if (format === 'percent') options = { style: 'percent', ...(digits ?? decimals(2)) };
  else if (isMoney && /^[a-z]{3}$/i.test(currency)) options = { style: 'currency', currency, ...digits };
  else if (isMoney) options = digits ?? { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  // A currency that is no code goes before the number as it is.
  const sign = isMoney && currency && !options.style ? `${currency}\xa0` : '';
  const formatter = numberFormat(locale, options);
  return (value) => sign + formatter.format(value);
}

/** A value that has no format. A list shows as its items. */
export const plainText = (value: unknown): string =>
  Array.isArray(value) ? value.map(toText).join(', ') : toText(value);

/** Makes a function that writes values, and gives `undefined` for one that is not of the format's kind. */
export function valueWriter(style: Style, locale: string | undefined): (value: unknown) => string | undefined {
  if (style.format === 'date') {
    // Many rows share a date.
    const write = memo((text) => {
      const moment = readMoment(text);
      return moment && showMoment(moment, locale);
    }, 1000);
    return (value) => (typeof value === 'string' ? write(value) : undefined);
  }
  if (!isNumeric(style)) return plainText;
  const write = numberWriter(style, locale);
  return (value) => {
    const amount = typeof value === 'number' ? value : (toDecimal(value) as Amount | undefined);
    return amount === undefined ? undefined : write(amount);
  };
}
