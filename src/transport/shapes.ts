import { isObject, type JsonObject, own } from '../json.js';

// Agent protocols carry A2UI among other things. These tell it apart by its outline; validation comes later.

export const MEDIA_TYPE = 'application/a2ui+json';
/** The spelling of v0.8 and v0.9. */
export const OLD_MEDIA_TYPE = 'application/json+a2ui';

export const mediaTypeOf = (value: unknown): string | undefined =>
  [MEDIA_TYPE, OLD_MEDIA_TYPE].find((type) => textOf(value).toLowerCase().startsWith(type));

const KINDS = [
  'createSurface',
  'updateComponents',
  'updateDataModel',
  'deleteSurface',
  'surfaceUpdate',
  'dataModelUpdate',
  'beginRendering',
  'callRendererFunction',
  'agentFunctionResponse',
  'actionResponse',
  'callFunction',
];

/** The message key of an agent's message, in any dialect. */
export const kindOf = (message: unknown): string | undefined => KINDS.find((kind) => own(message, kind) !== undefined);

/** Finds A2UI in what a model wrote. JSON alone is not enough, because prose may quote any JSON. */
export const A2UI_IN_TEXT = new RegExp(`<a2ui-json>|---a2ui_JSON---|["“](?:${KINDS.join('|')})["”]\\s?:`);

/** The action in a message to the agent, in any dialect. */
export const actionOf = (message: JsonObject): JsonObject | undefined =>
  [message.action, message.userAction].find(isObject);

/** Follows keys through outside data, and gives `undefined` where one is missing. */
export const at = (value: unknown, ...keys: string[]): unknown => keys.reduce(own, value);

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const objectsIn = (value: unknown): JsonObject[] => listOf(value).filter(isObject);
