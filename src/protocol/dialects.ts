import { isObject } from '../shared/json.js';
import { Chunk } from '../shared/load.js';
import type { Dialect, Family } from './common/dialect.js';
import type { Envelope } from './envelope.js';
import { family as v0_9Family, v0_9 } from './v0-9/index.js';

/** The families that are not in the main script. */
export const chunks = {
  'v0.8': new Chunk<Family>(async () => (await import('./v0-8/index.js')).family),
  v1: new Chunk<Family>(async () => (await import('./v1/index.js')).family),
};

/** In which an agent is answered until it has shown what it speaks. */
export const defaultDialect = v0_9;

/** The chunk without which a message cannot be read, if it is not here yet. */
export const missingChunk = ({ family }: Envelope): Chunk<Family> | undefined =>
  family === 'v0.9' || chunks[family].module ? undefined : chunks[family];

/** The dialect of a message whose chunk is here. `previous` is what its surface has spoken so far. */
export function dialectOf(
  message: unknown,
  envelope: Envelope,
  previous: Dialect | undefined,
  strict: boolean,
): Dialect {
  const pick = envelope.family === 'v0.9' ? v0_9Family : chunks[envelope.family].module!;
  return pick(envelope.version, isObject(message) ? message : {}, previous, strict);
}
