/** Importing this makes every dialect available at once, so that no message waits for a chunk. */
import { families } from './families.js';
import { family as v0_8 } from './v0-8.js';
import { family as v1 } from './v1.js';

Object.assign(families, { 'v0.8': v0_8, v1 });
