import { Fault } from '../../src/shared/fault.js';
import { equal, tryJson } from '../../src/shared/json.js';
import { Deadline } from '../../src/shared/time.js';
import type { Turn } from '../../src/surface/parties.js';
import type { Composer } from './composer.js';
import type { ChatContext } from './context.js';

/** What else is kept, under the key with these endings. */
const DRAFT = ':draft';
const UNREADABLE = ':unreadable';

export type StorageProblem = 'storageFull' | 'storageBlocked' | 'storageDamaged' | 'otherTab';

/**
 * Keeps a chat in `localStorage`. Saving costs time for the whole conversation, so it happens when a turn starts or ends,
 * after a pause in filling in a form, and when the page is hidden or left; never for a word. The draft has a key of its own.
 *
 * It writes only over what it has itself read or written. So of two tabs, the one that is behind erases nothing unless
 * the person says so. No problem with the storage changes what is on screen.
 */
export class History {
  problem: StorageProblem | undefined;
  /** Absent until the page has had its chance to set the chat up. */
  #key: string | null | undefined;
  /** The conversation as it was last read or written. */
  #stored: string | null = null;
  /** The turns as they were when the person last began to leave the page. */
  #onLeaving: readonly Turn[] = [];
  readonly #due = new Deadline(() => void this.context.chat.store.state.queue.idle.then(() => this.save()));

  constructor(
    readonly context: ChatContext,
    readonly composer: Composer,
  ) {}

  get isLoaded(): boolean {
    return this.#key !== undefined;
  }

  /** Follows the page and the other tabs until `signal` aborts. */
  listen(signal: AbortSignal): void {
    const leave = () => this.leave();
    const compare = () => this.#attempt((key) => this.#isOvertaken(key));
    addEventListener('beforeunload', () => (this.#onLeaving = this.context.conversation.turns), { signal });
    addEventListener('pagehide', leave, { signal });
    document.addEventListener('visibilitychange', () => (document.hidden ? leave() : compare()), { signal });
    addEventListener('storage', ({ key }) => (key ?? this.#key) === this.#key && compare(), { signal });
  }

  /** Goes on under `key`. Each key has its own conversation, but the first one adopts what is on screen if it has none. */
  use(key: string | null): void {
    const previous = this.#key;
    if (key === previous) return;
    this.leave();
    this.#key = key;
    this.#stored = null;
    const isSwitch = !!previous && !!key;
    if (isSwitch) this.composer.text = '';
    this.load(isSwitch);
    this.#attempt((key) => (this.composer.text ||= localStorage.getItem(key + DRAFT) ?? ''));
  }

  /** Shows what is stored. If there is nothing to show, what is on screen stays, unless it `startsOver`. */
  load(startsOver: boolean): void {
    const { conversation } = this.context;
    let isRestored = false;
    this.#report(undefined);
    this.#attempt((key) => {
      const stored = (this.#stored = localStorage.getItem(key));
      isRestored = stored !== null && conversation.restore(stored);
      if (stored === null || isRestored) return;
      this.#report('storageDamaged');
      // A later release may have written it, and the next turn will take its place.
      localStorage.setItem(key + UNREADABLE, stored);
    });
    if (!isRestored && startsOver) conversation.reset();
    this.saveIn(isRestored ? Infinity : 0);
  }

  saveIn(milliseconds: number): void {
    if (this.#key) this.#due.set(Date.now() + milliseconds);
  }

  /** `overwrites` says that the person prefers this tab's conversation to another's. */
  save(overwrites = false): void {
    if (this.context.chat.isConnected) this.#attempt((key) => this.#write(key, overwrites));
  }

  saveDraft(): void {
    const { text } = this.composer;
    this.#attempt((key) => (text ? localStorage.setItem(key + DRAFT, text) : localStorage.removeItem(key + DRAFT)));
  }

  /** Saves all at once. What the page or another tab has removed, as on signing out, stays removed. */
  leave(): void {
    this.#attempt((key) => {
      const isRemoved = this.#stored !== null && localStorage.getItem(key) === null;
      if (!isRemoved && this.composer.text) this.saveDraft();
      if (!this.#isOvertaken(key)) this.#write(key, false);
    });
  }

  clear(): void {
    this.#stored = null;
    this.#attempt((key) => {
      for (const ending of ['', DRAFT, UNREADABLE]) localStorage.removeItem(key + ending);
      this.#report(undefined);
    });
  }

  #isOvertaken(key: string): boolean {
    const isOvertaken = localStorage.getItem(key) !== this.#stored;
    if (isOvertaken) this.#report('otherTab');
    return isOvertaken;
  }

  #write(key: string, overwrites: boolean): void {
    const stored = localStorage.getItem(key);
    if (!overwrites && stored !== null && this.#isOvertaken(key)) return;
    const saved = this.context.conversation.save();
    if (!overwrites && !saved.turns.length && !saved.surfaces.length && (stored === null || this.problem)) return;
    // The browser cuts the requests of a page that is being left, which is no failure of the agent or the network.
    for (const turn of saved.turns) {
      const isCut = turn.error && this.#onLeaving.some(({ id, outcome }) => id === turn.id && outcome === 'running');
      if (isCut) Object.assign(turn, { outcome: 'stopped', error: undefined });
    }
    const text = JSON.stringify(saved);
    // What was restored may be saved with its keys in another order. Writing that would alarm the other tabs.
    const isSame = text === stored || (text.length === stored?.length && equal(saved, tryJson(stored)));
    if (!isSame) localStorage.setItem(key, text);
    this.#stored = isSame ? stored : text;
    this.#report(undefined);
  }

  /** Even naming `localStorage` throws where it is blocked. */
  #attempt(work: (key: string) => unknown): void {
    try {
      if (this.#key) work(this.#key);
    } catch (error) {
      this.#report((error as Error).name === 'QuotaExceededError' ? 'storageFull' : 'storageBlocked');
    }
  }

  #report(problem: StorageProblem | undefined): void {
    const { chat, conversation, redraw } = this.context;
    if (problem && problem !== this.problem) {
      chat.store.state.events.report(new Fault('NOT_SAVED', chat.strings[problem]), conversation, 'warning');
    }
    this.problem = problem;
    redraw();
  }
}
