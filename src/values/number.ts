import { memo } from '../shared/collections.js';

export interface NumberStyle {
  readonly decimals?: number;
  readonly grouping?: boolean;
  /** An ISO 4217 code. */
  readonly currency?: string;
}

const formatter = memo((key) => {
  const [locale, decimals, grouping, currency] = key.split(' ');
  const fixed = decimals ? Math.min(20, Math.max(0, Math.trunc(Number(decimals)))) : undefined;
  return new Intl.NumberFormat(locale || undefined, {
    minimumFractionDigits: fixed,
    maximumFractionDigits: fixed,
    useGrouping: grouping !== 'false',
    ...(currency && { style: 'currency', currency }),
  });
});

/** A number, or a plain decimal, whose every digit counts. */
export type Amount = number | `${number}`;

export function formatNumber(value: Amount, locale: string | undefined, style: NumberStyle = {}): string {
  return formatter([locale, style.decimals, style.grouping, style.currency].join(' ')).format(value);
}

/** A currency that is no three-letter code is put before the number as it is. */
export function formatCurrency(value: Amount, locale: string | undefined, style: NumberStyle): string {
  const { decimals = 2, grouping } = style;
  const currency = style.currency?.toUpperCase() ?? '';
  if (/^[A-Z]{3}$/.test(currency)) return formatNumber(value, locale, { decimals, grouping, currency });
  return `${currency}\xa0${formatNumber(value, locale, { decimals, grouping })}`.trim();
}

const pluralRules = memo((locale) => new Intl.PluralRules(locale || undefined));

export const pluralCategory = (value: number, locale = ''): Intl.LDMLPluralRule => pluralRules(locale).select(value);
