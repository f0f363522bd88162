/** A chunk of its own, which only a code block that names a language calls for. */
import * as grammars from '@speed-highlight/core/languages';
import { type ShjLanguageData, tokenizeWith } from '@speed-highlight/core/tokenize';

/** A stretch of code, and the class that colours it, or `''`. */
export type Coloured = readonly [colour: string, text: string];

/** Colours some lines. `carry` is what it returned for the lines before: the start of a string or comment still open. */
export type Highlighter = (code: string, carry: string) => { parts: Coloured[]; carry: string };

/** By the names that grammars use for one another. */
const languages: Record<string, ShjLanguageData> = grammars;

/** Other names of each language, and languages that are near enough to borrow its grammar. */
const ALIASES = {
  bash: 'sh shell zsh console powershell pwsh',
  c: 'h cpp c++ objc',
  css: 'scss less',
  diff: 'patch',
  docker: 'dockerfile',
  go: 'golang',
  html: 'vue svelte',
  ini: 'env properties',
  java: 'cs csharp c# kotlin kt scala dart groovy',
  js: 'javascript jsx mjs cjs php',
  json: 'jsonc json5 jsonl',
  make: 'makefile',
  md: 'markdown',
  pl: 'perl',
  py: 'python python3 ruby rb r',
  rs: 'rust',
  sql: 'mysql postgres postgresql sqlite',
  ts: 'typescript tsx swift',
  xml: 'svg',
  yaml: 'yml',
};

const COLOURS: Record<string, string> = {
  kwd: 'keyword',
  deleted: 'keyword',
  str: 'string',
  insert: 'string',
  num: 'value',
  bool: 'value',
  type: 'value',
  class: 'value',
  func: 'name',
  var: 'name',
  section: 'name',
  cmnt: 'comment',
};

/** Grammars are patterns that can take quadratic time, so code with a line this long gets no colours. */
const LONG_LINE = /^.{500}/m;
/** How much of an open string or comment is carried. Its first lines are enough to open it again. */
const CARRY = 600;

function colour(grammar: ShjLanguageData, code: string, carry: string): ReturnType<Highlighter> {
  if (LONG_LINE.test(code)) return { parts: [['', code]], carry: '' };
  const source = carry + code;
  const parts: Coloured[] = [];
  let offset = 0;
  let lastFreeLine = 0;
  const take = (length: number, type = '') => {
    // Cut from the code itself, so that no fault of a grammar can change what it says.
    const text = source.slice(offset, offset + length);
    parts.push([COLOURS[type] ?? '', text.slice(Math.max(0, carry.length - offset))]);
    if (type !== 'str' && type !== 'cmnt' && text.includes('\n')) lastFreeLine = offset + text.lastIndexOf('\n') + 1;
    offset += length;
  };
  tokenizeWith(source, grammar, (text, type) => take(text.length, type), { languages });
  take(source.length - offset);
  const open = source.slice(lastFreeLine, lastFreeLine + CARRY);
  return { parts, carry: open.slice(0, open.lastIndexOf('\n') + 1) };
}

/** The highlighter for a language's name, if there is one. */
export function highlighterFor(language: string): Highlighter | undefined {
  const name = language.toLowerCase();
  const id = Object.entries(ALIASES).find(([, names]) => names.split(' ').includes(name))?.[0] ?? name;
  return Object.hasOwn(languages, id) ? (code, carry) => colour(languages[id]!, code, carry) : undefined;
}
