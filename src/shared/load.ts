import { CHUNK_PAUSES, CHUNK_RETRY } from './budgets.js';
import { Fault, messageOf } from './fault.js';
import { sleep, startTimer, withTimeout } from './time.js';

export interface Once<T> {
  get(): Promise<T>;
  forget(): void;
}

/** Shares one run of `load` between callers. A failure is not kept, so the next caller tries again. */
export function once<T>(load: () => Promise<T>): Once<T> {
  let kept: Promise<T> | undefined;
  const forget = () => {
    kept = undefined;
  };
  const start = () =>
    load().catch((error: unknown) => {
      forget();
      throw error;
    });
  return { get: () => (kept ??= start()), forget };
}

/**
 * Code that is fetched when it is first needed. A failure is never final: the chunk is tried again whenever it is
 * needed, and at growing intervals, until it is here.
 *
 * @example
 * const charts = new Chunk(() => import('./charts.js'));
 */
export class Chunk<Module> {
  /** Set once it is here. */
  module: Module | undefined;
  /** It has failed to load, and has not arrived since. */
  failed = false;
  /** @internal Resolves when it is here, however many failures come first. */
  readonly arrived: Promise<void>;
  #arrive!: () => void;
  readonly #attempts: Once<Module>;
  #retryDelay = CHUNK_RETRY;
  #retrying = false;

  constructor(fetchModule: () => Promise<Module>) {
    this.arrived = new Promise((resolve) => (this.#arrive = resolve));
    this.#attempts = once(async () => {
      this.module ??= await tryAFewTimes(fetchModule);
      this.failed = false;
      this.#arrive();
      return this.module;
    });
  }

  /** @internal Rejects with `CHUNK_FAILED` after a few quick attempts, or after `timeout` milliseconds. */
  async load(timeout: number): Promise<Module> {
    try {
      return await withTimeout(this.#attempts.get(), timeout);
    } catch (error) {
      this.failed = true;
      this.#retryLater();
      throw new Fault('CHUNK_FAILED', `Part of the renderer did not load: ${messageOf(error)}`);
    }
  }

  #retryLater(): void {
    if (this.#retrying) return;
    this.#retrying = true;
    startTimer(this.#retryDelay, () => {
      this.#retrying = false;
      this.#attempts.get().catch(() => this.#retryLater());
    });
    this.#retryDelay *= 2;
  }
}

async function tryAFewTimes<T>(attempt: () => Promise<T>): Promise<T> {
  for (const pause of CHUNK_PAUSES) {
    try {
      return await attempt();
    } catch {
      await sleep(pause);
    }
  }
  return attempt();
}
