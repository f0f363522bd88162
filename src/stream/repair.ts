import { type Fault, invalid, messageOf, quote } from '../fault.js';

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const QUOTES_AND_COMMENTS = new RegExp(
  String.raw`${STRING}|[“”]([^“”\\]*(?:\\.[^“”\\]*)*)[“”]|//[^\n]*|/\*.*?\*/`,
  'gs',
);
const TRAILING_COMMAS = new RegExp(String.raw`${STRING}|,(?=\s*[\]}])`, 'gs');

export const notJson = (text: string, why: string): Fault =>
  invalid(`The text starting ${quote(text)} is not valid JSON: ${why}.`, '');

/** Parses JSON, mending outside strings what models get wrong. `repairs` names what was mended. */
export function parseLoosely(text: string): { value: unknown; repairs: string[] } {
  try {
    return { value: JSON.parse(text), repairs: [] };
  } catch {
    const repairs = new Set<string>();
    const mended = text
      .replace(QUOTES_AND_COMMENTS, (token, curly: string | undefined) => {
        if (token[0] === '"') return token;
        repairs.add(curly === undefined ? 'a comment' : 'curly quotes');
        return curly === undefined ? ' ' : `"${curly.replace(/\\.|"/g, (part) => (part === '"' ? '\\"' : part))}"`;
      })
      .replace(TRAILING_COMMAS, (token) => (token === ',' ? (repairs.add('a trailing comma'), '') : token));
    try {
      return { value: JSON.parse(mended), repairs: [...repairs] };
    } catch (error) {
      throw notJson(text, messageOf(error));
    }
  }
}
