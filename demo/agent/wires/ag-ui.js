import { randomUUID } from 'node:crypto';
import { EventEncoder } from '@ag-ui/encoder';
import express from 'express';
import { json } from './streams.js';

/** The turn in an AG-UI run's input. Without A2UI messages, it is the person's last words. */
export function turnOf({ messages, forwardedProps: { a2uiMessages = [], ...metadata } = {} }) {
  return { messages: a2uiMessages, metadata, text: a2uiMessages.length ? undefined : messages.at(-1)?.content };
}

export function* textEvents(delta) {
  const messageId = randomUUID();
  yield { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' };
  yield { type: 'TEXT_MESSAGE_CONTENT', messageId, delta };
  yield { type: 'TEXT_MESSAGE_END', messageId };
}

/** Serves `run`, which takes a run's input and yields AG-UI events. */
export const runRouter = (run) =>
  express.Router().post('/', json, async (request, response) => {
    const encoder = new EventEncoder();
    response.set({ 'Content-Type': encoder.getContentType(), 'Cache-Control': 'no-store' }).flushHeaders();
    for await (const event of run(request.body)) response.write(encoder.encode(event));
    response.end();
  });

/** Sends the UI as the A2UI middleware does: each snapshot of an activity holds all of its operations so far. */
export const agUiRouter = (agent) =>
  runRouter(async function* (input) {
    const { threadId, runId } = input;
    const operations = [];
    yield { type: 'RUN_STARTED', threadId, runId };
    for await (const reply of agent(turnOf(input))) {
      if (typeof reply === 'string') {
        yield* textEvents(reply);
        continue;
      }
      operations.push(...reply);
      const content = { a2ui_operations: operations };
      yield { type: 'ACTIVITY_SNAPSHOT', messageId: `a2ui-surface-${runId}`, activityType: 'a2ui-surface', content };
    }
    yield { type: 'RUN_FINISHED', threadId, runId };
  });
