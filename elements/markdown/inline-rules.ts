/** What is added to markdown-it's rules for the inside of a paragraph. */
import type { MarkdownIt, StateInline } from 'markdown-it';
import { UNSPACED } from './emphasis.js';

/** What the rules are told about a text. */
export type InlineEnv = {
  /** More of it is expected. */
  readonly open: boolean;
  /** Asks for a `pause` token, with its offset as `info`, wherever the text could be cut. */
  readonly pauses?: boolean;
};

const { raw } = String;

/** A character of math source. Code, a link or the start of bold show that the signs around it are no delimiters. */
const IN_MATH = raw`(?:(?!\]\(|\s\*\*\S|\\[[(])[^$\x60])`;

/** Math source in each of its spellings. `orEnd` lets the end of the text stand for a closing delimiter. */
export const math = (orEnd = ''): string =>
  [
    raw`(?<!\$)\$\$(?=[\s\w\\({[|+-])(?:\\\\\[|${IN_MATH})+(?:\$\$${orEnd})`,
    // Prices differ: "$5 or $10" has a space before its second sign and a digit after it, and "5$" a digit before it.
    raw`(?<![\w$])\$(?=[\w\\({[|+-]| [^$]*\\[a-z])(?:(?!\n)${IN_MATH})+(?:(?<!\s)|(?<=\$ [^$]*))\$(?![\w$])`,
    // These are escapes too, as in "\[1\]" and "\[a\]\(b\)".
    raw`(?<!\])\\\((?!\\\))${IN_MATH}+?(?:\\\)${orEnd})`,
    raw`\\\[(?=\s|[^\]]*?(?:\\[a-z]|[\w)][\^_=+*<>/{]))(?:\\\\\[|${IN_MATH})+?(?:\\\]${orEnd})`,
  ].join('|');

/** What follows the scheme of a bare URL. Text in a script without spaces ends it, unless it starts a part of it. */
export const URL_REST = raw`(?:[\w\-.~:/?#@!$&'+,;=%^À-\u052f\ufdd0\ufdd1]|\*(?!\*)|\([^\s()]*\)|\[\w*\]|(?<=[/=#_])(?:${UNSPACED.source}|[\u0590-\u0dff])+)+`;

const PATH_START = raw`(?<=(?<![a-z\d])[a-z]:)\\|(?<![^\s(["'*_=:\u2018-\uffef])\\\\`;
const IN_PATH = raw`(?!\]\()[^\s\x60\u3000-\u303f\uff01-\uff1f]`;
/** From the first backslash of a path to its last, also across the space in a name such as "Program Files". */
const WINDOWS_PATH = raw`(?:${PATH_START})(?:(?:${IN_PATH}|(?<=[a-z]) (?=[a-z]*(?: ?\(x86\))?(?<! )\\))*\\)?`;

/** What stands as it is written. Each starts at a character where markdown-it's rule for plain text stops. */
const verbatim = (orEnd: string) =>
  new RegExp(
    [
      math(orEnd),
      WINDOWS_PATH,
      raw`(?<=https?)://${URL_REST}(?<![.,;:!?'*_~])`,
      // Angle brackets that hold no address, as in "<std::vector>".
      raw`<(?!(?:https?|mailto|tel):|br ?/?>)`,
      // A call, as in "handlers[0]()" or "table[i](x.y)".
      raw`\[(?=[^[\]]*\]\(\))|(?<=[a-z\d\]])\[(?![^[\]]*\]\((?:\w+:|/))`,
      // An apostrophe, as in "it`s".
      raw`(?<=[a-z])\x60(?=[a-z]{1,2} )`,
    ].join('|'),
    'iy',
  );

const VERBATIM = verbatim('');
const OPEN_VERBATIM = verbatim('|$');

/** What the sticky `pattern` matches where the parser stands, if that ends within its reach. */
export function matchHere(state: StateInline, pattern: RegExp): RegExpExecArray | undefined {
  pattern.lastIndex = state.pos;
  const match = pattern.exec(state.src);
  return match && pattern.lastIndex <= state.posMax ? match : undefined;
}

function keepVerbatim(state: StateInline, silent: boolean): boolean {
  if (!'$\\:<[`'.includes(state.src[state.pos]!)) return false;
  const text = matchHere(state, state.env.open ? OPEN_VERBATIM : VERBATIM)?.[0];
  if (!text) return false;
  if (!silent) state.pending += text;
  state.pos += text.length;
  return true;
}

function lineBreak(state: StateInline, silent: boolean): boolean {
  const tag = matchHere(state, /<br ?\/?>(?: *\n *)?/iy)?.[0];
  if (!tag) return false;
  if (!silent) state.push('hardbreak', 'br', 0);
  state.pos += tag.length;
  return true;
}

/** Reads plain text a word at a time, and notes each place between two words or lines. */
function pause(state: StateInline, silent: boolean): boolean {
  if (silent || !state.env.pauses) return false;
  if (matchHere(state, /\n|(?<=[^\s>]) |(?<=[\u3001\u3002\uff0c])/y)) state.push('pause', '', 0).info = `${state.pos}`;
  const word = matchHere(state, / ?[a-z\d.,\x80-\u3000\u3003-\uff0b]+|[ \u3001\u3002\uff0c]/iy)?.[0] ?? '';
  state.pending += word;
  state.pos += word.length;
  return word !== '';
}

export function inlineRules(parser: MarkdownIt): void {
  parser.inline.ruler.before('text', 'pause', pause);
  parser.inline.ruler.after('text', 'verbatim', keepVerbatim);
  parser.inline.ruler.after('verbatim', 'br', lineBreak);
  // "[Ann](Lee)" has no address in it. Whether an address may be followed is for the page's policy to say.
  parser.validateLink = (target) => /^[a-z][\w+.-]*:|[/#?]|\w\.[a-z]|\ufdd0/i.test(target);
  parser.normalizeLink = parser.normalizeLinkText = (url) => url;
}
