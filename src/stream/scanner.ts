import { MESSAGE_KEYS } from '../protocol/envelope.js';
import { tryJson } from '../shared/json.js';

/** Why scanning stopped: the chunk ran out, the object closed, wraps a list or is too deep, or it is not JSON. */
export type Stop = 'more' | 'closed' | 'wrapper' | 'deep' | { broken: string };

/** The keys under which servers and agent SDKs wrap a list of messages. */
export const WRAPPER_KEYS = ['messages', 'a2ui_operations', 'validated_a2ui_json'];

const VERSION = /^(?:v0\.[89]|v0\.9\.1|v?1\.0)$/;
/** What interrupts a string, by the quote that opened it. */
const IN_STRING = { '"': /["\\\n]/g, "'": /['\\\n]/g, '“': /[“”\\\n]/g };
const LONGEST_WORD = 1000;
const UNCLOSED_STRING = { broken: 'a string is not closed before the end of its line' };
export const UNCLOSED_OBJECT = { broken: 'it ends before its closing "}"' };

const unexpected = (char: string): Stop => ({ broken: `"${char}" is unexpected` });

/**
 * Finds the end of one JSON object in text that arrives in any chunks, looking at each character once, and tells
 * whether it is an attempt at a message.
 *
 * Until it is, the object may be a part of prose, so scanning stops at the first thing that JSON cannot have. From then
 * on, it checks only what tells a cut object from a long one, and `JSON.parse` does the rest.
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
  #mode: 'json' | 'string' | 'escape' | 'slash' | 'line' | 'block' | 'star' = 'json';
  /** The last token: a bracket, `:` or `,`; `"` for a string, and `w` for a number or another bare word. */
  #last = ':';
  /** The blank that has followed it. */
  #gap: '' | ' ' | '\n' = '';
  #interruptions = IN_STRING['"'];
  /** The last token is a string with a raw line break. That is also what a cut string looks like. */
  #isMultiline = false;
  /** The last string or word in the first two levels, and the last such key. */
  #word = '';
  #field = '';
  #component: string | undefined;
  #componentFrom = 0;

  /** `isAttempt` is set once the object has a message key, an A2UI `version` or a payload with a `surfaceId`. */
  constructor(
    readonly maxDepth: number,
    public isAttempt: boolean,
  ) {}

  scan(chunk: string, from: number): Stop {
    let stop: Stop | undefined;
    this.at = this.#componentFrom = from;
    while (this.at < chunk.length && !stop) {
      if (this.#mode === 'string') stop = this.#readString(chunk);
      else if (this.#mode === 'json') stop = this.#readToken(chunk);
      else stop = this.#skip(chunk[this.at++]!);
    }
    if (this.#component !== undefined) this.#component += chunk.slice(this.#componentFrom, this.at);
    this.text += chunk.slice(from, this.at);
    return stop ?? 'more';
  }

  #readString(chunk: string): Stop | undefined {
    const interruptions = this.#interruptions;
    interruptions.lastIndex = this.at;
    const end = interruptions.test(chunk) ? interruptions.lastIndex - 1 : chunk.length;
    const depth = this.#stack.length;
    if (depth < 3 && this.#word.length < LONGEST_WORD) this.#word += chunk.slice(this.at, end);
    this.at = Math.min(end + 1, chunk.length);

    const char = chunk[end];
    if (char === '\n') {
      this.#isMultiline = true;
      return this.isAttempt ? undefined : UNCLOSED_STRING;
    }
    if (char) this.#mode = char === '\\' ? 'escape' : 'json';
    if (this.#mode !== 'json') return undefined;
    if (this.#last === ':' && depth === 1 && this.#field === 'version') this.isAttempt ||= VERSION.test(this.#word);
    if (this.#last === ':' && depth === 2 && this.#field === 'surfaceId') {
      this.surfaceId = tryJson(`"${this.#word}"`) as string | undefined;
    }
    this.#last = '"';
    return undefined;
  }

  #readToken(chunk: string): Stop | undefined {
    const char = chunk[this.at++]!;
    if (char <= ' ' || (char > '~' && /\s/.test(char))) {
      if (this.#gap !== '\n') this.#gap = char === '\n' ? char : ' ';
      return undefined;
    }
    if (this.#isMultiline && !',}]'.includes(char)) return UNCLOSED_STRING;
    const gap = this.#gap;
    this.#isMultiline = false;
    this.#gap = '';
    switch (char) {
      case '{':
      case '[':
        return this.#open(char);
      case '}':
      case ']':
        return this.#close(char, chunk);
      case ':':
        if (this.#stack.length < 3) this.#readKey();
        this.#last = char;
        return undefined;
      case ',':
        this.#last = char;
        return undefined;
      case '/':
        this.#mode = 'slash';
        return undefined;
      case '`':
      case '<':
        return UNCLOSED_OBJECT;
      default:
        return this.#readValue(char, gap);
    }
  }

  /** Takes the first character of a string, or any of a bare word. */
  #readValue(char: string, gap: string): Stop | undefined {
    const follows = !'{[:,'.includes(this.#last);
    // After a value, a single quote is more likely an apostrophe.
    const opens = char === '"' || char === '“' || char === '”' || (char === "'" && !follows);
    const continuesWord = !opens && this.#last === 'w' && !gap;
    if (follows && !continuesWord && (!this.isAttempt || (!opens && gap === '\n'))) return UNCLOSED_OBJECT;
    if (!continuesWord) this.#word = '';
    if (opens) {
      this.#mode = 'string';
      this.#interruptions = IN_STRING[char === '”' ? '“' : char];
    } else {
      if (this.#word.length < LONGEST_WORD) this.#word += char;
      this.#last = 'w';
    }
    return undefined;
  }

  /** A `surfaceId` or `version` without quotes is far more often a program's than a model's mistake. */
  #readKey(): void {
    const word = this.#word;
    const isQuoted = this.#last === '"';
    if (this.#stack.length === 1 && MESSAGE_KEYS.includes(word)) this.key = word;
    this.isAttempt ||= !!this.key || (isQuoted && word === 'surfaceId');
    this.#field = isQuoted ? word : '';
  }

  #open(char: '{' | '['): Stop | undefined {
    const stack = this.#stack;
    const inArray = stack.at(-1) === '[';
    if (!(inArray ? '[,' : ':').includes(this.#last)) return unexpected(char);
    if (stack.length > this.maxDepth) return 'deep';
    const isFirstEntry = stack.length === 2 && this.#last === '[' && char === '{';
    if (isFirstEntry && !this.key && WRAPPER_KEYS.includes(this.#field)) {
      this.at--;
      return 'wrapper';
    }
    if (stack.length === 3 && inArray && this.#field === 'components') {
      this.#component = '';
      this.#componentFrom = this.at - 1;
    }
    stack.push(char);
    this.#last = char;
    return undefined;
  }

  #close(char: '}' | ']', chunk: string): Stop | undefined {
    const stack = this.#stack;
    if (stack.pop() !== (char === '}' ? '{' : '[')) return unexpected(char);
    if (stack.length === 3 && this.#component !== undefined) {
      this.components.push(this.#component + chunk.slice(this.#componentFrom, this.at));
      this.#component = undefined;
    }
    this.#last = char;
    return stack.length ? undefined : 'closed';
  }

  /** Steps through an escape or a comment. */
  #skip(char: string): Stop | undefined {
    const mode = this.#mode;
    if (mode === 'escape') {
      if (this.#stack.length < 3 && this.#word.length < LONGEST_WORD) this.#word += `\\${char}`;
      this.#mode = 'string';
    } else if (mode === 'slash') {
      if (char !== '/' && char !== '*') return unexpected('/');
      this.#mode = char === '/' ? 'line' : 'block';
    } else if (mode === 'line') this.#mode = char === '\n' ? 'json' : mode;
    else this.#mode = char === '*' ? 'star' : mode === 'star' && char === '/' ? 'json' : 'block';
    return undefined;
  }
}
