import { messageOf, quote } from '../../shared/fault.js';
import { type JsonObject, own, sizeOf } from '../../shared/json.js';
import { overLimit } from '../../shared/limits.js';
import { Ledger, remember } from '../ledger.js';
import { Reply } from '../reply.js';
import { failure } from '../request.js';
import { at, kindOf, listOf, objectsIn, textOf, uuid } from '../shapes.js';
import type { Link } from '../transport.js';
import type { History } from './history.js';
import { applyPatch } from './patch.js';

export const A2UI_ACTIVITY = 'a2ui-surface';

/** How many activities keep their content, which only a delta needs. */
const PATCHABLE = 64;

/** The A2UI activities of a thread. Each holds all of its operations so far, and only the changes are applied. */
export class Activities {
  readonly #link: Link;
  readonly #ledger = new Ledger();
  readonly #contents = new Map<string, unknown>();

  constructor(link: Link) {
    this.#link = link;
  }

  snapshot(reply: Reply, id: string, content: unknown, replace = true): void {
    if (!replace && (this.#contents.has(id) || this.#ledger.has(id))) return;
    const hadFailed = own(this.#contents.get(id), 'status') === 'failed';
    this.#contents.delete(id);
    remember(this.#contents, id, content, PATCHABLE);
    if (own(content, 'status') === 'failed' && !hadFailed) {
      this.#link.report(`The agent could not build its UI: ${quote(own(content, 'error'))}.`);
    }
    // While the agent is building or retrying there is only a status, and what was applied still stands.
    const operations = listOf(own(content, 'a2ui_operations'));
    if (!operations.length) return;
    // The middleware opens every activity with `createSurface`, also when it updates an existing surface.
    const repeat = this.#ledger.has(id) || operations.some((operation) => kindOf(operation) === 'createSurface');
    reply.apply(this.#ledger.replace(id, operations), repeat);
  }

  delta(reply: Reply, id: string, patch: unknown): void {
    let content: unknown;
    try {
      content = applyPatch(this.#contents.get(id) ?? {}, patch, this.#link.limits);
    } catch (error) {
      return this.#link.report(`A change to the activity ${quote(id)} was left out. ${messageOf(error)}`);
    }
    this.snapshot(reply, id, content);
  }
}

/** What lasts from one run to the next. */
export interface Thread {
  readonly id: string;
  readonly history: History;
  readonly activities: Activities;
  state: unknown;
  /** The ids of the questions on which the last run stopped. */
  interrupts: unknown[];
}

/** Applies the events of one run. UI in tool calls and results is left alone, since the activities repeat it. */
export class Run {
  readonly reply: Reply;
  finished = false;
  readonly #link: Link;
  readonly #thread: Thread;
  /** A chunk without an id continues the last text or call. */
  #messageId = uuid();
  #callId = '';
  #recorded = 0;

  constructor(link: Link, thread: Thread) {
    this.#link = link;
    this.#thread = thread;
    this.reply = new Reply(link);
  }

  async apply(event: JsonObject): Promise<void> {
    const { history, activities } = this.#thread;
    const id = textOf(event.messageId);
    switch (event.type) {
      case 'TEXT_MESSAGE_START':
      case 'TEXT_MESSAGE_CONTENT':
      case 'TEXT_MESSAGE_CHUNK':
        return this.#text(id || this.#messageId, event);
      case 'TEXT_MESSAGE_END':
        return this.reply.end(id);
      case 'REASONING_MESSAGE_START':
      case 'REASONING_MESSAGE_CONTENT':
        this.#record(event.delta, id);
        return void history.addText(id, 'reasoning', textOf(event.delta));
      case 'REASONING_ENCRYPTED_VALUE':
        return history.seal(event);
      case 'TOOL_CALL_START':
      case 'TOOL_CALL_ARGS':
      case 'TOOL_CALL_CHUNK':
        this.#callId = textOf(event.toolCallId) || this.#callId;
        this.#record(event.delta, event.toolCallName && event);
        return history.addToCall(this.#callId, event);
      case 'TOOL_CALL_RESULT':
        this.#record(event);
        return history.addResult(event);
      case 'MESSAGES_SNAPSHOT':
        return this.#messages(objectsIn(event.messages));
      case 'ACTIVITY_SNAPSHOT':
        if (event.activityType !== A2UI_ACTIVITY) return;
        return activities.snapshot(this.reply, id, event.content, event.replace !== false);
      case 'ACTIVITY_DELTA':
        if (event.activityType !== A2UI_ACTIVITY) return;
        return activities.delta(this.reply, id, event.patch);
      case 'STATE_SNAPSHOT':
        this.#thread.state = event.snapshot;
        return;
      case 'STATE_DELTA':
        return this.#patchState(event.delta);
      case 'RUN_STARTED':
        this.finished = false;
        return;
      case 'RUN_FINISHED':
        this.finished = true;
        this.#thread.interrupts = objectsIn(at(event, 'outcome', 'interrupts')).map((interrupt) => interrupt.id);
        return this.reply.endAll();
      case 'RUN_ERROR':
        throw failure(`The agent's run failed: ${quote(event.message)}${event.code ? ` (${quote(event.code)})` : ''}.`);
    }
  }

  /** Counts what the run adds to the history, which an endless run would otherwise grow without bound. */
  #record(...values: unknown[]): void {
    this.#recorded += sizeOf(values[0]) + sizeOf(values[1]);
    if (this.#recorded > this.#link.limits.messageSize) {
      throw overLimit(this.#link.limits, 'messageSize', "The run's messages are too large");
    }
  }

  async #text(id: string, event: JsonObject): Promise<void> {
    const { history } = this.#thread;
    // Chunks have no end event: the next id ends the last text.
    if (event.type === 'TEXT_MESSAGE_CHUNK' && id !== this.#messageId) await this.reply.end(this.#messageId);
    this.#messageId = id;
    const delta = textOf(event.delta);
    this.#record(delta, history.has(id) ? undefined : event);
    const { role } = history.addText(id, textOf(event.role) || 'assistant', delta);
    if (role === 'assistant' && delta) await this.reply.write(id, delta);
  }

  #messages(messages: JsonObject[]): void {
    const { history, activities } = this.#thread;
    // Agents may give old messages new ids here, so what was already said is told by its words.
    const said = new Set(history.messages.map(({ content }) => content));
    const latestPrompt = messages.findLastIndex(({ role }) => role === 'user');
    for (const [index, { id, role, activityType, content }] of messages.entries()) {
      if (activityType === A2UI_ACTIVITY) activities.snapshot(this.reply, textOf(id), content);
      else if (role === 'assistant' && index > latestPrompt && !said.has(content)) this.reply.say(textOf(content));
    }
    history.replace(messages);
  }

  #patchState(patch: unknown): void {
    try {
      this.#thread.state = applyPatch(this.#thread.state, patch, this.#link.limits);
    } catch (error) {
      this.#link.report(`A change to the agent's state was left out. ${messageOf(error)}`, 'warning');
    }
  }
}
