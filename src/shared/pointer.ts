import { Fault, quote } from './fault.js';

export type Keys = readonly string[];

/** Whether the place at `keys` is the one at `start`, or lies under it. */
export const startsWith = (keys: Keys, start: Keys): boolean => start.every((key, i) => key === keys[i]);

export interface Path {
  readonly keys: Keys;
  /** Starts at the model's root rather than at the template item. */
  readonly absolute: boolean;
  /** An absolute path that tries the template item first. */
  readonly itemFirst?: boolean;
}

const UNSAFE = new Set(['__proto__', 'constructor', 'prototype']);

export const isIndex = (key: string): boolean => /^(?:0|[1-9]\d*)$/.test(key);

/** Whether a pointer can name this key. */
export const isAddressable = (key: string): boolean => key !== '' && !UNSAFE.has(key);

/** RFC 6901 as A2UI reads it: `/` is the root, empty segments are dropped, and `.` is the template item. */
export function parsePath(text: string): Path {
  const keys: string[] = [];
  for (const part of text.replace(/^\.(?=\/|$)/, '').split('/')) {
    if (UNSAFE.has(part)) {
      throw new Fault('UNSAFE_PATH', `The path ${quote(text)} is refused: "${part}" cannot be a key. Rename it.`);
    }
    if (part) keys.push(part.includes('~') ? part.replaceAll('~1', '/').replaceAll('~0', '~') : part);
  }
  return { keys, absolute: text[0] === '/' };
}

export const toPointer = (keys: readonly (string | number)[]): string =>
  keys.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');

/** A path as the agent would write it. */
export const pathText = ({ keys, absolute }: Path): string =>
  absolute ? toPointer(keys) || '/' : toPointer(keys).slice(1) || '.';
