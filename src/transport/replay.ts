import { fingerprint, MEMORY, remember } from './ledger.js';
import type { Link } from './transport.js';

/** For how many milliseconds after a reconnect, or after a dropped message, a server may be restating what it said. */
const RESTATING = 5000;

/**
 * Hands a standing stream to the link, without what a server repeats after a reconnect. A server may:
 *
 * - replay from the start: messages are dropped for as long as they match the earlier ones, in order;
 * - resume at or before an event id: events with a known id and the same data are dropped;
 * - resend its present state: that differs from the history, so it is applied, as a `repeat`;
 * - continue: the first message differs from the first of the history, so nothing is dropped, not even a message
 *   that equals an earlier one.
 */
export class Replay {
  /** Counts what was new, which tells whether a connection was of any use. */
  fresh = 0;
  /** Counts what was dropped. */
  dropped = 0;
  readonly #link: Link;
  readonly #history: number[] = [];
  /** For each event with an id, the length of the history after it. */
  readonly #events = new Map<number, number>();
  /** How much of the history this connection has repeated, or `undefined` once it has said something else. */
  #matched: number | undefined;
  #restatingUntil = 0;

  constructor(link: Link) {
    this.#link = link;
  }

  reconnected(): void {
    this.#matched = 0;
    this.#restatingUntil = performance.now() + RESTATING;
  }

  /** Applies one event or frame. */
  receive(text: string, id?: string): void {
    const repeat = this.#matched !== undefined || performance.now() < this.#restatingUntil;
    const key = id ? fingerprint([id, text]) : NaN;
    const position = repeat ? this.#events.get(key) : undefined;
    if (position !== undefined) {
      if (this.#matched !== undefined) this.#matched = Math.min(position, this.#history.length);
      return this.#drop();
    }
    // Prose never reaches the filter, so it takes its place in the history here.
    if (text.includes('{')) this.#link.receive(text, { repeat, filter: (message) => this.#isNew(message) });
    else if (this.#isNew(text)) this.#link.receive(text);
    if (key) remember(this.#events, key, this.#matched ?? this.#history.length);
  }

  #drop(): void {
    this.dropped++;
    this.#restatingUntil = performance.now() + RESTATING;
  }

  #isNew(message: unknown): boolean {
    const print = fingerprint(message);
    if (this.#matched !== undefined) {
      if (this.#history[this.#matched] === print) {
        this.#matched++;
        this.#drop();
        return false;
      }
      // The server has started over and now tells it differently; its next replay will be of this telling.
      if (this.#matched > 0) this.#history.length = this.#matched;
      this.#matched = undefined;
    }
    if (this.#history.length < MEMORY) this.#history.push(print);
    this.fresh++;
    return true;
  }
}
