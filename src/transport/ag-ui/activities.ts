import { messageOf, quote } from '../../shared/fault.js';
import { listOf, own } from '../../shared/json.js';
import type { Answer } from '../answer.js';
import { MEMORY, remember } from '../fingerprint.js';
import { ResentLists } from '../resent-lists.js';
import { applyPatch } from './patch.js';

export const A2UI_ACTIVITY = 'a2ui-surface';

/** How many activities keep their content, which only a delta needs. */
const PATCHABLE = 64;

/** The A2UI activities of a thread. Each holds all of its operations so far, and only the changes are applied. */
export class Activities {
  /** The agent sends activities, so it is behind the middleware, which also tells its model of actions. */
  hasAny: boolean;
  readonly #lists: ResentLists;
  readonly #contents = new Map<string, unknown>();
  /** The ids of those that the last turn has changed. */
  readonly #ofRun = new Set<string>();

  /** `saved` is what `keys` gave on an earlier page. */
  constructor(saved: unknown) {
    this.#lists = new ResentLists(saved);
    this.hasAny = listOf(saved).length > 0;
  }

  get keys(): string[] {
    return this.#lists.keys;
  }

  beginRun(): void {
    this.#ofRun.clear();
  }

  /** What the last turn built has been taken back, so its operations are news if they come again. */
  forgetRun(): void {
    for (const id of this.#ofRun) {
      this.#lists.forget(id);
      this.#contents.delete(id);
    }
  }

  snapshot(answer: Answer, id: string, content: unknown, replace = true): void {
    this.hasAny = true;
    if (!replace && (this.#contents.has(id) || this.#lists.has(id))) return;
    const hadFailed = own(this.#contents.get(id), 'status') === 'failed';
    this.#contents.delete(id);
    remember(this.#contents, id, content, PATCHABLE);
    if (own(content, 'status') === 'failed' && !hadFailed) {
      answer.link.report(`The agent could not build its UI: ${quote(own(content, 'error'))}.`);
    }
    // While the agent is building or retrying there is only a status, and what was applied still stands.
    const operations = listOf(own(content, 'a2ui_operations'));
    const repeat = this.#lists.has(id);
    const changes = operations.length ? this.#lists.replace(id, operations) : [];
    if (changes.length && this.#ofRun.size < MEMORY) this.#ofRun.add(id);
    answer.apply(changes, { repeat, addsCreate: true });
  }

  /** Takes an activity from the agent's account of the whole thread. */
  recall(answer: Answer, id: string, content: unknown): void {
    if (!this.#lists.isRestored(id)) this.snapshot(answer, id, content);
  }

  delta(answer: Answer, id: string, patch: unknown): void {
    const { link } = answer;
    let content: unknown;
    try {
      content = applyPatch(this.#contents.get(id) ?? {}, patch, link.limits);
    } catch (error) {
      return link.report(`A change to the activity ${quote(id)} was left out. ${messageOf(error)}`);
    }
    this.snapshot(answer, id, content);
  }
}
