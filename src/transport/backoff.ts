import { messageOf } from '../shared/fault.js';
import { sleep } from '../shared/time.js';
import { isTransient } from './request.js';
import type { Link } from './transport.js';

const FIRST = 500;
const LONGEST = 15_000;

/** A connection that lasted this many milliseconds was sound, even if it had nothing to say. */
export const STEADY = 5000;

/** How often a turn tries to pick up its cut response. A person is waiting, so it gives up within seconds. */
export const RESUMES = 3;

/**
 * Spaces the attempts to reconnect and tells the page of an outage: a warning when the connection drops, since the
 * first attempt usually mends it, and one error if that attempt fails too.
 */
export class Backoff {
  /** The first delay, which an SSE server may set. */
  base = FIRST;
  readonly #link: Link;
  readonly #signal: AbortSignal;
  readonly #patience: number;
  #attempts = 0;
  #failures = 0;
  #hurry = () => {};

  /**
   * Create it before the request that it guards: after an abort the link has a new signal, under which the abort would
   * pass for a cut. `patience` is how many attempts in a row may fail; without it, there is no end.
   */
  constructor(link: Link, patience = Infinity) {
    this.#link = link;
    this.#patience = patience;
    this.#signal = link.signal;
  }

  reset(): void {
    this.#attempts = this.#failures = 0;
  }

  /** Ends the wait that is under way. */
  hurry(): void {
    this.#hurry();
  }

  /** Waits for the next attempt. `error` is why the last one failed, if it did; it is thrown if there is no hope. */
  async wait(error?: unknown): Promise<void> {
    this.#signal.throwIfAborted();
    if (error) {
      if (!isTransient(error) || ++this.#failures > this.#patience) throw error;
      const report = `${messageOf(error)} Reconnecting.`;
      if (this.#failures === 1) this.#link.report(report, 'warning');
      // Where there is an end, the error comes with it.
      if (this.#failures === 2 && this.#patience === Infinity) this.#link.report(report, 'error');
      this.#link.status('reconnecting');
    } else {
      this.#failures = 0;
    }
    const delay = Math.max(this.base, Math.min(Math.max(this.base, 25) * 2 ** this.#attempts++, LONGEST));
    // Jitter keeps the clients of a restarted server from returning all at once.
    const pause = sleep(delay * (1 + Math.random() / 4), this.#signal);
    await Promise.race([pause, new Promise<void>((resolve) => (this.#hurry = resolve))]);
  }
}
