import { Fault, quote } from '../../shared/fault.js';
import { overLimit } from '../../shared/limits.js';
import { isBlank, toBoolean, toNumber, toText } from '../../values/coerce.js';
import { formatDate } from '../../values/date.js';
import { toDecimal } from '../../values/decimal.js';
import { isEmail } from '../../values/email.js';
import { readMoment } from '../../values/moment.js';
import { type Amount, formatCurrency, formatNumber, pluralCategory } from '../../values/number.js';
import { matches } from '../../values/regex.js';
import { defineFunction, type FunctionDefinition } from '../catalog.js';
import { compileJson } from '../expression.js';
import { type Props, reading } from '../prop-type.js';
import { NO_NUMBER, t } from '../types.js';
import { inlineFormatString } from './format-string.js';
import { NO_MOMENT } from './misfits.js';

const text = t.string().dynamic();
const label = text.optional();
const number = t.number().dynamic();
const flag = t.boolean().dynamic();
const count = t.number({ integer: true, minimum: 0 }).optional();
const limit = t.number().optional();
const digits = { decimals: number.optional(), grouping: flag.optional() };
const flags = { values: t.array(flag, { minItems: 2 }) };

/** A finite number as a plain decimal, since a `number` would lose the last digits of a long one. */
const amount = number.with<Amount | undefined>({
  coerce: reading((value) => toNumber(value) && toDecimal(value), NO_NUMBER),
});

const moment = t.any().with({ holdsData: false, coerce: reading((value) => readMoment(value) && value, NO_MOMENT) });

const anything = t.any().with({
  compile(raw, compiler) {
    if (raw === null && !compiler.syntax.richValues) compiler.pedantic('must not be null.');
    return compileJson(raw, compiler);
  },
});

const link = text.with<string>({
  compile(raw, compiler) {
    const url = t.url('open').read(raw, compiler);
    compiler.format('uri', raw as string);
    return url;
  },
});

const basic = <P extends Props>(definition: FunctionDefinition<P>): FunctionDefinition => ({
  ...definition,
  basic: true,
});

const within = (value: number | undefined, min = -Infinity, max = Infinity) =>
  value !== undefined && value >= min && value <= max;

function operands(name: string, values: boolean[]): boolean[] {
  if (values.length < 2) throw new Fault('EXPRESSION_ERROR', `${name}() needs at least two values.`);
  return values;
}

export const basicFunctions = [
  basic({
    name: 'required',
    args: { value: anything },
    returns: 'validationResult',
    run: ({ value }) => value != null && value !== '' && !(Array.isArray(value) && !value.length),
  }),
  basic({
    name: 'regex',
    args: { value: text, pattern: t.string() },
    returns: 'validationResult',
    run: ({ value, pattern }) => matches(pattern, value),
  }),
  basic({
    name: 'length',
    args: { value: text.with<unknown>({ coerce: undefined }), min: count, max: count },
    needsOneOf: ['min', 'max'],
    returns: 'validationResult',
    run: ({ value, min, max }) => within((Array.isArray(value) ? value : toText(value)).length, min, max),
  }),
  basic({
    name: 'numeric',
    // What is no number needs no warning here: the check fails, and says so.
    args: { value: number.with<number | undefined>({ coerce: toNumber }), min: limit, max: limit },
    needsOneOf: ['min', 'max'],
    returns: 'validationResult',
    run: ({ value, min, max }) => within(value, min, max),
  }),
  basic({
    name: 'email',
    args: { value: text },
    returns: 'validationResult',
    run: ({ value }) => isEmail(value),
  }),
  basic({
    name: 'formatString',
    description: 'Fills ${/path} and ${fn(arg: value)} into text.',
    args: { value: text },
    returns: 'string',
    inline: inlineFormatString,
  }),
  basic({
    name: 'formatNumber',
    args: { value: amount, ...digits },
    returns: 'string',
    run: ({ value, ...style }, { locale }) => (value === undefined ? '' : formatNumber(value, locale, style)),
  }),
  basic({
    name: 'formatCurrency',
    args: { value: amount, currency: text, ...digits },
    returns: 'string',
    run: ({ value, ...style }, { locale }) => (value === undefined ? '' : formatCurrency(value, locale, style)),
  }),
  basic({
    name: 'formatDate',
    description: 'Formats an ISO 8601 value with a TR35 pattern such as "EEE, MMM d" or "h:mm a".',
    args: { value: moment, format: text },
    returns: 'string',
    run({ value, format }, context) {
      if (format.length > context.limits.expressionLength) {
        throw overLimit(context.limits, 'expressionLength', 'The date pattern is too long');
      }
      const date = typeof value === 'string' ? formatDate(value, format, context.locale) : '';
      if (!isBlank(value) && format && !date)
        context.warn(`formatDate() cannot show ${quote(value)} as ${quote(format)}.`);
      return date;
    },
  }),
  basic({
    name: 'pluralize',
    args: {
      value: number.with<number | undefined>({ misnamed: 'count' }),
      zero: label,
      one: label,
      two: label,
      few: label,
      many: label,
      other: text,
    },
    returns: 'string',
    run({ value, ...forms }, { locale }) {
      if (value === undefined) return forms.other;
      return [forms.zero, forms.one, forms.two][value] ?? forms[pluralCategory(value, locale)] ?? forms.other;
    },
  }),
  basic({
    name: 'openUrl',
    args: { url: link },
    returns: 'void',
    requiresUserActivation: true,
    run: ({ url }, context) => context.openUrl(url),
  }),
  basic({
    name: 'and',
    args: flags,
    returns: 'boolean',
    run: ({ values }) => operands('and', values).every(toBoolean),
  }),
  basic({ name: 'or', args: flags, returns: 'boolean', run: ({ values }) => operands('or', values).some(toBoolean) }),
  basic({ name: 'not', args: { value: flag }, returns: 'boolean', run: ({ value }) => !value }),
];

/** The one function that the official minimal catalog has and the basic catalog lacks. */
export const capitalize = defineFunction({
  name: 'capitalize',
  args: { value: text },
  returns: 'string',
  run: ({ value }) => value.replace(/^./u, (first) => first.toUpperCase()),
});
