/** What only inputs and template rows need. It is one chunk. */
export * as edits from '../../src/state/rewrite.js';
export { Rows } from '../../src/state/rows.js';
export { edit, withInput } from './drafts.js';
export { submit } from './submit.js';
export { hasRoom, isTooLong, repeats } from './templates.js';
