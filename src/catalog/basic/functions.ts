import { Fault, quote } from '../../fault.js';
import { overLimit } from '../../limits.js';
import { memo } from '../../memo.js';
import { defineFunction, type FunctionDefinition } from '../catalog.js';
import { toBoolean, toText } from '../coerce.js';
import { compileJson } from '../dynamic.js';
import type { Environment } from '../environment.js';
import { isUri } from '../formats.js';
import { t } from '../types.js';
import { formatDate } from './date.js';
import { formatString } from './format-string.js';
import { matches } from './regex.js';

const text = t.string().dynamic();
const number = t.number().dynamic();
const flag = t.boolean().dynamic();
const count = t.number({ integer: true, minimum: 0 }).optional();
const digits = { decimals: number.optional(), grouping: flag.optional() };
const validator = { returns: 'validationResult' } as const;
const bounded = { ...validator, needsOneOf: ['min', 'max'] } as const;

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

const junction = (name: string, method: 'every' | 'some') =>
  defineFunction({
    name,
    args: { values: t.array(flag, { minItems: 2 }) },
    returns: 'boolean',
    run({ values }) {
      if (values.length < 2) throw new Fault('EXPRESSION_ERROR', `${name}() needs at least two values.`);
      return values[method](toBoolean);
    },
  });

const functions: FunctionDefinition[] = [
  defineFunction({
    name: 'required',
    args: {
      value: t.any().with({
        compile(raw, compiler) {
          if (raw === null && !compiler.syntax.richValues) compiler.pedantic('must not be null.');
          return compileJson(raw, compiler);
        },
      }),
    },
    ...validator,
    run: ({ value }) => value != null && value !== '' && !(Array.isArray(value) && !value.length),
  }),
  defineFunction({
    name: 'regex',
    args: { value: text, pattern: t.string() },
    ...validator,
    run: ({ value, pattern }) => matches(pattern, value),
  }),
  defineFunction({
    name: 'length',
    args: { value: text.with<unknown>({ coerce: undefined }), min: count, max: count },
    ...bounded,
    run: ({ value, min, max }) => within((Array.isArray(value) ? value : toText(value)).length, min, max),
  }),
  defineFunction({
    name: 'numeric',
    args: { value: number, min: t.number().optional(), max: t.number().optional() },
    ...bounded,
    run: ({ value, min, max }) => within(value, min, max),
  }),
  defineFunction({
    name: 'email',
    args: { value: text },
    ...validator,
    run: ({ value }) => /^[\w.%+-]+@[a-z\d.-]+\.[a-z]{2,}$/i.test(value),
  }),
  formatString,
  defineFunction({
    name: 'formatNumber',
    args: { value: number, ...digits },
    returns: 'string',
    run: ({ value, decimals, grouping }, { locale }) => formatNumber(value, locale, decimals, grouping),
  }),
  defineFunction({
    name: 'formatCurrency',
    args: { value: number, currency: text, ...digits },
    returns: 'string',
    run({ value, currency, decimals = 2, grouping }, { locale }) {
      const code = currency.toUpperCase();
      if (/^[A-Z]{3}$/.test(code)) return formatNumber(value, locale, decimals, grouping, code);
      return value === undefined ? '' : `${code}\xa0${formatNumber(value, locale, decimals, grouping)}`.trim();
    },
  }),
  defineFunction({
    name: 'formatDate',
    description: 'Formats an ISO 8601 value with a TR35 pattern such as "EEE, MMM d" or "h:mm a".',
    args: { value: t.any(), format: text },
    returns: 'string',
    run({ value, format }, context) {
      const { locale, limits } = context;
      if (format.length > limits.expressionLength) {
        throw overLimit(limits, 'expressionLength', 'The date pattern is too long');
      }
      const date = typeof value === 'string' ? formatDate(value, format, locale) : '';
      if (value && format && !date) {
        (context as Environment).report('formatDate() needs an ISO 8601 date, so it shows nothing.', 'warning');
      }
      return date;
    },
  }),
  defineFunction({
    name: 'pluralize',
    args: {
      value: number,
      zero: text.optional(),
      one: text.optional(),
      two: text.optional(),
      few: text.optional(),
      many: text.optional(),
      other: text,
    },
    returns: 'string',
    run: ({ value, ...forms }, { locale = '' }) =>
      value === undefined
        ? forms.other
        : ([forms.zero, forms.one, forms.two][value] ?? forms[pluralRules(locale).select(value)] ?? forms.other),
  }),
  defineFunction({
    name: 'openUrl',
    args: {
      url: text.with<string>({
        compile(raw, compiler) {
          const url = t.url('open').read(raw, compiler);
          if (!isUri(raw as string)) compiler.pedantic(`must be an absolute URL, but is ${quote(raw)}.`);
          return url;
        },
      }),
    },
    returns: 'void',
    requiresUserActivation: true,
    run: ({ url }, context) => context.openUrl(url),
  }),
  junction('and', 'every'),
  junction('or', 'some'),
  defineFunction({ name: 'not', args: { value: flag }, returns: 'boolean', run: ({ value }) => !value }),
];

export const basicFunctions = functions.map((definition) => ({ ...definition, basic: true }));

/** The one function that the official minimal catalog has and the basic catalog lacks. */
export const capitalize = defineFunction({
  name: 'capitalize',
  args: { value: text },
  returns: 'string',
  run: ({ value }) => value.replace(/^./u, (first) => first.toUpperCase()),
});
