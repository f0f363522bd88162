import { quote } from '../../shared/fault.js';
import { isObject, type JsonObject, own } from '../../shared/json.js';
import { type Ledger, remember } from '../ledger.js';
import { Reply } from '../reply.js';
import { failure } from '../request.js';
import { at, kindOf, mediaTypeOf, objectsIn, textOf, uuid } from '../shapes.js';
import type { Link } from '../transport.js';

/** The A2UI media type of a part, from any of the three places where agents put it. */
export const labelOf = (part: JsonObject): string | undefined =>
  [part.mediaType, at(part, 'metadata', 'mimeType'), part.mimeType].map(mediaTypeOf).find(Boolean);

/** `data` is an array, one message, `{messages}`, or `{value}` where a 1.0 server has wrapped an array for 0.3. */
const unwrap = (data: unknown): unknown[] =>
  [data, own(data, 'value'), own(data, 'messages')].find(Array.isArray) ?? [data];

/** The texts and A2UI messages in some parts, in order. Files and other data are not for a renderer. */
export const itemsIn = (parts: unknown): unknown[] =>
  objectsIn(parts).flatMap((part) => {
    if (typeof part.text === 'string') return [part.text];
    const messages = part.data === undefined ? [] : unwrap(part.data);
    return labelOf(part) || messages.some(kindOf) ? messages : [];
  });

export const sort = (items: unknown[]): { texts: string[]; messages: unknown[] } => ({
  texts: items.filter((item) => typeof item === 'string'),
  messages: items.filter((item) => typeof item !== 'string'),
});

/** What lasts from one turn to the next. */
export interface Conversation {
  /** Every message and artifact so far, because a task repeats them all. */
  readonly ledger: Ledger;
  contextId?: string;
  /** The task that is waiting for input, if one is. */
  taskId?: string;
  mediaType?: string;
}

const WAITING = ['input-required', 'auth-required'];
const FAILED = ['failed', 'rejected', 'canceled'];

/** A 1.0 result holds the event under a key; a 0.3 result, and that of `GetTask`, is the event. */
const eventIn = (result: JsonObject): JsonObject =>
  [result.task, result.message, result.statusUpdate, result.artifactUpdate].find(isObject) ?? result;

/** `TASK_STATE_INPUT_REQUIRED` and `input-required` are the same state. */
const stateOf = (status: unknown): string =>
  textOf(own(status, 'state'))
    .toLowerCase()
    .replace(/^task_state_/, '')
    .replace('_', '-');

/** Applies the events of one turn, and follows the state of its task. */
export class TurnEvents {
  readonly reply: Reply;
  count = 0;
  taskId = '';
  /** The agent has answered, finished or stopped to wait. */
  settled = false;
  readonly #link: Link;
  readonly #conversation: Conversation;
  readonly #turn = uuid();
  readonly #artifacts = new Map<string, true>();
  #status: unknown;

  constructor(link: Link, conversation: Conversation) {
    this.#link = link;
    this.#conversation = conversation;
    this.reply = new Reply(link);
  }

  async apply(result: JsonObject, streamed: boolean): Promise<void> {
    const event = eventIn(result);
    const isTask = 'status' in event && 'id' in event;
    const isOpening = streamed && this.count === 0 && isTask;
    this.count++;
    this.#conversation.contextId = textOf(event.contextId) || this.#conversation.contextId;
    if ('parts' in event) {
      this.#message(event);
      this.settled ||= !this.taskId;
      return;
    }
    this.taskId = textOf(isTask ? event.id : event.taskId) || this.taskId;
    if (isObject(event.artifact)) await this.#artifact(event.artifact, event);
    // The status message is often the last of the history too, and belongs after the artifacts.
    const latest = at(event, 'status', 'message', 'messageId');
    for (const message of objectsIn(event.history)) if (!latest || message.messageId !== latest) this.#message(message);
    for (const artifact of objectsIn(event.artifacts)) await this.#artifact(artifact);
    if (!isObject(event.status)) return;
    const state = stateOf(event.status);
    // A continued task opens with the state that the last turn left it in.
    const isStale = isOpening && this.taskId === this.#conversation.taskId && WAITING.includes(state);
    this.settled = !isStale && [...WAITING, ...FAILED, 'completed'].includes(state);
    this.#conversation.taskId = WAITING.includes(state) ? this.taskId : undefined;
    this.#status = event.status;
    if (this.settled) await this.reply.endAll();
    if (isObject(event.status.message)) this.#message(event.status.message, FAILED.includes(state));
  }

  /** An agent's crash arrives as a failed task, not as a JSON-RPC error. */
  async finish(): Promise<void> {
    await this.reply.endAll();
    const state = stateOf(this.#status);
    const reason = sort(itemsIn(at(this.#status, 'message', 'parts'))).texts.join(' ');
    if (FAILED.includes(state)) throw failure(`The agent's task ended as ${state}${reason && `: ${quote(reason)}`}.`);
    if (state === 'auth-required') this.#link.report('The agent needs authorisation to go on.', 'warning');
  }

  #read(parts: unknown): unknown[] {
    this.#conversation.mediaType = objectsIn(parts).map(labelOf).find(Boolean) ?? this.#conversation.mediaType;
    return itemsIn(parts);
  }

  #message(message: JsonObject, isFailure = false): void {
    if (/user/i.test(textOf(message.role))) return;
    const { ledger } = this.#conversation;
    const items = this.#read(message.parts);
    const key = `message ${textOf(message.messageId) || uuid()}`;
    const isKnown = ledger.has(key);
    const unseen = ledger.replace(key, items);
    // Some agents give each status a new id and all the parts so far.
    const { texts, messages } = sort(isKnown ? unseen : ledger.extend(this.#turn, items));
    if (!isFailure) for (const text of texts) this.reply.say(text);
    this.reply.apply(messages, isKnown);
  }

  /** `update` is the event, if the artifact came in one and not in a task's account of itself. */
  async #artifact(artifact: JsonObject, update?: JsonObject): Promise<void> {
    const { ledger } = this.#conversation;
    const items = this.#read(artifact.parts);
    const key = `artifact ${this.taskId} ${textOf(artifact.artifactId)}`;
    const appends = update?.append === true;
    const repeat = ledger.has(key) && !appends;
    const changes = appends ? ledger.append(key, items) : ledger.replace(key, items);
    // Sending an artifact again, unchanged, in a later turn is how an agent resets a form.
    const isResent = update && !changes.length && !this.#artifacts.has(key);
    if (update) remember(this.#artifacts, key, true);
    const { texts, messages } = sort(isResent ? items : changes);
    if (texts.length && update && !appends) await this.reply.rewrite(key, sort(items).texts.join(''));
    else if (texts.length) await this.reply.write(key, texts.join(''));
    if (update?.lastChunk === true) await this.reply.end(key);
    this.reply.apply(messages, repeat);
  }
}
