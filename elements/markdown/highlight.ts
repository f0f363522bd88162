/** A chunk of its own, which only a code block that names a language calls for. */
import { SugarHigh, tokenize } from 'sugar-high/core';
import { lang, languages } from 'sugar-high/lang';

/** A stretch of code, and the class that colours it, or `''`. */
export type Coloured = readonly [kind: string, text: string];

/** Colours a piece of code. `carry` is what the piece before it returned: the start of a string or comment still open. */
export type Highlighter = (code: string, carry: string) => { parts: Coloured[]; carry: string };

const COLOURED = new Set(['keyword', 'string', 'class', 'property', 'entity', 'comment']);
/** Enough of an open string or comment to open it again. */
const CARRY = 20;

const diff: Highlighter = (code) => ({
  parts: code.split(/(?<=\n)/).map((line) => [{ '+': 'added', '-': 'removed', '@': 'comment' }[line[0]!] ?? '', line]),
  carry: '',
});

/** The highlighter for a language's name or extension, if there is one. */
export function highlighterFor(name: string): Highlighter | undefined {
  const id = lang(name);
  if (id === 'diff') return diff;
  const config = languages.find((language) => language.id === id)?.config;
  if (!config) return undefined;
  return (code, carry) => {
    // The letter shows whether the end of the code lies inside a token: if so, it becomes a part of that.
    const source = `${carry}${code}x`;
    const parts: Coloured[] = [];
    let offset = 0;
    let opener = 0;
    let lastKind = '';
    for (const [type, text] of tokenize(source, config)) {
      const kind = SugarHigh.TokenTypes[type]!;
      // The quote of a string can be a token of its own.
      if (kind !== lastKind || kind !== 'string') opener = offset;
      lastKind = kind;
      // Cut from the code itself, so that no fault of a grammar can change what it says.
      const part = code.slice(Math.max(0, offset - carry.length), Math.max(0, offset + text.length - carry.length));
      parts.push([COLOURED.has(kind) ? kind : '', part]);
      offset += text.length;
    }
    parts.push(['', code.slice(Math.max(0, offset - carry.length))]);
    const isOpen = (lastKind === 'string' || lastKind === 'comment') && opener < source.length - 1;
    const opening = source.slice(opener, Math.min(opener + CARRY, source.length - 1));
    return { parts, carry: isOpen ? `${opening.split('\n')[0]}${code.endsWith('\n') ? '\n' : ''}` : '' };
  };
}
