/** Importing this makes every part available at once, so that no message waits for a chunk. */
import * as functions from './functions/index.js';
import { type Parts, parts } from './parts.js';
import * as v0_8 from './protocol/v0-8.js';
import * as v1 from './protocol/v1.js';
import * as streaming from './streaming.js';
import * as edits from './state/rewrite.js';

Object.assign(parts, { 'v0.8': v0_8, v1, functions, streaming, edits } satisfies Required<Parts>);
