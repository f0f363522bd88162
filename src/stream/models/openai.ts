import { at, type JsonObject, objectsIn, own, textOf } from '../../shared/json.js';
import type { Format, Step } from './format.js';

const join = (parts: JsonObject[], type: string, key: string): string =>
  parts.map((part) => (part.type === type ? textOf(part[key]) : '')).join('');

const ENDS = new Map<unknown, Step['end']>([
  ['length', 'length'],
  ['model_length', 'length'],
  ['content_filter', 'refusal'],
  ['error', 'error'],
]);

/** Chat Completions, as OpenAI and the many servers that follow it send them. Only the first choice is read. */
export const chatCompletions: Format = (event) => {
  const choice = objectsIn(event.choices).find(({ index }) => !index);
  if (!choice) return undefined;
  const said = choice.delta ?? choice.message;
  const content = own(said, 'content');
  const cause = textOf(choice.finish_reason);
  const isWhole = !choice.delta && !!choice.message;
  return {
    // Some servers send a list of parts, with the reasoning among them.
    text: textOf(content) || join(objectsIn(content), 'text', 'text'),
    refusal: textOf(own(said, 'refusal')),
    tool: textOf(at(said, 'tool_calls', '0', 'function', 'name') ?? at(said, 'function_call', 'name')),
    end: ENDS.get(cause) ?? (cause || isWhole ? 'done' : undefined),
    cause,
  };
};

/** The tools that OpenAI runs itself are followed by text, so any call counts where there is none. */
const toolIn = (item: JsonObject): string => (/_call$/.test(textOf(item.type)) ? textOf(item.name ?? item.type) : '');

function endOf(response: unknown): Step {
  const tool = objectsIn(own(response, 'output')).map(toolIn).find(Boolean);
  const status = textOf(own(response, 'status'));
  const cause = textOf(at(response, 'incomplete_details', 'reason') ?? at(response, 'error', 'message')) || status;
  if (status === 'incomplete') return { end: cause === 'content_filter' ? 'refusal' : 'length', cause };
  return { end: !status || status === 'completed' ? 'done' : 'error', tool, cause };
}

/** OpenAI's Responses API. */
export const responses: Format = (event) => {
  if (event.object === 'response') {
    const parts = objectsIn(event.output).flatMap(({ content }) => objectsIn(content));
    return { text: join(parts, 'output_text', 'text'), refusal: join(parts, 'refusal', 'refusal'), ...endOf(event) };
  }
  switch (event.type) {
    case 'response.created':
      return {};
    case 'response.output_text.delta':
      return { text: textOf(event.delta) };
    case 'response.refusal.delta':
      return { refusal: textOf(event.delta) };
    case 'response.output_item.added':
      return { tool: objectsIn([event.item]).map(toolIn)[0] };
    case 'response.completed':
    case 'response.incomplete':
    case 'response.failed':
      return endOf({ ...(event.response as object), status: event.type.slice('response.'.length) });
    default:
      return undefined;
  }
};
