import { Chunk } from '../../src/shared/load.js';

/** What the `extended` attribute loads. */
export const extension = new Chunk(async () => (await import('../extended/index.js')).extension);
