import { at, type JsonObject, objectsIn, own, textOf } from '../../shared/json.js';
import type { Format, Step } from './format.js';

const ENDS = new Map<unknown, Step['end']>([
  ['max_tokens', 'length'],
  ['model_context_window_exceeded', 'length'],
  ['refusal', 'refusal'],
  ['schema_enforcement_failed', 'error'],
]);

const contentOf = (blocks: JsonObject[]): Step => ({
  text: blocks.map(({ type, text }) => (type === 'text' || type === 'text_delta' ? textOf(text) : '')).join(''),
  tool: textOf(blocks.find(({ type }) => textOf(type).endsWith('tool_use'))?.name),
});

function endOf(message: unknown): Step {
  const cause = textOf(own(message, 'stop_reason'));
  const refusal = cause === 'refusal' ? textOf(at(message, 'stop_details', 'explanation')) : '';
  return { end: ENDS.get(cause) ?? 'done', cause, refusal };
}

/** Anthropic's Messages API. */
export const anthropic: Format = (event) => {
  switch (event.type) {
    case 'message':
      return { ...contentOf(objectsIn(event.content)), ...endOf(event) };
    case 'message_start':
      return {};
    case 'content_block_start':
    case 'content_block_delta':
      return contentOf(objectsIn([event.content_block, event.delta]));
    case 'message_delta':
      return at(event, 'delta', 'stop_reason') ? endOf(event.delta) : undefined;
    case 'message_stop':
      return { end: 'done' };
    default:
      return undefined;
  }
};
