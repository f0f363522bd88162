/** Says why a text in which the framer found no message has none. */
import { MESSAGE_KEYS } from '../../protocol/envelope.js';
import { quote } from '../../shared/fault.js';
import { isObject, tryJson } from '../../shared/json.js';

export interface Absence {
  /** A whole sentence. */
  readonly message: string;
  /** Where in the text the cause is. */
  readonly index: number;
  /** The writer meant to send A2UI, and did not just answer in words. */
  readonly isAttempt: boolean;
}

const KEY = `(?:${MESSAGE_KEYS.join('|')})`;

/** The signs of A2UI in a form that is not read, the surest first. */
const SIGNS: [sign: RegExp, why: string][] = [
  [/\0/, 'it has NUL characters, as text has that was saved as UTF-16. Save it as UTF-8'],
  [
    /<a2ui>|<a2ui[-_]express>|^root = [A-Z]\w*\(/m,
    'it has A2UI Express, which is another language. Compile that to JSON messages, or ask for those in <a2ui-json> tags',
  ],
  [
    new RegExp(String.raw`\\"${KEY}\\+"`),
    'its JSON is encoded twice, so the messages are inside a string. Send the content of that string, not the string',
  ],
  [new RegExp(`&(?:quot|#34|#x22);${KEY}&`), 'its JSON is escaped as HTML. Send it as it is, with plain quotes'],
  [new RegExp(`""${KEY}""`), 'its quotes are doubled, as in a cell of a CSV file. Send the content of that cell'],
  [
    new RegExp(String.raw`["']${KEY}["']\s*:`),
    'its messages are inside other JSON, such as the events of an agent protocol. Take them out of that',
  ],
  [new RegExp(String.raw`^[ \t-]{0,40}${KEY}:\s*$`, 'm'), 'its messages are written as YAML. Write them as JSON'],
  [
    /"id"\s*:[^{}]{0,200}"component"\s*:|"component"\s*:[^{}]{0,200}"id"\s*:/,
    'it has components, but no message around them. Send createSurface, and then these in updateComponents',
  ],
];

/** `text` is the prose that the framer passed on, and `input` all that it was given. */
export function whyNoA2ui(text: string, input = text): Absence {
  const absence = (why: string, index = 0, isAttempt = true) => ({
    message: `There is no A2UI in the input: ${why}.`,
    index,
    isAttempt,
  });
  for (const [sign, why] of SIGNS) if (sign.test(text)) return absence(why, Math.max(0, input.search(sign)));
  if (/<think(?:ing)?>/.test(input) && new RegExp(KEY).test(input) && !new RegExp(KEY).test(text)) {
    return absence('its only messages are inside <think> tags, and reasoning is never applied', input.search(/<think/));
  }
  const start = Math.max(0, input.search(/\S/));
  if (/^\s*<(?:!doctype|html)/i.test(text)) return absence('it is an HTML page', start);
  const json = tryJson(text);
  if (isObject(json) || Array.isArray(json)) {
    return absence(`it is JSON without a message key, such as createSurface or updateComponents`, start);
  }
  if (!text.trim()) return absence(input.trim() ? 'it has no message and no prose' : 'it is empty', 0, false);
  return absence(`it is only prose, which starts ${quote(text.trim().slice(0, 60))}`, start, false);
}
