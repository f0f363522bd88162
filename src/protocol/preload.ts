/** Importing this makes every dialect available at once, so that no message waits for a chunk. */
import { chunks } from './dialects.js';
import { family as v0_8 } from './v0-8/index.js';
import { family as v1 } from './v1/index.js';

chunks['v0.8'].module = v0_8;
chunks.v1.module = v1;
