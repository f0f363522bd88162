/** What only a container that reaches far below the screen needs. It is one chunk. */
export { Dormancy } from './dormancy.js';
export { positionsFor } from './window.js';
