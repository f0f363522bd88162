import type { Invoker } from '../../functions/invoker.js';
import { defineFunction, type FunctionDefinition } from '../catalog.js';
import { compileJson } from '../dynamic.js';
import type { Values } from '../prop-type.js';
import { t } from '../types.js';

const text = t.string().dynamic();
const label = text.optional();
const number = t.number().dynamic();
const flag = t.boolean().dynamic();
const count = t.number({ integer: true, minimum: 0 }).optional();
const limit = t.number().optional();
const digits = { decimals: number.optional(), grouping: flag.optional() };
const validator = { returns: 'validationResult' } as const;
const bounded = { ...validator, needsOneOf: ['min', 'max'] } as const;
const junction = { args: { values: t.array(flag, { minItems: 2 }) }, returns: 'boolean' } as const;

/** What the functions take and give. What they do is in `functions/basic/`. */
const functions = {
  required: {
    args: {
      value: t.any().with({
        compile(raw, compiler) {
          if (raw === null && !compiler.syntax.richValues) compiler.pedantic('must not be null.');
          return compileJson(raw, compiler);
        },
      }),
    },
    ...validator,
  },
  regex: { args: { value: text, pattern: t.string() }, ...validator },
  length: { args: { value: text.with<unknown>({ coerce: undefined }), min: count, max: count }, ...bounded },
  numeric: { args: { value: number, min: limit, max: limit }, ...bounded },
  email: { args: { value: text }, ...validator },
  formatString: {
    description: 'Fills ${/path} and ${fn(arg: value)} into text.',
    args: { value: text },
    returns: 'string',
    inline: (args, call, compiler) => compiler.functions.inlineFormatString(args, call, compiler),
  },
  formatNumber: { args: { value: number, ...digits }, returns: 'string' },
  formatCurrency: { args: { value: number, currency: text, ...digits }, returns: 'string' },
  formatDate: {
    description: 'Formats an ISO 8601 value with a TR35 pattern such as "EEE, MMM d" or "h:mm a".',
    args: { value: t.any(), format: text },
    returns: 'string',
  },
  pluralize: {
    args: { value: number, zero: label, one: label, two: label, few: label, many: label, other: text },
    returns: 'string',
  },
  openUrl: {
    args: {
      url: text.with<string>({
        compile(raw, compiler) {
          const url = t.url('open').read(raw, compiler);
          compiler.format('uri', raw as string);
          return url;
        },
      }),
    },
    returns: 'void',
    requiresUserActivation: true,
  },
  and: junction,
  or: junction,
  not: { args: { value: flag }, returns: 'boolean' },
} satisfies Record<string, Omit<FunctionDefinition, 'name'>>;

export type BasicFunctionName = keyof typeof functions;

export type BasicArgs<Name extends BasicFunctionName> = Values<(typeof functions)[Name]['args']>;

export const basicFunctions = Object.entries(functions).map(([name, entry]): FunctionDefinition => ({
  ...entry,
  name,
  basic: true,
  run: 'inline' in entry ? undefined : (args, context) => (context as Invoker).runBasic(name, args),
}));

/** The one function that the official minimal catalog has and the basic catalog lacks. */
export const capitalize = defineFunction({
  name: 'capitalize',
  args: { value: text },
  returns: 'string',
  run: ({ value }) => value.replace(/^./u, (first) => first.toUpperCase()),
});
