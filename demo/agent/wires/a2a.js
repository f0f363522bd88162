import { randomUUID } from 'node:crypto';
import * as current from '@a2a-js/sdk';
import * as currentServer from '@a2a-js/sdk/server';
import * as currentExpress from '@a2a-js/sdk/server/express';
import * as legacyServer from 'a2a-sdk-0.3/server';
import * as legacyExpress from 'a2a-sdk-0.3/server/express';
import express from 'express';

const mimeType = 'application/a2ui+json';

const cardFor = (streaming) => ({
  name: 'Scripted demo agent',
  description: 'Answers a few prompts with A2UI, from a script.',
  version: '1.0.0',
  capabilities: {
    streaming,
    extensions: ['v0.9.1', 'v1.0'].map((version) => ({ uri: `https://a2ui.org/a2a-extension/a2ui/${version}` })),
  },
  defaultInputModes: ['text/plain', mimeType],
  defaultOutputModes: ['text/plain', mimeType],
  skills: [],
});

/** What differs between the two official SDKs: the card, and how messages and events are spelt. */
const SDKS = {
  0.3: {
    ...legacyServer,
    ...legacyExpress,
    card: (card, url) => ({ ...card, url, protocolVersion: '0.3.0' }),
    read: (message) => message,
    task: (id, contextId) => ({ kind: 'task', id, contextId, status: { state: 'submitted' } }),
    status: (ids, state, parts) => ({
      kind: 'status-update',
      ...ids,
      final: state !== 'working',
      status: { state, message: parts && { kind: 'message', role: 'agent', messageId: randomUUID(), parts } },
    }),
    parts: (reply) =>
      typeof reply === 'string'
        ? [{ kind: 'text', text: reply }]
        : reply.map((data) => ({ kind: 'data', data, metadata: { mimeType } })),
  },
  '1.0': {
    ...currentServer,
    ...currentExpress,
    card: (card, url, legacyCompat) => ({
      ...card,
      supportedInterfaces: (legacyCompat ? ['1.0', '0.3'] : ['1.0']).map((protocolVersion) => ({
        url,
        protocolBinding: 'JSONRPC',
        protocolVersion,
      })),
    }),
    read: (message) => current.Message.toJSON(message),
    task: (id, contextId) =>
      currentServer.AgentEvent.task(
        current.Task.fromJSON({ id, contextId, status: { state: 'TASK_STATE_SUBMITTED' } }),
      ),
    status: (ids, state, parts) =>
      currentServer.AgentEvent.statusUpdate(
        current.TaskStatusUpdateEvent.fromJSON({
          ...ids,
          status: {
            state: `TASK_STATE_${state.toUpperCase().replace('-', '_')}`,
            message: parts && { role: 'ROLE_AGENT', messageId: randomUUID(), parts },
          },
        }),
      ),
    parts: (reply) => [typeof reply === 'string' ? { text: reply } : { data: reply, mediaType: mimeType }],
  },
};

function executor(sdk, agent, finalState) {
  return {
    async execute({ userMessage, task, taskId, contextId }, bus) {
      const { parts, metadata } = sdk.read(userMessage);
      const text = parts.find((part) => 'text' in part)?.text;
      const messages = parts.flatMap((part) => part.data ?? []);
      const ids = { taskId, contextId };
      if (!task) bus.publish(sdk.task(taskId, contextId));
      else if (sdk.AgentEvent) bus.publish(sdk.AgentEvent.task(task));
      for await (const reply of agent({ text, messages, metadata })) {
        bus.publish(sdk.status(ids, 'working', sdk.parts(reply)));
      }
      bus.publish(sdk.status(ids, finalState));
      bus.finished();
    },
    cancelTask: async (_, bus) => bus.finished(),
  };
}

/**
 * An A2A agent on the official SDK for `version`, which is `'0.3'` or `'1.0'`. Each turn is a task, unless
 * `finalState` is `'input-required'`, which keeps one task going.
 */
export function a2aRouter(agent, { version, streaming = true, finalState = 'completed', legacyCompat = false }) {
  const sdk = SDKS[version];
  const card = (url) => sdk.card(cardFor(streaming), url, legacyCompat);
  const compat = { legacyCompat: { enabled: legacyCompat } };
  const store = new sdk.InMemoryTaskStore();
  const requestHandler = new sdk.DefaultRequestHandler(card(''), store, executor(sdk, agent, finalState));
  return express
    .Router()
    .use('/.well-known/agent-card.json', (request, response, next) => {
      // The card names the host that was asked, so that `localhost` and `127.0.0.1` both stay on one origin.
      const url = `http://${request.host}${request.baseUrl.replace(/\/\.well-known.*/, '')}`;
      sdk.agentCardHandler({ agentCardProvider: async () => card(url), ...compat })(request, response, next);
    })
    .use(sdk.jsonRpcHandler({ requestHandler, userBuilder: sdk.UserBuilder.noAuthentication, ...compat }));
}
