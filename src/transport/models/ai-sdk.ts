import type { TransportFactory } from '../transport.js';
import { modelTransport } from './model.js';

const message = (role: 'user' | 'assistant', turnId: string, text: string) => ({
  id: `${turnId}-${role}`,
  role,
  parts: [{ type: 'text', text }],
});

/** A route for the AI SDK's `useChat`. The route has the system prompt, since the SDK warns of one from a client. */
export const aiSdk: TransportFactory = (link) =>
  modelTransport(link, link.url, ({ conversationId, history, turnId, words, isRetry }) => ({
    ...(link.model && { model: link.model }),
    id: conversationId,
    messages: [
      ...history.flatMap((earlier) => [
        message('user', earlier.turnId, earlier.user),
        message('assistant', earlier.turnId, earlier.assistant),
      ]),
      message('user', turnId, words),
    ],
    trigger: isRetry ? 'regenerate-message' : 'submit-message',
  }));
