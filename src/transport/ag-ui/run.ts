import { failure } from '../../shared/failure.js';
import { messageOf, quote } from '../../shared/fault.js';
import { at, type JsonObject, objectsIn, sizeOf, textOf, tryJson } from '../../shared/json.js';
import { overLimit } from '../../shared/limits.js';
import { Answer } from '../answer.js';
import { kindOf, uuid, wrappedIn } from '../shapes.js';
import type { Link } from '../transport.js';
import { A2UI_ACTIVITY, type Activities } from './activities.js';
import type { History } from './history.js';
import { applyPatch } from './patch.js';

/** What lasts from one run to the next. */
export interface Thread {
  readonly id: string;
  readonly history: History;
  readonly activities: Activities;
  state: unknown;
  /** The ids of the questions on which the last run stopped. */
  interrupts: unknown[];
}

/** Applies the events of one run. */
export class Run {
  readonly answer: Answer;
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
    this.answer = new Answer(link);
  }

  apply(event: JsonObject): void {
    const { history, activities } = this.#thread;
    const id = textOf(event.messageId);
    switch (event.type) {
      case 'TEXT_MESSAGE_START':
      case 'TEXT_MESSAGE_CONTENT':
      case 'TEXT_MESSAGE_CHUNK':
        return this.#text(id || this.#messageId, event);
      case 'TEXT_MESSAGE_END':
        return this.answer.end(id);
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
        this.#toolResult(event.content);
        return history.addResult(event);
      case 'MESSAGES_SNAPSHOT':
        return this.#messages(objectsIn(event.messages));
      case 'ACTIVITY_SNAPSHOT':
        if (event.activityType !== A2UI_ACTIVITY) return;
        return activities.snapshot(this.answer, id, event.content, event.replace !== false);
      case 'ACTIVITY_DELTA':
        if (event.activityType !== A2UI_ACTIVITY) return;
        return activities.delta(this.answer, id, event.patch);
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
        return this.answer.endAll();
      case 'RUN_ERROR':
        throw failure(
          `The agent's run failed: ${quote(event.message)}${event.code ? ` (${quote(event.code)})` : ''}.`,
          'agent',
        );
    }
  }

  /** Counts what the run adds to the history, which an endless run would otherwise grow without bound. */
  #record(...values: unknown[]): void {
    this.#recorded += sizeOf(values[0]) + sizeOf(values[1]);
    if (this.#recorded > this.#link.limits.messageSize) {
      throw overLimit(this.#link.limits, 'messageSize', "The run's messages are too large");
    }
  }

  #text(id: string, event: JsonObject): void {
    const { history } = this.#thread;
    // Chunks have no end event: the next id ends the last text.
    if (event.type === 'TEXT_MESSAGE_CHUNK' && id !== this.#messageId) this.answer.end(this.#messageId);
    this.#messageId = id;
    const delta = textOf(event.delta);
    this.#record(delta, history.has(id) ? undefined : event);
    const { role } = history.addText(id, textOf(event.role) || 'assistant', delta);
    if (role === 'assistant' && delta) this.answer.write(id, delta);
  }

  /** Without the middleware, which would repeat it as an activity, a tool's result is all that carries the UI. */
  #toolResult(content: unknown): void {
    const messages = wrappedIn(tryJson(textOf(content)));
    if (messages?.some(kindOf)) this.answer.apply(messages, { form: 'tool', addsCreate: true });
  }

  #messages(messages: JsonObject[]): void {
    const { history, activities } = this.#thread;
    // Agents may give old messages new ids here, so what was already said is told by its words or by its call.
    const said = new Set(history.messages.flatMap(({ content, toolCallId }) => [content, toolCallId]));
    const latestPrompt = messages.findLastIndex(({ role }) => role === 'user');
    for (const [index, { id, role, activityType, content, toolCallId }] of messages.entries()) {
      if (activityType === A2UI_ACTIVITY) activities.recall(this.answer, textOf(id), content);
      else if (role === 'tool' && !said.has(toolCallId)) this.#toolResult(content);
      else if (role === 'assistant' && index > latestPrompt && !said.has(content)) this.answer.say(textOf(content));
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
