import { overLimit } from '../shared/limits.js';
import type { Delivery } from '../store/apply.js';
import { fingerprint, MEMORY, remember } from './ledger.js';
import { A2UI_IN_TEXT, at, kindOf } from './shapes.js';
import type { Link } from './transport.js';

/** Longer than any match of `A2UI_IN_TEXT`, so that a match split between two pieces is found. */
const OVERLAP = 32;

/** Text that is still arriving. It is held as prose until it shows A2UI, and streamed to the link from then on. */
interface OpenText {
  whole: string;
  tail: string;
  stream?: { writer: WritableStreamDefaultWriter<string>; consumed: Promise<void> };
}

/**
 * What an agent says in one turn, as messages and as a model's text. Agents repeat themselves within a turn, by
 * starting again from `createSurface` or by sending the same UI in both forms, and each message is applied once.
 */
export class Reply {
  readonly #link: Link;
  /** What was applied since the last `deleteSurface`, in order. */
  #log: number[] = [];
  readonly #cameAsText = new Map<number, boolean>();
  readonly #created = new Map<unknown, true>();
  readonly #texts = new Map<string, OpenText>();
  #held = 0;

  constructor(link: Link) {
    this.#link = link;
  }

  /** Applies one batch. `repeat` says that it restates something, perhaps from an earlier turn. */
  apply(messages: unknown[], repeat = false): void {
    repeat ||= messages.some((message) => this.#created.has(at(message, 'createSurface', 'surfaceId')));
    if (messages.length) this.#link.receive(messages, this.#delivery(false, repeat));
  }

  /** Passes on a complete text. */
  say(text: string): void {
    if (A2UI_IN_TEXT.test(text)) this.#link.receive(text, this.#delivery(true, this.#created.size > 0));
    else if (text.trim()) this.#link.text(text);
  }

  /** Adds a piece to the text called `key`. */
  async write(key: string, piece: string): Promise<void> {
    let text = this.#texts.get(key);
    this.#held += piece.length + (text ? 0 : key.length);
    if (this.#held > this.#link.limits.messageSize) {
      throw overLimit(this.#link.limits, 'messageSize', "The agent's text is too long");
    }
    if (!text) this.#texts.set(key, (text = { whole: '', tail: '' }));
    text.whole += piece;
    if (text.stream) return text.stream.writer.write(piece);
    const recent = text.tail + piece;
    text.tail = recent.slice(-OVERLAP);
    if (!A2UI_IN_TEXT.test(recent)) return;
    const { readable, writable } = new TransformStream<string, string>();
    const consumed = this.#link.consume(readable, this.#delivery(true, this.#created.size > 0));
    // The failure surfaces through `write` or `end`; until then it must not count as unhandled.
    consumed.catch(() => {});
    text.stream = { writer: writable.getWriter(), consumed };
    await text.stream.writer.write(text.whole);
  }

  /** Replaces the text called `key`. Agents that resend a growing text are only continuing it. */
  async rewrite(key: string, whole: string): Promise<void> {
    const before = this.#texts.get(key)?.whole ?? '';
    if (whole.startsWith(before)) return this.write(key, whole.slice(before.length));
    await this.end(key);
    await this.write(key, whole);
  }

  async end(key: string): Promise<void> {
    const text = this.#texts.get(key);
    if (!text) return;
    this.#texts.delete(key);
    this.#held -= text.whole.length + key.length;
    if (text.stream) await Promise.all([text.stream.writer.close(), text.stream.consumed]);
    else this.say(text.whole);
  }

  async endAll(): Promise<void> {
    for (const key of this.#texts.keys()) await this.end(key);
  }

  /** The turn failed: prose so far is passed on, and a half-received message is dropped. */
  abandon(reason: unknown): void {
    for (const { stream, whole } of this.#texts.values()) {
      if (stream) stream.writer.abort(reason).catch(() => {});
      else if (whole.length < this.#link.limits.messageSize) this.say(whole);
    }
    this.#texts.clear();
  }

  #delivery(asText: boolean, repeat: boolean): Delivery {
    /** Where in the log this batch is, while it is retelling the log. */
    let retold = -1;
    const filter = (message: unknown): boolean => {
      const print = fingerprint(message);
      const kind = kindOf(message);
      if (retold >= 0 && this.#log[retold + 1] === print) retold++;
      else retold = kind === 'createSurface' ? this.#log.indexOf(print) : -1;
      if (retold >= 0 || this.#cameAsText.get(print) === !asText) return false;
      if (kind === 'createSurface') remember(this.#created, at(message, kind, 'surfaceId'), true);
      if (kind === 'deleteSurface') {
        // The same messages may now build the surface anew.
        this.#created.delete(at(message, kind, 'surfaceId'));
        this.#cameAsText.clear();
        this.#log = [];
      }
      if (this.#log.length < MEMORY) this.#log.push(print);
      remember(this.#cameAsText, print, asText);
      return true;
    };
    return { repeat, filter };
  }
}
