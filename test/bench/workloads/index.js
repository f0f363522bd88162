import { alone } from './alone.js';
import { chat } from './chat.js';
import { compared } from './compared.js';
import { extended } from './extended.js';

/**
 * Both Node and the page load this list.
 *
 * @typedef {object} Workload
 * @property {string} name For `--only`.
 * @property {string} title
 * @property {(ui: import('../page/driver.js').Driver) => Function | Promise<Function>} prepare Does what is not
 *   measured, and returns what is.
 * @property {{top: string[], end?: string[], all?: string[], gone?: string[], ours?: string[]}} [expect] Texts that
 *   must be on screen at the top of the page, on screen at its end, anywhere in the DOM, nowhere in it, and on our screen.
 * @property {boolean} [markdown] The peers get their Markdown renderer.
 * @property {boolean} [cold] Loading the renderer is measured too. Otherwise it has shown and removed one card.
 * @property {{cpu: number, frame?: number, heap?: number}} [targets] Ratios over the better peer, if it has any.
 * @property {number} [budget] Only the script's gzipped size counts, and this is its limit in bytes.
 * @property {{megabits: number, latency: number}} [network] It is the first form over this network, in wall time.
 * @property {string[]} [peers] The only peers that run it.
 * @property {string} [library] The one of `LIBRARIES` that runs it, instead of the other renderers.
 * @property {number} [peerRuns] The most runs that a peer gets.
 * @property {boolean} [alone] The peers do not run it.
 * @property {boolean} [chat] Ours is `<a2ui-chat>`, and a batch that is a string is a piece of the agent's prose.
 * @property {{frame: number} | {cpu: number, of: string}} [limit] For one that runs alone: the longest frame in
 *   milliseconds, or the CPU time as a multiple of another workload's.
 * @property {boolean} [node] It runs in Node: `prepare` gets a store, and `holds(store)` replaces `expect`.
 */

/** @type {Workload[]} */
export const workloads = [...compared, ...extended, ...chat, ...alone];

export const workloadNamed = (name) => workloads.find((workload) => workload.name === name);
