import { type Fault, invalid, messageOf, quote } from '../shared/fault.js';

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
/** Strings come first, so that nothing inside one is taken for anything else. */
const TOKENS = new RegExp(
  String.raw`${STRING}|[“”][^“”\\]*(?:\\.[^“”\\]*)*[“”]|//[^\n]*|/\*.*?\*/|'|[^\S \t\r\n]`,
  'gs',
);
const TRAILING_COMMAS = new RegExp(String.raw`${STRING}|,(?=\s*[\]}])`, 'gs');

export const notJson = (text: string, why: string): Fault =>
  invalid(`The text starting ${quote(text)} is not valid JSON: ${why}.`, '');

export const irregular = (what: string): Fault => invalid(`The JSON has ${what}, which JSON does not allow.`, '');

/** Gives one of `TOKENS` as JSON has it, and notes in `repairs` what that took. Throws for what is not mended. */
function mend(token: string, repairs: Set<string>): string {
  if (token === "'") throw new Error('it has single quotes, and JSON needs double quotes around keys and strings');
  if (token.length === 1) {
    const code = token.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    throw new Error(
      `it has a no-break or other special space (U+${code}) between tokens, where JSON needs a plain one`,
    );
  }
  if (token[0] === '/') {
    repairs.add('a comment');
    return ' ';
  }
  if (token[0] !== '"') repairs.add('curly quotes');
  const content = token.slice(1, -1).replace(/\\.|["\t\r\n]/gs, (part) => {
    if (part.length > 1) return part;
    if (part !== '"') repairs.add('a raw line break or tab inside a string');
    return JSON.stringify(part).slice(1, -1);
  });
  return `"${content}"`;
}

/** Parses JSON, mending what models get wrong where the meaning is certain. `repair` names what was mended. */
export function parseLoosely(text: string): { value: unknown; repair?: Fault } {
  try {
    return { value: JSON.parse(text) };
  } catch {
    const repairs = new Set<string>();
    try {
      const mended = text
        .replace(TOKENS, (token) => mend(token, repairs))
        .replace(TRAILING_COMMAS, (token) => {
          if (token !== ',') return token;
          repairs.add('a trailing comma');
          return '';
        });
      return { value: JSON.parse(mended), repair: irregular([...repairs].join(' and ')) };
    } catch (error) {
      throw notJson(text, messageOf(error));
    }
  }
}
