import type { JsonObject } from '../../shared/json.js';
import { once } from '../../shared/load.js';
import { Backoff, RESUMES } from '../backoff.js';
import { METHOD_NOT_FOUND, refusalOf } from '../json-rpc.js';
import { Ledger } from '../ledger.js';
import { failure, isTransient } from '../request.js';
import { MEDIA_TYPE, OLD_MEDIA_TYPE, uuid } from '../shapes.js';
import type { TransportFactory, Turn } from '../transport.js';
import { type Agent, call, discover, EXTENSIONS } from './card.js';
import { type Conversation, TurnEvents } from './events.js';
import { V0_3, V1_0 } from './versions.js';

/** Task not found, and the codes of 1.0 and 0.3 for a task that has finished. */
const TASK_IS_GONE: unknown[] = [-32001, -32004, -32600];
/** How a 1.0 and a 0.3 server refuse the other's requests. */
const WRONG_VERSION: unknown[] = [-32009, METHOD_NOT_FOUND];

/** An A2A agent, 0.3 or 1.0, over JSON-RPC. `src` is its base URL or the URL of its card. */
export const a2a: TransportFactory = (link) => {
  const card = once(() => discover(link));
  const conversation: Conversation = { ledger: new Ledger(), contextId: link.options.conversationId };

  function messageFor({ version, extensions }: Agent, { messages, metadata, text }: Turn, taskId?: string): JsonObject {
    const isOld = messages.every((message) => (message.version ?? 'v0.9') === 'v0.9');
    const mediaType = conversation.mediaType ?? (isOld ? OLD_MEDIA_TYPE : MEDIA_TYPE);
    return {
      ...version.fromUser,
      messageId: uuid(),
      contextId: conversation.contextId,
      taskId,
      parts: [...(text === undefined ? [] : [version.textPart(text)]), ...version.dataParts(messages, mediaType)],
      // Some agents read this list instead of the header, and some use A2UI without saying so on their card.
      extensions: extensions.length ? extensions : EXTENSIONS,
      metadata,
    };
  }

  /** Sends the turn. It goes out again only after a refusal which shows that the agent did not act on it. */
  async function deliver(
    agent: Agent,
    turn: Turn,
    events: TurnEvents,
    taskId?: string,
    switched = false,
  ): Promise<void> {
    const { streaming, version } = agent;
    const params = { message: messageFor(agent, turn, taskId), ...(streaming ? {} : version.blocking) };
    try {
      for await (const result of call(link, agent, streaming ? 'stream' : 'send', params)) {
        await events.apply(result, streaming);
      }
    } catch (error) {
      const code = events.count ? undefined : refusalOf(error).rpcCode;
      if (taskId && TASK_IS_GONE.includes(code)) {
        conversation.taskId = undefined;
        return deliver(agent, turn, events, undefined, switched);
      }
      if (switched || !WRONG_VERSION.includes(code)) throw error;
      agent.version = version === V1_0 ? V0_3 : V1_0;
      await deliver(agent, turn, events, taskId, true).catch((second: unknown) => {
        if (events.count) throw second;
        agent.version = version;
        throw error;
      });
    }
  }

  /** Follows a task that is still running: by its stream if it has one, else by asking for it. */
  async function rejoin(agent: Agent, events: TurnEvents): Promise<void> {
    const read = async (name: 'subscribe' | 'getTask'): Promise<void> => {
      for await (const result of call(link, agent, name, { id: events.taskId })) {
        link.status('open');
        await events.apply(result, false);
      }
    };
    if (agent.streaming) {
      // A task that finished in the meantime has no stream, and the agent refuses.
      await read('subscribe').catch((error: unknown) => {
        if (refusalOf(error).rpcCode === undefined) throw error;
      });
    }
    if (!events.settled) await read('getTask');
  }

  async function converse(agent: Agent, turn: Turn, events: TurnEvents): Promise<void> {
    const backoff = new Backoff(link, RESUMES);
    let reason: unknown;
    try {
      await deliver(agent, turn, events, conversation.taskId);
      if (!events.count) throw failure('The agent closed the stream without answering.');
      // The end of a stream ends the turn, since neither `final` nor the last state is reliable.
      if (agent.streaming) return;
    } catch (error) {
      if (!isTransient(error) || !(events.taskId || events.settled)) throw error;
      reason = error;
    }
    while (events.taskId && !events.settled) {
      await backoff.wait(reason);
      const { count } = events;
      reason = await rejoin(agent, events).catch((error: unknown) => error);
      // The first result only restates the task, so it takes two to show progress.
      if (events.count > count + 1) backoff.reset();
    }
  }

  return {
    async open() {
      await card.get();
    },
    async send(turn) {
      const events = new TurnEvents(link, conversation);
      try {
        await converse(await card.get(), turn, events);
        await events.finish();
      } catch (error) {
        events.reply.abandon(error);
        throw error;
      }
    },
  };
};
