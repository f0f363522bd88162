import { overLimit } from '../shared/limits.js';
import type { Delivery } from '../store/apply.js';
import { Framer } from '../stream/framer.js';
import { type Item, messageItem } from '../stream/items.js';
import { fingerprint, remember } from './fingerprint.js';
import { kindOf, surfaceIdOf } from './shapes.js';
import type { Link } from './transport.js';

/** The forms in which an agent protocol can carry a message. */
type Form = 'data' | 'text' | 'tool';

/** A model's text that is still arriving. */
interface OpenText {
  readonly framer: Framer;
  /** Some of its prose has been passed on. */
  hasSpoken: boolean;
}

export interface AnswerDelivery extends Delivery {
  /** The batch sums up what has come before, as the last artifact of a task may. */
  restates?: boolean;
  form?: Form;
}

/**
 * What an agent says in one turn, as messages and as a model's text. Agents repeat themselves within a turn, by
 * starting again from `createSurface` or by sending the same UI in two forms, and neither is an error.
 */
export class Answer {
  /** The form in which each message came. */
  readonly #forms = new Map<number, Form>();
  readonly #created = new Map<unknown, true>();
  readonly #texts = new Map<string, OpenText>();
  #size = 0;

  constructor(readonly link: Link) {}

  /** Applies one batch. */
  apply(messages: unknown[], delivery: AnswerDelivery = {}): void {
    this.#take(messages.map(messageItem), delivery);
  }

  /** Adds a piece to the text called `key`. */
  write(key: string, piece: string): void {
    const { limits } = this.link;
    let text = this.#texts.get(key);
    this.#size += piece.length + (text ? 0 : key.length);
    if (this.#size > limits.stateSize) throw overLimit(limits, 'stateSize', "The agent's text is too long");
    if (!text) this.#texts.set(key, (text = { framer: new Framer(limits), hasSpoken: false }));
    this.#takeText(text, text.framer.push(piece));
  }

  /** Passes on a complete text. */
  say(text: string): void {
    this.write('', text);
    this.end('');
  }

  /** Whether the text called `key` has stopped in the middle of a message, or of a model's reasoning. */
  isInside(key: string): boolean {
    return !!this.#texts.get(key)?.framer.isInside;
  }

  end(key: string): void {
    const text = this.#texts.get(key);
    this.#texts.delete(key);
    if (text) this.#takeText(text, text.framer.end());
  }

  endAll(): void {
    for (const key of this.#texts.keys()) this.end(key);
  }

  /** The turn has failed, so a half-received message is dropped. */
  abandon(): void {
    for (const text of this.#texts.values()) this.#takeText(text, text.framer.abort());
    this.#texts.clear();
  }

  #takeText(text: OpenText, items: Item[]): void {
    for (const item of items) {
      const apart = !text.hasSpoken;
      text.hasSpoken ||= item.type === 'prose';
      this.#take([item.type === 'prose' ? { ...item, apart } : item], { form: 'text' });
    }
  }

  #take(items: Item[], { form = 'data', restates, repeat, ...delivery }: AnswerDelivery): void {
    const prints = items.map((item) => (item.type === 'message' ? fingerprint(item.value) : NaN));
    const startsOver = items.some(
      (item) =>
        item.type === 'message' && kindOf(item.value) === 'createSurface' && this.#created.has(surfaceIdOf(item.value)),
    );
    const isRetold = (restates || startsOver) && form !== 'text';
    const earlier = prints.map((print) => (print ? this.#forms.get(print) : undefined));
    const isTwin = earlier.every((other) => other && other !== form);
    if (isTwin) return;

    const marked = items.map((item, index) => {
      if (item.type !== 'message') return item;
      this.#note(item.value, prints[index]!, form);
      return isRetold && earlier[index] ? { ...item, seen: true } : item;
    });
    void this.link.take(marked, { ...delivery, repeat: repeat || startsOver });
  }

  #note(message: unknown, print: number, form: Form): void {
    const kind = kindOf(message);
    if (kind === 'createSurface') remember(this.#created, surfaceIdOf(message), true);
    if (kind === 'deleteSurface') {
      // The same messages may now build the surface anew, in any form.
      this.#created.delete(surfaceIdOf(message));
      this.#forms.clear();
    }
    remember(this.#forms, print, form);
  }
}
