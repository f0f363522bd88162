import { messageOf, quote } from '../../fault.js';
import { own } from '../../json.js';
import { remember } from '../fingerprint.js';
import { Ledger } from '../ledger.js';
import type { Reply } from '../reply.js';
import { kindOf, listOf } from '../shapes.js';
import type { Link } from '../transport.js';
import { applyPatch } from './patch.js';

export const A2UI_ACTIVITY = 'a2ui-surface';

/** How many activities keep their content, which only a delta needs. */
const PATCHABLE = 64;

/** The A2UI activities of a thread. Each holds all of its operations so far, and only the changes are applied. */
export class Activities {
  readonly #link: Link;
  readonly #ledger = new Ledger();
  readonly #contents = new Map<string, unknown>();

  constructor(link: Link) {
    this.#link = link;
  }

  snapshot(reply: Reply, id: string, content: unknown, replace = true): void {
    if (!replace && (this.#contents.has(id) || this.#ledger.has(id))) return;
    const hadFailed = own(this.#contents.get(id), 'status') === 'failed';
    this.#contents.delete(id);
    remember(this.#contents, id, content, PATCHABLE);
    if (own(content, 'status') === 'failed' && !hadFailed) {
      this.#link.report(`The agent could not build its UI: ${quote(own(content, 'error'))}.`);
    }
    // While the agent is building or retrying there is only a status, and what was applied still stands.
    const operations = listOf(own(content, 'a2ui_operations'));
    if (!operations.length) return;
    // The middleware opens every activity with `createSurface`, also when it updates an existing surface.
    const repeat = this.#ledger.has(id) || operations.some((operation) => kindOf(operation) === 'createSurface');
    reply.apply(this.#ledger.replace(id, operations), repeat);
  }

  delta(reply: Reply, id: string, patch: unknown): void {
    let content: unknown;
    try {
      content = applyPatch(this.#contents.get(id) ?? {}, patch, this.#link.limits);
    } catch (error) {
      return this.#link.report(`A change to the activity ${quote(id)} was left out. ${messageOf(error)}`);
    }
    this.snapshot(reply, id, content);
  }
}
