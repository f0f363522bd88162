import { invalid, messageOf, quote } from '../shared/fault.js';
import { breakIn, COMMENT, CURLY_STRING, STRING, type TextFault } from './outline.js';

/** Strings come first, so that nothing inside one is taken for anything else. */
const TOKENS = new RegExp(`${STRING}|${CURLY_STRING}|${COMMENT}`, 'gs');
const TRAILING_COMMAS = new RegExp(String.raw`${STRING}|,(?=\s*[\]}])`, 'gs');

/** The fault of a text that is no JSON, at its first break. `otherwise` is the reason if it has none before its end. */
export function notJson(text: string, otherwise: string): TextFault {
  const { index, why = otherwise } = breakIn(text);
  return Object.assign(invalid(`The text starting ${quote(text)} is not valid JSON: ${why}.`, ''), { index });
}

export const irregular = (what: string, index?: number): TextFault =>
  Object.assign(invalid(`The JSON has ${what}, which JSON does not allow.`, ''), { index });

/** Gives a string, a comment or a trailing comma as JSON has it, and tells `note` what that took. */
function mend(token: string, note: (repair: string) => void): string {
  if (token === ',' || token[0] === '/') {
    note(token === ',' ? 'a trailing comma' : 'a comment');
    return ' ';
  }
  if (token[0] !== '"') note('curly quotes');
  const content = token.slice(1, -1).replace(/\\.|["\t\r\n]/gs, (part) => {
    if (part.length > 1) return part;
    if (part !== '"') note('a raw line break or tab inside a string');
    return JSON.stringify(part).slice(1, -1);
  });
  return `"${content}"`;
}

/** Parses JSON, mending what models get wrong where the meaning is certain. `repair` names what was mended. */
export function parseLoosely(text: string): { value: unknown; repair?: TextFault } {
  try {
    return { value: JSON.parse(text) };
  } catch {
    const repairs = new Set<string>();
    let first: number | undefined;
    const replace = (token: string, index: number) =>
      mend(token, (repair) => {
        repairs.add(repair);
        first ??= index;
      });
    try {
      const mended = text.replace(TOKENS, replace).replace(TRAILING_COMMAS, replace);
      return { value: JSON.parse(mended), repair: irregular([...repairs].join(' and '), first) };
    } catch (error) {
      throw notJson(text, messageOf(error));
    }
  }
}
