import { batchOf, messageKeysOf } from '../protocol/envelope.js';
import { failure, type WireFault } from '../shared/failure.js';
import { at, isObject, type JsonObject, own, textOf, tryJson } from '../shared/json.js';
import { Chunk } from '../shared/load.js';
import { type Reading, readPieces, type StreamSource } from './bytes.js';
import { agentFailure, httpFailure, isError } from './errors.js';
import { Framer } from './framer.js';
import { type Item, messageItem } from './items.js';
import type { ModelAnswer } from './models/index.js';
import type { Source } from './places.js';
import { DONE, isEventStream, locatorOfEvent, readServerEvents, type ServerEvent } from './server-events.js';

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

/** Some reading. It yields whatever it would rather wait for, so that it can also be run to its end at once. */
type Steps = Generator<unknown, void, void>;

async function run(steps: Steps): Promise<void> {
  for (const step of steps) if (step) await step;
}

/** Turns one response into items: messages, raw text, server-sent events, or a model's answer in any of these. */
export class Reader {
  /** What it reads has turned out to be a model's. */
  isModel = false;
  readonly #framer: Framer;
  /** Objects that the framers have found to be a model's or an error, and that are yet to be read. */
  readonly #claimed: { event: JsonObject; source?: Source }[] = [];
  #Answer: typeof ModelAnswer | undefined;
  #answer: ModelAnswer | undefined;
  /** Frames the model's text. */
  #answerFramer: Framer;

  constructor(readonly options: ReaderOptions) {
    this.#framer = new Framer(options.limits, this.#claim);
    this.#answerFramer = new Framer(options.limits);
    this.#Answer = options.ModelAnswer;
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
          if (typeof piece === 'string') await run(this.#takeFramed(this.#framer.push(piece)));
          else await run(this.#takeBatch(this.#claim(piece) ? [] : itemsOf(piece, options)));
        }
        await run(this.#endText());
      }
      await this.end();
    } finally {
      this.abort();
    }
  }

  /** Reads a complete text, or all the events of a stream, and waits for nothing. `ModelAnswer` must have been given. */
  readWhole(input: string | Iterable<ServerEvent>): void {
    if (typeof input === 'string') Array.from(this.#endText(input));
    else for (const event of input) Array.from(this.#takeEvent(event));
    Array.from(this.#end());
  }

  /** Any event may carry A2UI, whatever its name. Returns `false` for the one that ends the stream. */
  async readEvent(event: ServerEvent): Promise<boolean> {
    await run(this.#takeEvent(event));
    return event.data !== DONE;
  }

  /** The response is complete. Throws if it holds a model's answer that is not. */
  end(): Promise<void> {
    return run(this.#end());
  }

  /** Takes back the previews of what will never be complete. */
  abort(): void {
    const items = [...this.#framer.abort(), ...this.#answerFramer.abort()];
    if (items.length) this.options.take(items);
  }

  *#takeEvent(serverEvent: ServerEvent): Steps {
    const { event = '', data } = serverEvent;
    if (data === DONE) return this.#answer?.close();
    if (!data) return;
    if (event === 'error') this.#fail(tryJson(data) ?? data);
    else if (!HOUSEKEEPING.test(event) || batchOf(tryJson(data)).some((value) => messageKeysOf(value).length)) {
      yield* this.#takeBatch(new Framer(this.options.limits, this.#claim).end(data, locatorOfEvent(serverEvent)));
    }
  }

  *#endText(rest?: string): Steps {
    yield* this.#takeFramed(this.#framer.end(rest));
    if (this.#framer.isDone) this.#answer?.close();
  }

  *#end(): Steps {
    this.#answer?.check();
    yield this.#takeEach(this.#answerFramer.end());
  }

  readonly #claim = (event: unknown, source?: Source): boolean => {
    if (!isObject(event) || messageKeysOf(event).length) return false;
    this.isModel ||= opensModelAnswer(event);
    if (!this.isModel && !isError(event)) return false;
    this.#claimed.push({ event, source });
    return true;
  };

  #fail(error: unknown): void {
    if (this.#answer) throw agentFailure(error);
    this.options.report(agentFailure(error));
  }

  *#takeFramed(items: Item[]): Steps {
    if (this.#claimed.length) yield* this.#readClaimed();
    this.#checkForMessages(items);
    if (!this.isModel) return yield this.#takeEach(items);
    if (items.length) throw failure("The stream was cut before the end of the model's answer, or is damaged.", 'cut');
  }

  *#takeBatch(items: Item[]): Steps {
    this.#checkForMessages(items);
    if (items.length) yield this.options.take(items);
    if (this.#claimed.length) yield* this.#readClaimed();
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

  *#readClaimed(): Steps {
    const { limits, signal } = this.options;
    for (const { event, source } of this.#claimed.splice(0)) {
      if (isError(event)) {
        this.#fail(event);
        continue;
      }
      if (!this.#Answer) yield models.load(limits.timeout).then((module) => (this.#Answer = module.ModelAnswer));
      signal?.throwIfAborted();
      const Answer = this.#Answer!;
      this.#answer ??= new Answer();
      const text = this.#answer.read(event);
      const locate = source && ((index: number) => source.locate(Answer.indexInEvent(source.text, text, index)));
      yield this.#takeEach(this.#answerFramer.push(text, locate));
      if (!this.#answer.hasEnded) continue;
      // A server that runs tools, or keeps its stream open, may pipe another answer after this one.
      this.#answer.check(false);
      yield this.#takeEach(this.#answerFramer.end());
      this.#answerFramer = new Framer(limits);
    }
  }
}
