import { isContainer, isObject } from '../shared/json.js';
import { toDecimal } from './decimal.js';

export const toText = (value: unknown): string =>
  typeof value === 'string' ? value : value == null ? '' : isContainer(value) ? JSON.stringify(value) : String(value);

/** No value, as opposed to one that cannot be read. */
export const isBlank = (value: unknown): boolean => value == null || (typeof value === 'string' && !value.trim());

/** A number, or text that can be only one number. Blank, hexadecimal and `Infinity` are none. */
export function toNumber(value: unknown): number | undefined {
  const number = typeof value === 'number' ? value : Number(toDecimal(value));
  return Number.isFinite(number) ? number : undefined;
}

/** A boolean, a number, the result of a check or a word for yes or no. Anything else is `undefined`. */
export function readBoolean(value: unknown): boolean | undefined {
  if (typeof value === 'number') return value !== 0;
  if (typeof value === 'string') {
    if (/^(?:true|yes|y|on|1)$/i.test(value.trim())) return true;
    return /^(?:false|no|n|off|0)$/i.test(value.trim()) ? false : undefined;
  }
  const flag = isObject(value) ? value.valid : value;
  return typeof flag === 'boolean' ? flag : undefined;
}

export const toBoolean = (value: unknown): boolean => readBoolean(value) ?? false;

/** Ignores case and separators, so that `space-between` finds `spaceBetween`. */
export const fold = (name: string): string => name.replace(/[\s_-]/g, '').toLowerCase();
