import { tryJson } from '../../shared/json.js';

const STRINGS = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g;

/**
 * Where the character at `index` of a model's `text` is written in the JSON of the `event` that brought it. The text
 * may be joined from several of the event's strings, and any character in those may be an escape.
 */
export function indexInEvent(event: string, text: string, index: number): number {
  const strings = [...event.matchAll(STRINGS)]
    .filter(([, isKey]) => !isKey)
    .map((match) => ({ start: match.index + 1, value: String(tryJson(match[0])) }));
  const whole = strings.find(({ value }) => value === text);
  let passed = 0;
  for (const { start, value } of whole ? [whole] : strings) {
    if (!text.startsWith(value, passed)) continue;
    if (index < passed + value.length || passed + value.length === text.length) {
      return skip(event, start, index - passed);
    }
    passed += value.length;
  }
  return 0;
}

/** The index that lies `count` characters into a JSON string. */
function skip(json: string, from: number, count: number): number {
  let at = from;
  for (let i = 0; i < count; i++) at += json[at] !== '\\' ? 1 : json[at + 1] === 'u' ? 6 : 2;
  return at;
}
