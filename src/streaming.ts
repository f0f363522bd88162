/** What connects, and reads streams and text that is not clean JSON. It is one chunk. */
export { Connection } from './connection.js';
export { readSource, readText } from './state/reading.js';
