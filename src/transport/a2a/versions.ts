import type { JsonObject } from '../../shared/json.js';

/** What A2A 0.3 and 1.0 spell differently on the way to the agent. Replies are read in either spelling. */
export interface Version {
  stream: string;
  send: string;
  subscribe: string;
  getTask: string;
  cancel: string;
  /** Only a version's own headers are sent, because a server's CORS rules may not allow those of the other. */
  headers: Record<string, string>;
  extensionsHeader: string;
  /** Added to the parameters of `send`. */
  blocking: JsonObject;
  /** Added to each message. */
  fromUser: JsonObject;
  textPart(text: string): JsonObject;
  dataParts(messages: JsonObject[], mimeType: string): JsonObject[];
}

export const V0_3: Version = {
  stream: 'message/stream',
  send: 'message/send',
  subscribe: 'tasks/resubscribe',
  getTask: 'tasks/get',
  cancel: 'tasks/cancel',
  headers: {},
  extensionsHeader: 'X-A2A-Extensions',
  blocking: { configuration: { blocking: true } },
  fromUser: { kind: 'message', role: 'user' },
  textPart: (text) => ({ kind: 'text', text }),
  // In 0.3, `data` has to be an object.
  dataParts: (messages, mimeType) => messages.map((data) => ({ kind: 'data', data, metadata: { mimeType } })),
};

export const V1_0: Version = {
  stream: 'SendStreamingMessage',
  send: 'SendMessage',
  subscribe: 'SubscribeToTask',
  getTask: 'GetTask',
  cancel: 'CancelTask',
  headers: { 'A2A-Version': '1.0' },
  extensionsHeader: 'A2A-Extensions',
  blocking: {},
  fromUser: { role: 'ROLE_USER' },
  textPart: (text) => ({ text }),
  dataParts: (data, mimeType) => (data.length ? [{ data, mediaType: mimeType, metadata: { mimeType } }] : []),
};
