import { own } from '../shared/json.js';
import { isDate, isMoment, isUri } from '../values/formats.js';

type Test = (text: string) => boolean;

export const URL_FORMAT = /^(?:[ui]ri(?:-reference)?|url)$/;

/** The test for a `format` of JSON Schema, if we have one. */
export function formatTest(format: string): Test | undefined {
  // Any text can be a relative URL, and the URL policy has the last word.
  if (URL_FORMAT.test(format)) return format === 'uri' ? isUri : () => true;
  const tests: Record<string, Test> = {
    date: isDate,
    time: (text) => text[2] === ':' && isMoment(text),
    'date-time': (text) => text[4] === '-' && text.length > 10 && isMoment(text),
    email: (text) => /^[^\s@]+@[^\s@.]+(?:\.[^\s@.]+)+$/.test(text),
    uuid: (text) => /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text),
  };
  return own(tests, format) as Test | undefined;
}
