import { messageKeysOf } from '../protocol/envelope.js';
import { at, isObject, type JsonObject, own, textOf } from '../shared/json.js';
import { WRAPPER_KEYS } from '../stream/scanner.js';
import type { TurnRequest } from './transport.js';

// Agent protocols carry A2UI among other things. These tell it apart by its outline; validation comes later.

export const MEDIA_TYPE = 'application/a2ui+json';
/** The spelling of v0.8 and v0.9. */
export const OLD_MEDIA_TYPE = 'application/json+a2ui';

export const mediaTypeOf = (value: unknown): string | undefined =>
  [MEDIA_TYPE, OLD_MEDIA_TYPE].find((type) => textOf(value).toLowerCase().startsWith(type));

/** The message key of an agent's message, in any dialect. */
export const kindOf = (message: unknown): string | undefined => messageKeysOf(message)[0];

export const surfaceIdOf = (message: unknown): unknown => at(message, kindOf(message) ?? '', 'surfaceId');

/** The list under any of the keys in which agent SDKs wrap messages. */
export const wrappedIn = (value: unknown): unknown[] | undefined =>
  WRAPPER_KEYS.map((key) => own(value, key)).find(Array.isArray);

/** The action in a message to the agent, in any dialect. */
export const actionOf = (message: JsonObject): JsonObject | undefined =>
  [message.action, message.userAction].find(isObject);

/** A request as a user message for a model: the person's words, or else its messages as lines of JSON. */
export const wordsOf = ({ text, messages }: Omit<TurnRequest, 'metadata'>): string =>
  text ?? messages.map((message) => JSON.stringify(message)).join('\n');

/** A version 4 UUID. `crypto.randomUUID` is missing on pages served over plain HTTP. */
export function uuid(): string {
  const hex = Array.from(crypto.getRandomValues(new Uint8Array(30)), (byte) => (byte % 16).toString(16)).join('');
  return hex.replace(/(.{8})(.{4})(.{3})(.{3})/, '$1-$2-4$3-8$4-');
}
