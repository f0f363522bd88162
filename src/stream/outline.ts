/** Finds places in the text of a message, which `JSON.parse` does not tell. All of this runs only for a fault. */
import { MESSAGE_KEYS } from '../protocol/envelope.js';
import { type Fault, quote } from '../shared/fault.js';
import { tryJson } from '../shared/json.js';
import type { Place, Source } from './places.js';

/** A fault in the JSON itself. It has no path to point with, so it has an index into the text. */
export interface TextFault extends Fault {
  index?: number;
}

/** Where a value starts, and the same for each of its members. */
interface Outline {
  readonly index: number;
  readonly members?: Map<string, Outline>;
}

/** The first thing in a text that JSON cannot have. */
export interface Break {
  readonly index: number;
  /** Absent where the text just ends. */
  readonly why?: string;
}

export const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
/** What is not JSON and yet is read: a string in curly quotes, and a comment. */
export const CURLY_STRING = String.raw`[“”][^“”\\]*(?:\\.[^“”\\]*)*[“”]`;
export const COMMENT = String.raw`//[^\n]*|/\*.*?\*/`;
const TOKEN = new RegExp(String.raw`${COMMENT}|(${STRING}|${CURLY_STRING}|[\w.+-]+|[^ \t\r\n])`, 'gs');
/** In a string: an escape that JSON has; or else any other, or a control character that is not mended. */
const SPECIAL = /(\\["\\/bfnrt]|\\u[\da-fA-F]{4})|\\.|[^\t\r\n -\uffff]/gs;

function whyUnexpected(token: string, wanted: string): string {
  if (token === "'") return 'it has single quotes, and JSON needs double quotes around keys and strings';
  if (token.trim()) return `${quote(token.replace(/^"(.+)"$/s, '$1'))} stands where ${wanted} must be`;
  const code = token.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return `it has a no-break or other special space (U+${code}) between tokens, where JSON needs a plain one`;
}

/** Reads as much JSON as `parseLoosely` does, for its places alone. Throws a `Break`. */
class Outliner {
  readonly #matches: Iterator<RegExpExecArray, undefined>;
  /** Empty at the end of the text. */
  #token = '';
  #index = 0;

  constructor(readonly text: string) {
    this.#matches = text.matchAll(TOKEN);
    this.#advance();
  }

  value(): Outline {
    const index = this.#index;
    const closer = this.#token === '{' ? '}' : this.#token === '[' && ']';
    if (!closer) {
      if (this.#isString) this.#takeString();
      else this.#take(tryJson(this.#token) !== undefined, 'a value');
      return { index };
    }
    const members = new Map<string, Outline>();
    this.#advance();
    while (this.#token !== closer) {
      members.set(closer === '}' ? this.#takeKey() : `${members.size}`, this.value());
      if (this.#token !== closer) this.#take(this.#token === ',', `"," or "${closer}"`);
    }
    this.#advance();
    return { index, members };
  }

  get #isString(): boolean {
    return /^["“”]./s.test(this.#token);
  }

  #takeKey(): string {
    if (!this.#isString) this.#take(false, 'a key in double quotes');
    const key = this.#takeString();
    this.#take(this.#token === ':', '":"');
    return key.includes('\\') ? String(tryJson(`"${key}"`)) : key;
  }

  #takeString(): string {
    const [token, index] = [this.#token, this.#index];
    for (let found = SPECIAL.exec(token); found; found = SPECIAL.exec(token)) {
      if (found[1]) continue;
      SPECIAL.lastIndex = 0;
      const isEscape = found[0].length > 1;
      const why = isEscape ? `${found[0]} is no escape. Write a backslash twice` : 'a string has a control character';
      throw { index: index + found.index, why };
    }
    this.#advance();
    // A string that lacks its closing quote runs on to the next string's opening one.
    if (token.includes('\n') && !/^[,}\]]$/.test(this.#token)) {
      throw { index, why: 'a string is not closed before the end of its line' };
    }
    return token.slice(1, -1);
  }

  #take(isRight: boolean, wanted: string): void {
    if (isRight) return this.#advance();
    // A lone quote opens a string that the text ends in.
    if (/^["“”]?$/.test(this.#token)) throw { index: this.text.trimEnd().length };
    throw { index: this.#index, why: whyUnexpected(this.#token, wanted) };
  }

  #advance(): void {
    let match = this.#matches.next().value;
    while (match && !match[1]) match = this.#matches.next().value;
    this.#token = match?.[1] ?? '';
    this.#index = match?.index ?? this.text.length;
  }
}

function outlineOf(text: string): Outline | Break {
  try {
    return new Outliner(text).value();
  } catch (thrown) {
    // The engine may also give up, on a string with millions of escapes.
    return thrown instanceof Error ? { index: 0 } : (thrown as Break);
  }
}

export const breakIn = (text: string): Break => outlineOf(text);

/** One message may have thousands of faults. */
const outlines = new WeakMap<Source, Outline>();

/** The place of the value at `path` in a message's payload, or of the nearest one around it that is there. */
export function placeOf(source: Source, { path, index }: Pick<TextFault, 'path' | 'index'>): Place {
  if (!path) return source.locate(index ?? 0);
  if (!outlines.has(source)) outlines.set(source, outlineOf(source.text));
  const message = outlines.get(source)!;
  const keys = path.split('/').slice(1);
  const payload = MESSAGE_KEYS.map((key) => message.members?.get(key)).find(Boolean);
  // The `version` and a few other fields stand beside the payload.
  const isBeside = !payload?.members?.has(keys[0]!) && (keys[0] === 'version' || message.members?.has(keys[0]!));
  let found = (!isBeside && payload) || message;
  for (const key of keys) {
    const member = found.members?.get(key.replaceAll('~1', '/').replaceAll('~0', '~'));
    if (!member) break;
    found = member;
  }
  return source.locate(found.index);
}
