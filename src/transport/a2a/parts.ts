import { type JsonObject, own } from '../../json.js';
import { at, kindOf, mediaTypeOf, objectsIn } from '../shapes.js';

/** The A2UI media type of a part, from any of the three places where agents put it. */
export const labelOf = (part: JsonObject): string | undefined =>
  [part.mediaType, at(part, 'metadata', 'mimeType'), part.mimeType].map(mediaTypeOf).find(Boolean);

/** `data` is an array, one message, `{messages}`, or `{value}` where a 1.0 server has wrapped an array for 0.3. */
const unwrap = (data: unknown): unknown[] =>
  [data, own(data, 'value'), own(data, 'messages')].find(Array.isArray) ?? [data];

/** The texts and A2UI messages in some parts, in order. Files and other data are not for a renderer. */
export const itemsIn = (parts: unknown): unknown[] =>
  objectsIn(parts).flatMap((part) => {
    if (typeof part.text === 'string') return [part.text];
    const messages = part.data === undefined ? [] : unwrap(part.data);
    return labelOf(part) || messages.some(kindOf) ? messages : [];
  });

export const sort = (items: unknown[]): { texts: string[]; messages: unknown[] } => ({
  texts: items.filter((item) => typeof item === 'string'),
  messages: items.filter((item) => typeof item !== 'string'),
});
