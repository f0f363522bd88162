import { at, type JsonObject, objectsIn, own } from '../../shared/json.js';
import { kindOf, mediaTypeOf, wrappedIn } from '../shapes.js';

/** The A2UI media type of a part, from any of the three places where agents put it. */
export const labelOf = (part: JsonObject): string | undefined =>
  [part.mediaType, at(part, 'metadata', 'mimeType'), part.mimeType].map(mediaTypeOf).find(Boolean);

/**
 * `data` is an array, one message, `{messages}`, or `{value}` where a 1.0 server has wrapped an array for 0.3. Without
 * a converter, ADK sends the result of its A2UI tool as it is.
 */
const unwrap = (data: unknown): unknown[] =>
  [data, own(data, 'value'), wrappedIn(data), wrappedIn(own(data, 'response'))].find(Array.isArray) ?? [data];

const isThought = ({ metadata }: JsonObject): boolean => !!(own(metadata, 'adk_thought') ?? own(metadata, 'thought'));

/** The texts and A2UI messages in some parts, in order. Thoughts, files and other data are not for a renderer. */
export const contentOf = (parts: unknown): unknown[] =>
  objectsIn(parts).flatMap((part) => {
    if (isThought(part)) return [];
    if (typeof part.text === 'string') return [part.text];
    const messages = part.data === undefined ? [] : unwrap(part.data);
    return labelOf(part) || messages.some(kindOf) ? messages : [];
  });

export const isText = (content: unknown): content is string => typeof content === 'string';

export const textIn = (content: unknown[]): string => content.filter(isText).join('');

/** Groups content so that the messages between two texts are one batch. */
export function batchesOf(content: unknown[]): (string | unknown[])[] {
  const batches: (string | unknown[])[] = [];
  for (const one of content) {
    const last = batches.at(-1);
    if (isText(one)) batches.push(one);
    else if (Array.isArray(last)) last.push(one);
    else batches.push([one]);
  }
  return batches;
}
