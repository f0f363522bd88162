import { invalid } from './fault.js';
import { type Limits, overLimit } from './limits.js';

export type JsonObject = Record<string, unknown>;

export const isContainer = (value: unknown): value is JsonObject => typeof value === 'object' && value !== null;

export const isObject = (value: unknown): value is JsonObject => isContainer(value) && !Array.isArray(value);

/** Reads own data only, so that no key reaches a prototype or an array's `length`. */
export const own = (value: unknown, key: string): unknown =>
  isContainer(value) && Object.hasOwn(value, key) && !(key === 'length' && Array.isArray(value))
    ? value[key]
    : undefined;

/** Follows keys through outside data, and gives `undefined` where one is missing. */
export const at = (value: unknown, ...keys: string[]): unknown => keys.reduce(own, value);

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const objectsIn = (value: unknown): JsonObject[] => listOf(value).filter(isObject);

/** Assigns own data only: plain assignment to `__proto__` would replace the prototype. */
export function put(target: JsonObject, key: string, value: unknown): void {
  if (key !== '__proto__') target[key] = value;
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
}

export function mapValues<T, U>(source: Record<string, T>, map: (value: T, key: string) => U): Record<string, U> {
  const result: Record<string, U> = {};
  for (const key of Object.keys(source)) put(result, key, map(source[key] as T, key));
  return result;
}

export const clone = <T>(value: T): T =>
  (Array.isArray(value) ? Array.from(value, clone) : isContainer(value) ? mapValues(value, clone) : value) as T;

export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isContainer(a) || !isContainer(b)) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (!equal(a[i], b[i])) return false;
    return true;
  }
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && equal(a[key], b[key]));
}

/** About how many characters `value` takes as JSON, or `Infinity` if it has more `levels` than given. */
export function sizeOf(value: unknown, levels = Infinity): number {
  if (typeof value === 'string') return value.length + 2;
  if (!isContainer(value)) return value === undefined ? 0 : 4;
  if (levels < 1) return Infinity;
  let size = 2;
  if (Array.isArray(value)) for (let i = 0; i < value.length; i++) size += sizeOf(value[i], levels - 1) + 1;
  else for (const key in value) size += key.length + 4 + sizeOf(value[key], levels - 1);
  return size;
}

/**
 * Copies outside input into plain JSON that nobody else holds, within the size and depth limits, which also stop a
 * circular object. `depth` is the level that `input` sits at. A call and its `args` count as one level.
 */
export function adopt(input: unknown, limits: Limits, depth = 0): unknown {
  let room = limits.messageSize;
  const tooLarge = () => overLimit(limits, 'messageSize', 'The message is too large');
  const copy = (value: unknown, level: number): unknown => {
    room -= typeof value === 'string' ? value.length + 2 : 1;
    if (room < 0) throw tooLarge();
    if (typeof value === 'string' || typeof value === 'boolean' || value == null) return value;
    if (typeof value === 'number') return Number.isFinite(value) ? value : null;
    if (!isContainer(value)) throw invalid(`JSON cannot hold a ${typeof value}.`);
    if (level >= limits.jsonDepth) throw overLimit(limits, 'jsonDepth', 'The JSON is nested too deeply');
    if (Array.isArray(value)) {
      const items: unknown[] = [];
      for (const item of value) items.push(copy(item, level + 1) ?? null);
      return items;
    }
    if (value instanceof Date) return value.toJSON();
    // Most of a large message is records of plain values, which are copied fastest whole.
    const result = { ...value };
    for (const key in result) {
      const given = result[key];
      room -= key.length + 4;
      if (typeof given === 'string') room -= given.length + 2;
      else if (Number.isFinite(given)) room--;
      else if (Object.hasOwn(result, key)) {
        const isArgs = key === 'args' && isCall(value) && !isCall(given);
        const item = copy(given, isArgs ? level : level + 1);
        if (item === undefined) delete result[key];
        else put(result, key, item);
      }
    }
    if (room < 0) throw tooLarge();
    return result;
  };
  return copy(input, depth);
}

const isCall = (value: unknown): boolean => isObject(value) && ('call' in value || '@call' in value);

/** A copy as it would arrive over a wire: without `undefined`. */
export const toPlain = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;

/** The value of some JSON text, or `undefined` if it is not JSON. */
export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
