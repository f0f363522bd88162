import { quote } from '../../shared/fault.js';
import { equal } from '../../shared/json.js';
import { isBlank } from '../../values/coerce.js';
import { readMoment } from '../../values/moment.js';
import { defineFunction, type FunctionDefinition } from '../catalog.js';
import type { FunctionContext } from '../expression.js';
import { NO_NUMBER, t } from '../types.js';
import { add, compare, type Decimal, divide, multiply, readNumber, subtract, toResult, Total } from './arithmetic.js';
import { instantOf } from './instant.js';
import { fieldReader, fieldWarning } from './rows.js';

const operand = t.number().dynamic().parse(readNumber, NO_NUMBER);

/** A blank operand is not zero: it makes the result blank. */
const arithmetic = (name: string, run: (a: Decimal, b: Decimal, context: FunctionContext) => unknown) =>
  defineFunction({
    name,
    args: { a: operand, b: operand },
    returns: 'number',
    run: ({ a, b }, context) => a && b && run(a, b, context),
  });

function readOrdered(value: unknown): { kind: string; at: Decimal } | undefined {
  const number = readNumber(value);
  if (number) return { kind: 'number', at: number };
  const moment = readMoment(value);
  return moment && { kind: moment.date ? 'date' : 'time', at: { units: BigInt(instantOf(moment)), scale: 0 } };
}

const ordered = t.oneOf(t.number(), t.string()).dynamic().parse(readOrdered, 'is no number or date, or could be two');

const comparison = (name: string, sign: number) =>
  defineFunction({
    name,
    args: { a: ordered, b: ordered },
    returns: 'boolean',
    run({ a, b }, context) {
      if (!a || !b) return false;
      if (a.kind !== b.kind) context.warn(`${name}() cannot compare a ${a.kind} with a ${b.kind}.`);
      return a.kind === b.kind && Math.sign(compare(a.at, b.at)) === sign;
    },
  });

/** What a number field writes. `007` is a code, which is not the same as `7`. */
const AMOUNT = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

/** A picker's single choice is a list of one. */
const lone = (value: unknown) => (Array.isArray(value) && value.length < 2 ? value[0] : value);

function isSame(first: unknown, second: unknown): boolean {
  if (first === second) return true;
  const [a, b] = [lone(first), lone(second)];
  if (isBlank(a) || isBlank(b)) return (a ?? '') === (b ?? '');
  if (typeof a === 'number' && typeof b === 'number') return a === b;
  const areTexts = typeof a === 'string' && typeof b === 'string';
  const x = areTexts && !(AMOUNT.test(a) && AMOUNT.test(b)) ? undefined : readNumber(a);
  const y = x && readNumber(b);
  return x && y ? !compare(x, y) : equal(a, b);
}

export const extendedFunctions: readonly FunctionDefinition[] = [
  defineFunction({
    name: 'equals',
    args: { a: t.any(), b: t.any() },
    returns: 'boolean',
    run: ({ a, b }) => isSame(a, b),
  }),
  comparison('greaterThan', 1),
  comparison('lessThan', -1),
  arithmetic('add', (a, b) => toResult(add(a, b))),
  arithmetic('subtract', (a, b) => toResult(subtract(a, b))),
  arithmetic('multiply', (a, b) => toResult(multiply(a, b))),
  arithmetic('divide', (a, b, context) =>
    b.units ? divide(a, b) : context.warn(`divide() cannot divide ${quote(toResult(a))} by zero.`),
  ),
  defineFunction({
    name: 'count',
    args: { values: t.items() },
    returns: 'number',
    run: ({ values }) => values.values.length,
  }),
  defineFunction({
    name: 'sum',
    args: { values: t.items(), key: t.string().default('') },
    returns: 'number',
    run({ values: items, key }, context) {
      const read = fieldReader(key);
      const total = new Total();
      // A total that leaves a value out would be wrong, so there is none.
      const wrong = items.values.findIndex((item) => !total.add(read(item)) && !isBlank(read(item)));
      if (wrong >= 0) return context.warn(fieldWarning(items, wrong, key, read(items.values[wrong]), NO_NUMBER));
      if (key && items.values.length && items.values.every((item) => read(item) === undefined)) {
        context.warn(`sum() finds no ${quote(key)} in any of its values.`);
      }
      return toResult(total.value);
    },
  }),
  defineFunction({
    name: 'contains',
    args: { values: t.items(), value: t.any() },
    returns: 'boolean',
    run: ({ values, value }) => values.values.includes(value) || values.values.some((item) => isSame(item, value)),
  }),
  defineFunction({
    name: 'if',
    args: { condition: t.boolean().dynamic(), then: t.any().lazy(), else: t.any().lazy().optional() },
    returns: 'any',
    run: (args) => (args.condition ? args.then() : args.else?.()),
  }),
  defineFunction({
    name: 'set',
    description: 'For a functionCall action: writes value to the data.',
    args: { target: t.target(), value: t.any() },
    returns: 'void',
    run: ({ target, value }) => target(value),
  }),
];
