import { Fault, quote } from '../shared/fault.js';
import { type JsonObject, put } from '../shared/json.js';
import { type Limits, overLimit } from '../shared/limits.js';

export type Expression = string | number | boolean | null | { path: string } | { call: string; args: JsonObject };

const SPACE = /\s*/y;
const STRING = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/sy;
const NUMBER = /[+-]?(?:\d[\d.]*|\.\d[\d.]*)(?:e[+-]?\d*)?/iy;
const CALLEE = /@?[\p{XIDS}_]\p{XIDC}*(?=\s*\()/uy;
const NAME = /\p{XIDC}+/uy;
const PATH = /[\p{XIDC}/.-]+/uy;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

/** Splits a `formatString` template into its text and its `${…}` expressions. */
export function parseTemplate(text: string, limits: Limits): Expression[] {
  if (text.length > limits.expressionLength && text.includes('${')) {
    throw overLimit(limits, 'expressionLength', 'The format string is too long');
  }
  let at = 0;

  const fail = (wanted: string): never => {
    throw new Fault('EXPRESSION_ERROR', `The format string ${quote(text)} needs ${wanted} at position ${at}.`);
  };
  const match = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  const take = (token: string): boolean => {
    match(SPACE);
    const found = text.startsWith(token, at);
    if (found) at += token.length;
    return found;
  };

  const braced = (depth: number): Expression => {
    if (take('}')) return null;
    const value = expression(depth);
    return take('}') ? value : fail('a closing "}"');
  };

  const call = (name: string, depth: number): Expression => {
    if (depth >= limits.jsonDepth) throw overLimit(limits, 'jsonDepth', 'The calls are nested too deeply');
    const args: JsonObject = {};
    take('(');
    while (!take(')')) {
      const arg = match(NAME);
      if (!arg || !take(':')) return fail('a named argument, as in "value: /price"');
      put(args, arg, expression(depth + 1));
      if (!take(',') && text[at] !== ')') fail('"," or ")"');
    }
    return { call: name, args };
  };

  const expression = (depth: number): Expression => {
    // Braces around an argument change nothing, so a run of them is counted rather than recursed into.
    let braces = 0;
    while (take('${')) braces++;
    const value = braces && text[at] === '}' ? null : operand(depth);
    while (braces--) if (!take('}')) fail('a closing "}"');
    return value;
  };

  const operand = (depth: number): Expression => {
    const string = match(STRING);
    if (string) return string.slice(1, -1).replace(/\\(.)/gs, (_, c: string) => ESCAPES[c] ?? c);
    const number = match(NUMBER);
    if (number) return Number.isFinite(Number(number)) ? Number(number) : fail('a valid number');
    const callee = match(CALLEE);
    if (callee) return call(callee, depth);
    const token = match(PATH) ?? fail('a path, a literal or a call');
    return /^(?:true|false|null)$/.test(token) ? (JSON.parse(token) as boolean | null) : { path: token };
  };

  const parts: Expression[] = [];
  const add = (part: Expression) => {
    if (part === null || part === '') return;
    if (typeof part === 'string' && typeof parts.at(-1) === 'string') parts[parts.length - 1] += part;
    else parts.push(part);
  };
  for (let open = text.indexOf('${'); open >= 0; open = text.indexOf('${', at)) {
    const escaped = open > at && text[open - 1] === '\\';
    add(text.slice(at, escaped ? open - 1 : open));
    at = open + 2;
    add(escaped ? '${' : braced(0));
  }
  add(text.slice(at));
  return parts;
}
