import { MESSAGE_KEYS, messageKeysOf } from '../protocol/envelope.js';
import { isObject, type JsonObject, own } from '../shared/json.js';

// Agent protocols carry A2UI among other things. These tell it apart by its outline; validation comes later.

export const MEDIA_TYPE = 'application/a2ui+json';
/** The spelling of v0.8 and v0.9. */
export const OLD_MEDIA_TYPE = 'application/json+a2ui';

export const mediaTypeOf = (value: unknown): string | undefined =>
  [MEDIA_TYPE, OLD_MEDIA_TYPE].find((type) => textOf(value).toLowerCase().startsWith(type));

/** The message key of an agent's message, in any dialect. */
export const kindOf = (message: unknown): string | undefined => messageKeysOf(message)[0];

/** Finds A2UI in what a model wrote. JSON alone is not enough, because prose may quote any JSON. */
export const A2UI_IN_TEXT = new RegExp(`<a2ui-json>|---a2ui_JSON---|["“](?:${MESSAGE_KEYS.join('|')})["”]\\s?:`);

/** The action in a message to the agent, in any dialect. */
export const actionOf = (message: JsonObject): JsonObject | undefined =>
  [message.action, message.userAction].find(isObject);

/** Follows keys through outside data, and gives `undefined` where one is missing. */
export const at = (value: unknown, ...keys: string[]): unknown => keys.reduce(own, value);

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const objectsIn = (value: unknown): JsonObject[] => listOf(value).filter(isObject);

/** A version 4 UUID. `crypto.randomUUID` is missing on pages served over plain HTTP. */
export function uuid(): string {
  const hex = Array.from(crypto.getRandomValues(new Uint8Array(30)), (byte) => (byte % 16).toString(16)).join('');
  return hex.replace(/(.{8})(.{4})(.{3})(.{3})/, '$1-$2-4$3-8$4-');
}
