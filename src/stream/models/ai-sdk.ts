import { textOf } from '../../shared/json.js';
import type { Format, Step } from './format.js';

const ENDS = new Map<unknown, Step['end']>([
  ['length', 'length'],
  ['content-filter', 'refusal'],
  ['error', 'error'],
]);

/** The AI SDK's UI message stream, and the parts of its `fullStream`, which differ in a few names. */
export const aiSdk: Format = (event) => {
  switch (event.type) {
    case 'start':
    case 'start-step':
      return {};
    case 'text-delta':
      return { text: textOf(event.delta ?? event.text) };
    case 'tool-input-start':
    case 'tool-input-available':
    case 'tool-input-error':
    case 'tool-call':
      return { tool: textOf(event.toolName) };
    case 'finish':
      return { end: ENDS.get(event.finishReason) ?? 'done', cause: textOf(event.finishReason) };
    case 'abort':
      return { end: 'error', cause: textOf(event.reason) || 'aborted' };
    default:
      return undefined;
  }
};
