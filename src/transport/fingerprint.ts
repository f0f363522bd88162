import { isObject } from '../shared/json.js';

/** Agents that keep their messages in protocol buffers give the keys of an object in any order. */
const withSortedKeys = (_: string, value: unknown): unknown =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/**
 * A 53-bit hash of a text or of a JSON value, so that remembering what was applied costs a number, not a copy. It is
 * `NaN`, which equals nothing, for a value too deep to serialise; validation refuses that value later.
 */
export function fingerprint(value: unknown): number {
  let text: string;
  try {
    text = typeof value === 'string' ? value : (JSON.stringify(value, withSortedKeys) ?? '');
  } catch {
    return NaN;
  }
  let low = 1;
  let high = 2;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    low = Math.imul(low ^ code, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + code, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** The most that a transport remembers of one kind of thing, so that an endless stream holds bounded memory. */
export const MEMORY = 50_000;

/** Stores an entry, and forgets the oldest once the map is full. */
export function remember<K, V>(map: Map<K, V>, key: K, value: V, room = MEMORY): V {
  map.set(key, value);
  if (map.size > room) map.delete(map.keys().next().value as K);
  return value;
}
