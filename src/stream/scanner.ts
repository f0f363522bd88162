import { type Fault, invalid, messageOf, quote } from '../shared/fault.js';
/** Why scanning stopped: the chunk ran out, the object closed, wraps a list or is too deep, or it is not JSON. */
export type Stop = 'more' | 'closed' | 'list' | 'deep' | { broken: string };

const IN_STRING = /["\\\n]/g;
const IN_CURLY = /[“”\\\n]/g;

/**
 * Finds the end of one JSON object in text that arrives in any chunks, looking at each character once. It checks
 * only what tells a cut object from a long one; `JSON.parse` does the rest.
 */
export class Scanner {
  /** The object's text so far. */
  text = '';
  /** Where in the chunk the last `scan` stopped. */
  at = 0;
  /** The message key and the surface, once they have arrived. */
  key: string | undefined;
  surfaceId: string | undefined;
  /** The text of the components that have closed since the owner last emptied this. */
  components: string[] = [];

  readonly #stack: string[] = [];
  /** The last character outside strings and comments that was not blank. */
  #last = ':';
  #mode: 'json' | 'string' | 'escape' | 'slash' | 'line' | 'block' | 'star' = 'json';
  #closers = IN_STRING;
  /** The last string in the first two levels, and the last such key. */
  #word = '';
  #field = '';
  #component: string | undefined;

  constructor(readonly maxDepth: number) {}

  scan(chunk: string, from: number): Stop {
    const stack = this.#stack;
    let componentFrom = from;
    let stop: Stop = 'more';
    let at = from;
    while (at < chunk.length && stop === 'more') {
      if (this.#mode === 'string') {
        this.#closers.lastIndex = at;
        const end = this.#closers.test(chunk) ? this.#closers.lastIndex - 1 : chunk.length;
        if (stack.length < 3 && this.#word.length < 1000) this.#word += chunk.slice(at, end);
        at = Math.min(end + 1, chunk.length);
        if (chunk[end] === '\n') stop = { broken: 'a string is not closed before the end of its line' };
        else if (end < chunk.length) this.#mode = chunk[end] === '\\' ? 'escape' : 'json';
        if (this.#mode === 'json' && stack.length === 2 && this.#last === ':' && this.#field === 'surfaceId') {
          try {
            this.surfaceId = JSON.parse(`"${this.#word}"`) as string;
          } catch {
            // The fault is reported with the whole message.
          }
        }
        if (this.#mode === 'json') this.#last = '"';
        continue;
      }
      const char = chunk[at++]!;
      if (this.#mode === 'slash' && char !== '/' && char !== '*') stop = { broken: '"/" is unexpected' };
      else if (this.#mode !== 'json') this.#skip(char);
      else if (char === '"' || char === '“' || char === '”') {
        this.#mode = 'string';
        this.#closers = char === '"' ? IN_STRING : IN_CURLY;
        this.#word = '';
      } else if (char === '/') this.#mode = 'slash';
      else if (char > ' ') {
        if (char === '{' || char === '[') {
          if (!(stack.at(-1) === '[' ? '[,' : ':').includes(this.#last)) stop = { broken: `"${char}" is unexpected` };
          else if (stack.length > this.maxDepth) stop = 'deep';
          else if (stack.length === 1 && char === '[' && this.#field === 'messages') stop = 'list';
          else if (stack.length === 1) this.key = this.#field;
          else if (stack.length === 3 && stack[2] === '[' && this.#field === 'components') {
            this.#component = '';
            componentFrom = at - 1;
          }
          stack.push(char);
        } else if (char === '}' || char === ']') {
          if (stack.pop() !== (char === '}' ? '{' : '[')) stop = { broken: `"${char}" is unexpected` };
          else if (!stack.length) stop = 'closed';
          else if (stack.length === 3 && this.#component !== undefined) {
            this.components.push(this.#component + chunk.slice(componentFrom, at));
            this.#component = undefined;
          }
        } else if (char === ':' && stack.length < 3) this.#field = this.#word;
        else if (char === '`' || char === '<') stop = { broken: 'it ends before its closing "}"' };
        this.#last = char;
      }
    }
    if (this.#component !== undefined) this.#component += chunk.slice(componentFrom, at);
    this.text += chunk.slice(from, at);
    this.at = at;
    return stop;
  }

  /** Steps through an escape or a comment. */
  #skip(char: string): void {
    const mode = this.#mode;
    if (mode === 'escape') {
      this.#word += `\\${char}`;
      this.#mode = 'string';
    } else if (mode === 'slash') this.#mode = char === '/' ? 'line' : 'block';
    else if (mode === 'line') this.#mode = char === '\n' ? 'json' : mode;
    else this.#mode = char === '*' ? 'star' : mode === 'star' && char === '/' ? 'json' : 'block';
  }
}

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
      .replace(TRAILING_COMMAS, (token) => {
        if (token !== ',') return token;
        repairs.add('a trailing comma');
        return '';
      });
    try {
      return { value: JSON.parse(mended), repairs: [...repairs] };
    } catch (error) {
      throw notJson(text, messageOf(error));
    }
  }
}
