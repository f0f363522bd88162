/** Arithmetic on decimals as they are written, so that 0.1 + 0.2 is 0.3. */
import { toDecimal } from '../../values/decimal.js';

/** The number `units` / 10 ** `scale`. */
export interface Decimal {
  readonly units: bigint;
  readonly scale: number;
}

/** Longer numbers are refused: multiplying them again and again would never end. */
const MAX_DIGITS = 400;
/** The digits that every JavaScript number holds exactly. */
const SURE_DIGITS = 15;
/** No amount has more decimals than this. A result that does comes from a quotient, and ends in its rounding. */
const EXACT_SCALE = 12;

export function readNumber(value: unknown): Decimal | undefined {
  const text = toDecimal(value);
  if (text === undefined || text.length > MAX_DIGITS) return undefined;
  const [whole = '', fraction = ''] = text.split('.');
  return { units: BigInt(whole + fraction), scale: fraction.length };
}

const unitsAt = ({ units, scale }: Decimal, wanted: number) => units * 10n ** BigInt(wanted - scale);

const nearest = ({ units, scale }: Decimal) => Number(`${units}e-${scale}`);

export function add(a: Decimal, b: Decimal): Decimal {
  const scale = Math.max(a.scale, b.scale);
  return { units: unitsAt(a, scale) + unitsAt(b, scale), scale };
}

export const subtract = (a: Decimal, b: Decimal): Decimal => add(a, { units: -b.units, scale: b.scale });

export const multiply = (a: Decimal, b: Decimal): Decimal => ({ units: a.units * b.units, scale: a.scale + b.scale });

/** Negative, zero or positive, as `a` is less than, equal to or greater than `b`. */
export const compare = (a: Decimal, b: Decimal): number => Number(subtract(a, b).units);

/** The result as a number, or as text where a number would lose some of its digits. */
export function toResult(decimal: Decimal): number | string {
  const number = nearest(decimal);
  if (decimal.scale > EXACT_SCALE) return Number(number.toPrecision(SURE_DIGITS));
  const kept = readNumber(number);
  return kept && !compare(kept, decimal) ? number : (toDecimal(`${decimal.units}e-${decimal.scale}`) ?? number);
}

/** The number nearest to the quotient. `b` is not zero. */
export function divide(a: Decimal, b: Decimal): number {
  const extra = 2 * SURE_DIGITS + `${b.units}`.length + b.scale;
  return nearest({ units: unitsAt(a, a.scale + extra) / b.units, scale: a.scale + extra - b.scale });
}

/** Adds up many values. Most have a few decimals at most, and are counted in whole units, with no text made of them. */
export class Total {
  #rest: Decimal = { units: 0n, scale: 0 };
  #tenThousandths = 0;

  /** Returns whether the value is a number. */
  add(value: unknown): boolean {
    const units = typeof value === 'number' ? Math.round(value * 1e4) : NaN;
    if (units / 1e4 === value && Math.abs(units) < 1e14 && Number.isSafeInteger(this.#tenThousandths + units)) {
      this.#tenThousandths += units;
      return true;
    }
    const decimal = readNumber(value);
    if (decimal) this.#rest = add(this.#rest, decimal);
    return !!decimal;
  }

  get value(): Decimal {
    return add(this.#rest, { units: BigInt(this.#tenThousandths), scale: 4 });
  }
}
