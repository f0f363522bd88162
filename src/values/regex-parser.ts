import { Fault, quote } from '../shared/fault.js';

export type RegexNode =
  /** One character, which a native expression can test in constant time. */
  | { kind: 'char'; test: RegExp }
  /** `^`, `$`, `\b` or `\B`, as a native sticky expression. */
  | { kind: 'edge'; test: RegExp }
  | { kind: 'look'; body: RegexNode; behind: boolean; negated: boolean }
  | { kind: 'repeat'; body: RegexNode; min: number; max: number }
  | { kind: 'any'; options: RegexNode[][] };

const MAX_LENGTH = 2000;
const GROUP = /\((?:\?(?::|(<?)([=!])|<[^>]+>))?/y;
const ATOM =
  /\[(?:[^\]\\]|\\.)*\]|\\(?:[pPu]\{\w[^}]*\}|ud[89ab]\w\w\\ud[c-f]\w\w|u[\da-f]{4}|x[\da-f]{2}|c[a-z]|.)|./isuy;
const QUANTIFIER = /(?:([*+?])|\{(\d+)(,?)(\d*)\})\??/y;

export const badPattern = (pattern: string, why: string): Fault =>
  new Fault('EXPRESSION_ERROR', `The pattern ${quote(pattern)} ${why}.`);

function isValid(pattern: string, flags: string): boolean {
  try {
    return !!new RegExp(pattern, flags);
  } catch {
    return false;
  }
}

function rangeOf([, sign, low, comma, high]: RegExpExecArray): { min: number; max: number } {
  if (sign) return { min: sign === '+' ? 1 : 0, max: sign === '?' ? 1 : Infinity };
  return { min: Number(low), max: comma && !high ? Infinity : Number(high || low) };
}

/** Parses JavaScript's syntax. The native engine only ever checks the syntax and tests single characters. */
export function parseRegex(pattern: string): RegexNode {
  if (pattern.length > MAX_LENGTH) throw badPattern(pattern, `is over the limit of ${MAX_LENGTH} characters`);
  // Models write `\-` and `\_`, which only the older, non-Unicode syntax allows.
  const flags = ['uy', 'y'].find((flags) => isValid(pattern, flags));
  if (!flags) throw badPattern(pattern, 'is not a valid regular expression');
  let at = 0;
  const match = (token: RegExp) => {
    token.lastIndex = at;
    const found = token.exec(pattern);
    if (found) at = token.lastIndex;
    return found;
  };

  const atom = (): RegexNode => {
    const group = match(GROUP);
    if (group) {
      if (pattern[at] === '?') throw badPattern(pattern, 'uses inline flags, which are not supported');
      const body = alternatives();
      at++;
      return group[2] ? { kind: 'look', body, behind: !!group[1], negated: group[2] === '!' } : body;
    }
    const source = match(ATOM)![0];
    if (/^\\[1-9k]/.test(source)) throw badPattern(pattern, 'uses a backreference, which is not supported');
    return { kind: /^(?:[$^]|\\b)$/i.test(source) ? 'edge' : 'char', test: new RegExp(source, flags) };
  };

  const alternatives = (): RegexNode => {
    const options: RegexNode[][] = [[]];
    while (at < pattern.length && pattern[at] !== ')') {
      if (pattern[at] === '|') {
        at++;
        options.push([]);
        continue;
      }
      const body = atom();
      const quantifier = match(QUANTIFIER);
      options.at(-1)!.push(quantifier ? { kind: 'repeat', body, ...rangeOf(quantifier) } : body);
    }
    return { kind: 'any', options };
  };
  return alternatives();
}
