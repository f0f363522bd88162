import { equal } from '../../shared/json.js';
import type { Answer } from '../answer.js';
import { batchesOf, isText, textIn } from './parts.js';

/** The key of the text that the task's messages make up together. */
const MESSAGES = 'messages';

/** SDKs trim the pieces of a text, so a repeat is told without its blanks. */
const squeeze = (text: string): string => text.replace(/\s+/g, '');

/** Where some content stands in its task. */
export interface Standing {
  /** It is an artifact, or the message of the task's last status: the place for a summary of the turn. */
  readonly isResult?: boolean;
  /** The agent is known to follow the pieces of a text with all of it. */
  readonly aggregates?: boolean;
  /** It is a new version of a message or artifact that has come before. */
  readonly repeat?: boolean;
}

/**
 * The texts and messages of one turn, each of which reaches the screen once.
 *
 * A2A does not say whether a status is a token of a text, a sentence of its own, all that came before plus a little
 * more, or the whole answer once again. Agents send each of these, so they are told apart by what they hold.
 */
export class Content {
  /** Counts what was no repeat. */
  news = 0;
  /** The content of the last status. */
  #last: unknown[] = [];
  /** All the text so far, and the pieces of it since the last repeat, without blanks. */
  #said = '';
  #passage = '';
  #pieces = 0;
  #lastPiece = '';

  constructor(readonly answer: Answer) {}

  /** Takes the content of a message. */
  takeMessage(content: unknown[], standing: Standing): void {
    const last = this.#last;
    if (!content.length) return;
    this.#last = content;
    const extendsLast = content.length > last.length && last.every((one, index) => equal(one, content[index]));
    const repeatsLast = standing.isResult && equal(content, last);
    if (!repeatsLast) this.#take(MESSAGES, extendsLast ? content.slice(last.length) : content, standing);
  }

  /** Takes the content of the artifact called `key`, or what is `appended` to it. */
  takeArtifact(key: string, content: unknown[], { appended, repeat }: { appended: boolean; repeat: boolean }): void {
    if (!content.length || (!appended && equal(content, this.#last))) return;
    this.#last = [];
    this.answer.end(MESSAGES);
    this.#take(key, content, { isResult: !appended, repeat });
  }

  #take(key: string, content: unknown[], standing: Standing): void {
    const { answer } = this;
    const { isResult, repeat } = standing;
    const isRepeated = this.#repeatsText(squeeze(textIn(content)), standing);
    if (isRepeated) {
      answer.end(key);
      this.#passage = '';
      this.#pieces = 0;
    }
    for (const batch of batchesOf(content)) {
      if (!isText(batch)) answer.apply(batch, { repeat, restates: isResult && !repeat });
      else if (!isRepeated) this.#write(key, batch);
    }
    if (!isRepeated) this.news++;
  }

  #repeatsText(text: string, { isResult, aggregates }: Standing): boolean {
    if (!text) return false;
    if (isResult) return this.#said.endsWith(text);
    return (this.#pieces > 1 || !!aggregates) && text === this.#passage;
  }

  #write(key: string, piece: string): void {
    const { answer } = this;
    // A model puts a blank between its sentences, so a sentence that comes without one is a message of its own.
    const standsAlone =
      key === MESSAGES && /[.!?…]$/.test(this.#lastPiece) && /^\p{Lu}\S*\s|^\p{Lu}.*[.!?…]$/u.test(piece);
    if (standsAlone && !answer.isInside(key)) answer.end(key);
    answer.write(key, piece);
    this.#lastPiece = piece;
    this.#said += squeeze(piece);
    this.#passage += squeeze(piece);
    this.#pieces++;
  }
}
