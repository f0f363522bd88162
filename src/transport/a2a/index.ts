import { failure } from '../../shared/failure.js';
import { messageOf } from '../../shared/fault.js';
import { type JsonObject, own, textOf } from '../../shared/json.js';
import { once } from '../../shared/load.js';
import { Deadline } from '../../shared/time.js';
import { Backoff, RESUMES, STEADY } from '../backoff.js';
import { METHOD_NOT_FOUND, refusalOf } from '../json-rpc.js';
import { isTransient } from '../request.js';
import { ResentLists } from '../resent-lists.js';
import { MEDIA_TYPE, OLD_MEDIA_TYPE, uuid } from '../shapes.js';
import type { TransportFactory, TurnLink, TurnRequest } from '../transport.js';
import { negotiate } from './capabilities.js';
import { type Agent, call, discover, extensionsOf, notify } from './card.js';
import { type Context, TurnEvents } from './events.js';
import { V0_3, V1_0 } from './versions.js';

/** Task not found, and the codes with which the SDKs refuse a message to a task that has finished. */
const TASK_IS_GONE: unknown[] = [-32001, -32004, -32600, -32602];
/** How a 1.0 and a 0.3 server refuse the other's requests. */
const WRONG_VERSION: unknown[] = [-32009, METHOD_NOT_FOUND];

/** Some servers leave out a task's history unless it is asked for. */
const WITH_HISTORY = { historyLength: 10_000 };

function unlessRefused(error: unknown): void {
  if (refusalOf(error).rpcCode === undefined) throw error;
}

/** One turn with an A2A agent. */
class Exchange {
  readonly events: TurnEvents;

  constructor(
    readonly agent: Agent,
    readonly context: Context,
    readonly request: TurnRequest,
    readonly link: TurnLink,
  ) {
    this.events = new TurnEvents(link, context);
  }

  async run(): Promise<void> {
    const { agent, events, context } = this;
    const backoff = new Backoff(this.link, RESUMES);
    try {
      await this.#deliver(context.taskId);
      if (!events.count) throw failure('The agent closed the stream without answering.', 'agent');
    } catch (error) {
      if (!isTransient(error) || !(events.taskId || events.settled)) throw error;
      return this.#recover(backoff, error);
    }
    // The end of a stream ends the turn, since neither `final` nor the last state is reliable.
    if (!agent.streaming) await this.#follow(backoff);
  }

  #message(taskId: string | undefined): JsonObject {
    const { agent, context, link } = this;
    const { messages, metadata, text } = this.request;
    const { version } = agent;
    const isOld = messages.every((message) => (message.version ?? 'v0.9') === 'v0.9');
    const mediaType = context.mediaType ?? (isOld ? OLD_MEDIA_TYPE : MEDIA_TYPE);
    return {
      ...version.fromUser,
      messageId: (this.events.messageId = uuid()),
      contextId: context.contextId,
      taskId,
      parts: [...(text === undefined ? [] : [version.textPart(text)]), ...version.dataParts(messages, mediaType)],
      // Some agents read this list instead of the header, and some use A2UI without saying so on their card.
      extensions: extensionsOf(agent.versions.size ? agent.versions.keys() : undefined),
      metadata: negotiate(metadata, agent, link),
    };
  }

  /** Sends the turn. It goes out again only after a refusal which shows that the agent did not act on it. */
  async #deliver(taskId: string | undefined, switched = false): Promise<void> {
    const { agent, events } = this;
    const { streaming, version } = agent;
    const params = { message: this.#message(taskId), ...(streaming ? {} : version.blocking) };
    try {
      for await (const result of call(this.link, agent, streaming ? 'stream' : 'send', params)) {
        events.apply(result, streaming);
      }
    } catch (error) {
      const code = events.count ? undefined : refusalOf(error).rpcCode;
      if (taskId && TASK_IS_GONE.includes(code)) {
        this.context.taskId = undefined;
        return this.#deliver(undefined, switched);
      }
      if (switched || !WRONG_VERSION.includes(code)) throw error;
      agent.version = version === V1_0 ? V0_3 : V1_0;
      await this.#deliver(taskId, true).catch((second: unknown) => {
        if (events.count) throw second;
        agent.version = version;
        throw error;
      });
    }
  }

  /**
   * Follows a task whose stream was cut. An agent's crash looks the same, and leaves a task that stays as it is for ever,
   * on a server that answers and sends keep-alives. So only progress counts as hearing from it, and a task that has
   * not even begun gets a few seconds.
   */
  #recover(backoff: Backoff, cut: unknown): Promise<void> {
    const { events, link } = this;
    return new Promise<void>((resolve, reject) => {
      const stalled = new Deadline(() => reject(failure(`${messageOf(cut)} The task has not moved since.`, 'cut')));
      let last: string | undefined;
      const watch = () => {
        if (events.progress === last) return;
        last = events.progress;
        stalled.set(Date.now() + (events.state === 'submitted' ? STEADY : link.limits.silence));
      };
      this.#follow(backoff, cut, watch)
        .then(resolve, reject)
        .finally(() => stalled.set(Infinity));
    });
  }

  /** Follows a task that is still running: by its stream if it has one, else by asking for it. */
  async #follow(backoff: Backoff, reason?: unknown, onResult?: () => void): Promise<void> {
    const { agent, events, link } = this;
    const read = async (name: 'subscribe' | 'getTask'): Promise<void> => {
      for await (const result of call(link, agent, name, {
        id: events.taskId,
        ...(name === 'getTask' && WITH_HISTORY),
      })) {
        link.status('open');
        events.apply(result, false);
        onResult?.();
      }
    };
    const rejoin = async (): Promise<void> => {
      // The task may have ended in the meantime, and then some servers refuse a stream and others keep it silent.
      if (!agent.streaming) return read('getTask');
      await read('getTask').catch(unlessRefused);
      if (events.settled) return;
      await read('subscribe').catch(unlessRefused);
      // A stream may have left out what happened just before it.
      await read('getTask').catch((error: unknown) => {
        if (!events.settled) throw error;
      });
    };
    while (events.taskId && !events.settled) {
      await backoff.wait(reason);
      const { progress } = events;
      reason = await rejoin().catch((error: unknown) => error);
      if (events.progress !== progress) backoff.reset();
    }
  }
}

/** An A2A agent, 0.3 or 1.0, over JSON-RPC. `src` is its base URL or the URL of its card. */
export const a2a: TransportFactory = (link) => {
  const card = once(() => discover(link));
  const saved = (key: string) => textOf(own(link.saved, key)) || undefined;
  const context: Context = {
    lists: new ResentLists(own(link.saved, 'lists')),
    contextId: saved('conversationId') ?? link.options.conversationId,
    taskId: saved('taskId'),
    mediaType: saved('mediaType'),
  };

  return {
    serial: true,
    async open() {
      await card.get();
    },
    async send(request, turn) {
      const agent = await card.get();
      const exchange = new Exchange(agent, context, request, turn);
      const { events } = exchange;
      turn.onStop(() => {
        const id = events.taskId || context.taskId;
        context.taskId = undefined;
        if (id && !events.settled) notify(turn, agent, 'cancel', { id });
      });
      try {
        await exchange.run();
        events.finish();
      } catch (error) {
        events.answer.abandon();
        throw error;
      }
    },
    save() {
      const { contextId, taskId, mediaType, lists } = context;
      // Only a task that goes on will repeat what it has said.
      return { conversationId: contextId, taskId, mediaType, lists: taskId ? lists.keys : [] };
    },
  };
};
