import { isContainer, isObject } from '../shared/json.js';

export const toText = (value: unknown): string =>
  typeof value === 'string' ? value : value == null ? '' : isContainer(value) ? JSON.stringify(value) : String(value);

/** A decimal string is a number; blank, hexadecimal and `Infinity` are not. */
export function toNumber(value: unknown): number | undefined {
  if (typeof value === 'string' && /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(value.trim())) value = +value;
  return Number.isFinite(value) ? (value as number) : undefined;
}

export function toBoolean(value: unknown): boolean {
  if (typeof value === 'string') return value.toLowerCase() === 'true';
  if (typeof value === 'number') return value !== 0;
  return (isObject(value) ? value.valid : value) === true;
}

/** Ignores case and separators, so that `space-between` finds `spaceBetween`. */
export const fold = (name: string): string => name.replace(/[\s_-]/g, '').toLowerCase();
