import { messageOf } from '../fault.js';
import type { Link } from './transport.js';

const FIRST = 500;
const LONGEST = 15_000;

/** A connection that lasted this many milliseconds was sound, even if it had nothing to say. */
export const STEADY = 5000;

/** Rejects when the signal aborts. */
export function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const finish = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', finish);
      if (signal.aborted) reject(signal.reason);
      else resolve();
    };
    const timer = setTimeout(finish, milliseconds);
    signal.addEventListener('abort', finish);
  });
}

/**
 * Spaces the attempts to reconnect and tells the page of an outage: a warning when the connection drops, since the
 * first attempt usually mends it, and one error if that attempt fails too.
 */
export class Backoff {
  /** The first delay, which an SSE server may set. */
  base = FIRST;
  /** Waits since the connection was last of use. */
  attempts = 0;
  readonly #link: Link;
  readonly #signal: AbortSignal;
  #failures = 0;

  constructor(link: Link) {
    this.#link = link;
    this.#signal = link.signal;
  }

  reset(): void {
    this.attempts = this.#failures = 0;
  }

  /** Waits for the next attempt. `error` is why the last one ended, if it did not end cleanly. */
  async wait(error?: unknown): Promise<void> {
    this.#signal.throwIfAborted();
    if (error && ++this.#failures <= 2) {
      this.#link.report(`${messageOf(error)} Reconnecting.`, this.#failures === 1 ? 'warning' : 'error');
    }
    this.#link.status('reconnecting');
    const delay = Math.max(this.base, Math.min(Math.max(this.base, 25) * 2 ** this.attempts++, LONGEST));
    // Jitter keeps the clients of a restarted server from returning all at once. Timers overflow at 2³¹.
    await sleep(Math.min(delay * (1 + Math.random() / 4), 2 ** 30), this.#signal);
  }
}
