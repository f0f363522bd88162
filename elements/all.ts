/** The single-file build, in which no message waits for a chunk. */
import '../src/protocol/preload.js';
import './preload.js';

export { extendedCatalog, extendedComponents } from './extended/index.js';
export * from './index.js';
