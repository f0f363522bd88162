import { failure, saying } from '../../shared/failure.js';
import { at, isObject, type JsonObject, objectsIn, own, textOf } from '../../shared/json.js';
import { Answer } from '../answer.js';
import { remember } from '../fingerprint.js';
import type { ResentLists } from '../resent-lists.js';
import type { Link } from '../transport.js';
import { Content } from './content.js';
import { contentOf, isText, labelOf, textIn } from './parts.js';

/** What lasts from one turn to the next. */
export interface Context {
  /** Every message and artifact so far, because a task repeats them all. */
  readonly lists: ResentLists;
  contextId?: string;
  /** The task that is waiting for input, if one is. */
  taskId?: string;
  mediaType?: string;
}

const WAITING = ['input-required', 'auth-required'];
const FAILED = ['failed', 'rejected', 'canceled'];
const OVER = [...WAITING, ...FAILED, 'completed'];

/** A 1.0 result holds the event under a key; a 0.3 result, and that of `GetTask`, is the event. */
const eventIn = (result: JsonObject): JsonObject =>
  [result.task, result.message, result.statusUpdate, result.artifactUpdate].find(isObject) ?? result;

/** `TASK_STATE_INPUT_REQUIRED` and `input-required` are the same state. */
const stateOf = (status: unknown): string =>
  textOf(own(status, 'state'))
    .toLowerCase()
    .replace(/^task_state_/, '')
    .replace('_', '-');

/** ADK reports a model's error with this key, in a status whose state may still be `working`. */
const errorCodeOf = (...holders: unknown[]): string =>
  holders.map((holder) => textOf(at(holder, 'metadata', 'adk_error_code'))).find(Boolean) ?? '';

const isFromAdk = ({ metadata }: JsonObject): boolean => !!own(metadata, 'adk_invocation_id');

/** Applies the events of one turn, and follows the state of its task. */
export class TurnEvents {
  readonly answer: Answer;
  count = 0;
  taskId = '';
  state = '';
  /** The agent has answered, finished or stopped to wait. */
  settled = false;
  /** The id of the message that this turn sent. */
  messageId = '';
  readonly #content: Content;
  /** The text of each artifact that this turn has updated. */
  readonly #artifacts = new Map<string, string>();
  #statusText = '';
  /** The last error that the agent reported, and how much it had said by then. If more follows, it has recovered. */
  #error: { code: string; text: string; news: number } | undefined;

  constructor(
    readonly link: Link,
    readonly context: Context,
  ) {
    this.answer = new Answer(link);
    this.#content = new Content(this.answer);
  }

  /** Changes when the task gets anywhere. */
  get progress(): string {
    return `${this.state} ${this.#content.news}`;
  }

  apply(result: JsonObject, streamed: boolean): void {
    const { context } = this;
    const event = eventIn(result);
    const isTask = 'status' in event && 'id' in event;
    const isOpening = streamed && this.count === 0 && isTask;
    this.count++;
    context.contextId = textOf(event.contextId) || context.contextId;
    if ('parts' in event) {
      this.settled ||= !this.taskId;
      return this.#message(event, event, this.settled);
    }
    this.taskId = textOf(isTask ? event.id : event.taskId) || this.taskId;
    // A continued task opens with all that it held, and with the state that the last turn left it in.
    if (isOpening && this.taskId === context.taskId && WAITING.includes(stateOf(event.status))) return;
    if (isObject(event.artifact)) this.#artifact(event.artifact, event);
    this.#history(event);
    for (const artifact of objectsIn(event.artifacts)) this.#artifact(artifact);
    if (isObject(event.status)) this.#status(event.status, event, isTask);
  }

  /** An agent's crash arrives as a failed task, not as a JSON-RPC error. */
  finish(): void {
    const { state } = this;
    const error = this.#error?.news === this.#content.news ? this.#error : undefined;
    const words = [error?.code, error?.text || this.#statusText].filter(Boolean).join(': ');
    const reason = error?.code === 'MAX_TOKENS' ? 'length' : 'agent';
    if (FAILED.includes(state)) throw failure(`The agent's task ended as ${state}${saying(words)}`, reason);
    if (error) throw failure(`The agent reported an error${saying(words)}`, reason);
    this.answer.endAll();
    if (state === 'auth-required') this.link.report('The agent needs authorisation to go on.', 'warning');
  }

  /** Takes the status of a task or of an update. */
  #status(status: JsonObject, event: JsonObject, isTask: boolean): void {
    const state = (this.state = stateOf(status));
    const { message } = status;
    const code = errorCodeOf(message, isTask ? undefined : event);
    const text = textIn(contentOf(own(message, 'parts')));
    this.settled = OVER.includes(state) || (!!code && (isTask || event.final === true));
    this.context.taskId = WAITING.includes(state) ? this.taskId : undefined;
    this.#statusText = text;
    if (isObject(message)) this.#message(message, event, this.settled, !!code || FAILED.includes(state));
    if (code) this.#error = { code, text, news: this.#content.news };
  }

  /** What a task's history has before this turn's message was said in earlier turns, perhaps on an earlier page. */
  #history(task: JsonObject): void {
    const history = objectsIn(task.history);
    const start = history.findLastIndex(({ messageId }) => messageId === this.messageId) + 1;
    // The status message is often the last of the history too, and belongs after the artifacts.
    const latest = at(task, 'status', 'message', 'messageId');
    for (const message of history.slice(start)) {
      if (!latest || message.messageId !== latest) this.#message(message, task, false, !!errorCodeOf(message));
    }
  }

  #read(parts: unknown): unknown[] {
    this.context.mediaType = objectsIn(parts).map(labelOf).find(Boolean) ?? this.context.mediaType;
    return contentOf(parts);
  }

  #message(message: JsonObject, event: JsonObject, isResult: boolean, isError = false): void {
    if (/user/i.test(textOf(message.role))) return;
    const { lists } = this.context;
    const key = `message ${textOf(message.messageId)}`;
    if (lists.isRestored(key)) return;
    const all = this.#read(message.parts).filter((one) => !isError || !isText(one));
    const repeat = lists.has(key);
    const content = message.messageId ? lists.replace(key, all) : all;
    this.#content.takeMessage(content, { isResult, repeat, aggregates: isFromAdk(event) });
  }

  /** `update` is the event, if the artifact came in one and not in a task's account of itself. */
  #artifact(artifact: JsonObject, update?: JsonObject): void {
    const { lists } = this.context;
    const key = `artifact ${this.taskId} ${textOf(artifact.artifactId)}`;
    if (!update && lists.isRestored(key)) return;
    const all = this.#read(artifact.parts);
    const whole = textIn(all);
    const appended = update?.append === true;
    const repeat = lists.has(key) && !appended;
    const changes = appended ? lists.append(key, all) : lists.replace(key, all);
    const before = this.#artifacts.get(key);
    // Sending an artifact again, unchanged, in a later turn is how an agent resets a form.
    const isResent = update && !changes.length && before === undefined;
    let content = isResent ? all : changes;
    const grows = !appended && !!before && whole.startsWith(before);
    if (grows) content = [whole.slice(before.length), ...content.filter((one) => !isText(one))].filter(Boolean);
    else if (!appended && before && content.some(isText)) this.answer.end(key);
    if (update || content.length) remember(this.#artifacts, key, appended ? (before ?? '') + whole : whole);

    // Some versions of ADK make an artifact of their report of an error.
    const isErrorText = !!whole && whole === this.#error?.text;
    if (!isErrorText) this.#content.takeArtifact(key, content, { appended: appended || grows, repeat });
    if (update?.lastChunk === true && !errorCodeOf(artifact)) this.answer.end(key);
  }
}
