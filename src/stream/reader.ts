import { batchOf, messageKeysOf } from '../protocol/envelope.js';
import { failure, type WireFault } from '../shared/failure.js';
import { at, isObject, type JsonObject, own, textOf, tryJson } from '../shared/json.js';
import { Chunk } from '../shared/load.js';
import { type Reading, readPieces, type StreamSource } from './bytes.js';
import { agentFailure, httpFailure, isError } from './errors.js';
import { Framer } from './framer.js';
import { type Item, messageItem } from './items.js';
import type { ModelAnswer } from './models/index.js';
import { DONE, isEventStream, readServerEvents, type ServerEvent } from './server-events.js';

const models = new Chunk(() => import('./models/index.js'));

/** The names of events that servers use for their own business. */
const HOUSEKEEPING = /^(?:ping|heartbeat|keep-?alive|open|connected|done|end|close)$/;
const MODEL_TYPE =
  /^(?:response\..+|message_start|content_block_.+|start|start-step|(?:text|reasoning)-(?:start|delta)|tool-input-.+)$/;

/** Whether a model's answer, streamed or whole, can begin with this. Only then is the code that reads one fetched. */
const opensModelAnswer = (value: unknown): boolean =>
  /^(?:chat\.completion|response$)/.test(textOf(own(value, 'object'))) ||
  MODEL_TYPE.test(textOf(own(value, 'type'))) ||
  (textOf(own(value, 'type')).startsWith('data-') && own(value, 'data') !== undefined) ||
  (own(value, 'type') === 'message' && Array.isArray(own(value, 'content'))) ||
  [
    at(value, 'choices', '0', 'delta'),
    at(value, 'choices', '0', 'message'),
    at(value, 'candidates', '0', 'content'),
    at(value, 'candidates', '0', 'finishReason'),
    ...['prompt_filter_results', 'promptFeedback', 'usageMetadata'].map((key) => own(value, key)),
  ].some(Boolean);

/** The items of one batch: a message, an array, `{messages}`, or complete text. */
export const itemsOf = (input: unknown, { limits }: Reading): Item[] =>
  typeof input === 'string' ? new Framer(limits).end(input) : batchOf(input).map(messageItem);

export interface ReaderOptions extends Reading {
  /** Gets each batch. Reading waits for a promise that it returns. */
  take(items: Item[]): unknown;
  /** Gets an error that the server reports in a stream which may go on. */
  report(fault: WireFault): void;
  /** Given by a caller that knows it will be needed, so that it is fetched with the caller's own code. */
  readonly ModelAnswer?: typeof ModelAnswer;
}

/** Turns one response into items: messages, raw text, server-sent events, or a model's answer in any of these. */
export class Reader {
  /** What it reads has turned out to be a model's. */
  isModel = false;
  readonly #framer: Framer;
  /** Objects that the framers have found to be a model's or an error, and that are yet to be read. */
  readonly #claimed: unknown[] = [];
  #answer: ModelAnswer | undefined;
  /** Frames the model's text. */
  #answerFramer: Framer;

  constructor(readonly options: ReaderOptions) {
    this.#framer = new Framer(options.limits, (value) => this.#claim(value));
    this.#answerFramer = new Framer(options.limits);
  }

  /** Reads a source to its end. Rejects if the source or the model fails; what came whole is kept. */
  async read(source: StreamSource): Promise<void> {
    const { options } = this;
    try {
      if ('ok' in source && !source.ok) throw await httpFailure('The server', source);
      if ('ok' in source && isEventStream(source)) {
        for await (const event of readServerEvents(source, options)) if (!(await this.readEvent(event))) break;
      } else {
        for await (const piece of readPieces(source, options)) {
          if (typeof piece === 'string') await this.#takeFramed(this.#framer.push(piece));
          else await this.#takeBatch(this.#claim(piece) ? [] : itemsOf(piece, options));
        }
        await this.#takeFramed(this.#framer.end());
        if (this.#framer.isDone) this.#answer?.close();
      }
      await this.end();
    } finally {
      this.abort();
    }
  }

  /** Any event may carry A2UI, whatever its name. Returns `false` for the one that ends the stream. */
  async readEvent({ event = '', data }: ServerEvent): Promise<boolean> {
    if (data === DONE) {
      this.#answer?.close();
      return false;
    }
    if (!data) return true;
    if (event === 'error') this.#fail(tryJson(data) ?? data);
    else if (!HOUSEKEEPING.test(event) || batchOf(tryJson(data)).some((value) => messageKeysOf(value).length)) {
      await this.#takeBatch(new Framer(this.options.limits, (value) => this.#claim(value)).end(data));
    }
    return true;
  }

  /** The response is complete. Throws if it holds a model's answer that is not. */
  async end(): Promise<void> {
    this.#answer?.check();
    await this.#takeEach(this.#answerFramer.end());
  }

  /** Takes back the previews of what will never be complete. */
  abort(): void {
    const items = [...this.#framer.abort(), ...this.#answerFramer.abort()];
    if (items.length) this.options.take(items);
  }

  #claim(value: unknown): boolean {
    if (!isObject(value) || messageKeysOf(value).length) return false;
    this.isModel ||= opensModelAnswer(value);
    if (!this.isModel && !isError(value)) return false;
    this.#claimed.push(value);
    return true;
  }

  #fail(error: unknown): void {
    if (this.#answer) throw agentFailure(error);
    this.options.report(agentFailure(error));
  }

  async #takeFramed(items: Item[]): Promise<void> {
    if (this.#claimed.length) await this.#readClaimed();
    this.#checkForMessages(items);
    if (!this.isModel) return void (await this.#takeEach(items));
    if (items.length) throw failure("The stream was cut before the end of the model's answer, or is damaged.", 'cut');
  }

  async #takeBatch(items: Item[]): Promise<void> {
    this.#checkForMessages(items);
    if (items.length) await this.options.take(items);
    if (this.#claimed.length) await this.#readClaimed();
  }

  /** An agent's own `{"type": "start"}` looks like a model's, until plain messages follow it. */
  #checkForMessages(items: Item[]): void {
    if (!this.isModel || this.#answer?.hasText || items.every(({ type }) => type === 'prose')) return;
    this.isModel = false;
    this.#answer = undefined;
  }

  /** In text, each message is a batch of its own, so that no chunk boundary matters. */
  #takeEach(items: Item[]): unknown {
    return items.map((item) => this.options.take([item])).at(-1);
  }

  async #readClaimed(): Promise<void> {
    const { limits, signal, ModelAnswer: Given } = this.options;
    for (const event of this.#claimed.splice(0)) {
      if (isError(event)) {
        this.#fail(event);
        continue;
      }
      this.#answer ??= new (Given ?? (await models.load(limits.timeout)).ModelAnswer)();
      signal?.throwIfAborted();
      await this.#takeEach(this.#answerFramer.push(this.#answer.read(event as JsonObject)));
      if (!this.#answer.hasEnded) continue;
      // A server that runs tools, or keeps its stream open, may pipe another answer after this one.
      this.#answer.check(false);
      await this.#takeEach(this.#answerFramer.end());
      this.#answerFramer = new Framer(limits);
    }
  }
}
