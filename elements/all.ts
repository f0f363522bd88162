/** The single-file build, in which no message waits for a chunk. */
import '../src/protocol/preload.js';

export * from './index.js';
