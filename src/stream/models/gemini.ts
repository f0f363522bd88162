import { at, objectsIn, textOf } from '../../shared/json.js';
import type { Format, Step } from './format.js';

function endOf(reason: string): Step['end'] {
  if (!reason || reason === 'FINISH_REASON_UNSPECIFIED') return undefined;
  if (reason === 'STOP') return 'done';
  if (reason === 'MAX_TOKENS' || reason === 'CONTINUATION') return 'length';
  return /SAFETY|RECITATION|PROHIBITED|BLOCKLIST|SPII/.test(reason) ? 'refusal' : 'error';
}

/** Gemini's `generateContent`, streamed or not. Only the first candidate is read. */
export const gemini: Format = (event) => {
  const blocked = textOf(at(event, 'promptFeedback', 'blockReason'));
  if (blocked) return { end: 'refusal', cause: blocked };
  const candidate = objectsIn(event.candidates).find(({ index }) => !index);
  if (!candidate) return undefined;
  const parts = objectsIn(at(candidate, 'content', 'parts')).filter(({ thought }) => !thought);
  const cause = textOf(candidate.finishReason);
  return {
    text: parts.map(({ text }) => textOf(text)).join(''),
    tool: parts.map((part) => textOf(at(part, 'functionCall', 'name'))).find(Boolean),
    end: endOf(cause),
    cause,
  };
};
