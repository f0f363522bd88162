/** The single-file build, in which no message waits for a chunk. */
import '../src/preload.js';

export * from './index.js';
