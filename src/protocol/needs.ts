import { isContainer } from '../json.js';
import type { PartName } from '../parts.js';
import type { Envelope } from './envelope.js';

const CALL_KEYS = new Set(['call', 'checks', 'functionCall', 'wantResponse']);

/** Whether anything in `value` calls a function, in the renderer or on the agent. */
export function hasCall(value: unknown): boolean {
  if (!isContainer(value)) return false;
  if (Array.isArray(value)) return value.some(hasCall);
  for (const key in value) if (CALL_KEYS.has(key) || hasCall(value[key])) return true;
  return false;
}

/** The parts without which a message cannot be read. */
export function partsFor(message: unknown, { family, keys }: Envelope): PartName[] {
  if (family === 'v1') return [family, 'functions'];
  const needed: PartName[] = family === 'v0.8' ? [family] : [];
  return !/data/i.test(keys[0]!) && hasCall(message) ? [...needed, 'functions'] : needed;
}
