import type { BasicArgs, BasicFunctionName } from '../../catalog/basic/functions.js';
import { toBoolean, toText } from '../../catalog/coerce.js';
import { Fault } from '../../fault.js';
import { overLimit } from '../../limits.js';
import { memo } from '../../memo.js';
import type { Invoker } from '../invoker.js';
import { formatDate } from './date.js';
import { matches } from './regex.js';

const within = (value: number | undefined, min = -Infinity, max = Infinity) =>
  value !== undefined && value >= min && value <= max;

const numberFormat = memo((key) => {
  const [locale, decimals, grouping, currency] = key.split(' ');
  const fixed = decimals ? Math.min(20, Math.max(0, Math.trunc(+decimals))) : undefined;
  return new Intl.NumberFormat(locale || undefined, {
    minimumFractionDigits: fixed,
    maximumFractionDigits: fixed,
    useGrouping: grouping !== 'false',
    ...(currency && { style: 'currency', currency }),
  });
});

const formatNumber = (value?: number, ...options: unknown[]) =>
  value === undefined ? '' : numberFormat(options.join(' ')).format(value);

const pluralRules = memo((locale) => new Intl.PluralRules(locale || undefined));

function operands(name: string, values: boolean[]): boolean[] {
  if (values.length < 2) throw new Fault('EXPRESSION_ERROR', `${name}() needs at least two values.`);
  return values;
}

/** What the basic functions do. `formatString` is compiled instead. */
export const basics: {
  [Name in Exclude<BasicFunctionName, 'formatString'>]: (args: BasicArgs<Name>, context: Invoker) => unknown;
} = {
  required: ({ value }) => value != null && value !== '' && !(Array.isArray(value) && !value.length),
  regex: ({ value, pattern }) => matches(pattern, value),
  length: ({ value, min, max }) => within((Array.isArray(value) ? value : toText(value)).length, min, max),
  numeric: ({ value, min, max }) => within(value, min, max),
  email: ({ value }) => /^[\w.%+-]+@[a-z\d.-]+\.[a-z]{2,}$/i.test(value),

  formatNumber: ({ value, decimals, grouping }, { locale }) => formatNumber(value, locale, decimals, grouping),

  formatCurrency({ value, currency, decimals = 2, grouping }, { locale }) {
    const code = currency.toUpperCase();
    if (/^[A-Z]{3}$/.test(code)) return formatNumber(value, locale, decimals, grouping, code);
    return value === undefined ? '' : `${code}\xa0${formatNumber(value, locale, decimals, grouping)}`.trim();
  },

  formatDate({ value, format }, { locale, limits, evaluation }) {
    if (format.length > limits.expressionLength) {
      throw overLimit(limits, 'expressionLength', 'The date pattern is too long');
    }
    const date = typeof value === 'string' ? formatDate(value, format, locale) : '';
    if (value && format && !date)
      evaluation.report('formatDate() needs an ISO 8601 date, so it shows nothing.', 'warning');
    return date;
  },

  pluralize: ({ value, ...forms }, { locale = '' }) =>
    value === undefined
      ? forms.other
      : ([forms.zero, forms.one, forms.two][value] ?? forms[pluralRules(locale).select(value)] ?? forms.other),

  openUrl: ({ url }, context) => context.openUrl(url),
  and: ({ values }) => operands('and', values).every(toBoolean),
  or: ({ values }) => operands('or', values).some(toBoolean),
  not: ({ value }) => !value,
};
