import { isContainer } from '../json.js';
import type { PartName } from '../parts.js';
import type { Envelope } from './envelope.js';

/** The keys that call a function. */
const CALLS = new Set(['call', 'checks', 'functionCall']);

/** Those, and the keys whose format `strict` checks. */
const CALLS_AND_FORMATS = new Set([...CALLS, 'iconUrl', 'min', 'max']);

/** Whether reading `value` may take the functions. */
export function needsFunctions(value: unknown, strict?: boolean): boolean {
  if (!isContainer(value)) return false;
  if (Array.isArray(value)) return value.some((item) => needsFunctions(item, strict));
  const keys = strict ? CALLS_AND_FORMATS : CALLS;
  for (const key in value) if (keys.has(key) || needsFunctions(value[key], strict)) return true;
  return false;
}

/** The parts without which a message cannot be read. Any 1.0 surface may come to ask its agent something. */
export function partsFor(message: unknown, { family, keys }: Envelope, strict: boolean): PartName[] {
  const needed: PartName[] = family === 'v0.9' ? [] : [family];
  if (family === 'v1' || (!/data/i.test(keys[0]!) && needsFunctions(message, strict))) needed.push('functions');
  return needed;
}
