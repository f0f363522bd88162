/** What is added to markdown-it's rules for blocks, and where those rules are held back so that a sign stays. */
import type { MarkdownIt, StateBlock } from 'markdown-it';
import { FRAGMENT, HEADING, headingWords, NUMBER } from './marks.js';

/** What the rules are told about a source. */
export type BlockEnv = {
  /** How many of its lines only open blocks again that began earlier in the text. */
  readonly reopened: number;
  /** Nothing comes before it in the text. */
  readonly first: boolean;
  /** More of it is expected. */
  readonly growing: boolean;
};

type Rule = (state: StateBlock, line: number, endLine: number, silent: boolean) => boolean;

/** Stands for all that a reopened item or quote held. A text never has this character. */
export const FILLER = '\0';
/** Starts the rest of a line that was cut, so that it cannot be taken for the start of a block. */
export const JOINT = '\x01';

/** The parser drops what lies deeper than its own limit, so lists and quotes stop nesting before that. */
export const MAX_LEVEL = 20;

/** The chains of rules that may end a paragraph, or a quote, without a blank line. */
export const INTERRUPTS = { alt: ['paragraph', 'blockquote'] };

const SIGN_OF_NUMBER = new RegExp(`^[+>][ \\t]*${NUMBER}`);
const MINUS = new RegExp(`^-[ \\t]+${NUMBER}`);

const startOf = (state: StateBlock, line: number) => state.bMarks[line]! + state.tShift[line]!;

/** A line without its indentation, and without the markers of the blocks that hold it. */
export const textOf = (state: StateBlock, line: number): string =>
  state.src.slice(startOf(state, line), state.eMarks[line]);

/** The line of the source as it is, up to `end`. */
export const sourceLine = ({ src, eMarks }: StateBlock, line: number, end = eMarks[line]!): string =>
  src.slice(line && eMarks[line - 1]! + 1, end);

/** Notes on each item and quote, as its `content`, the line that would open it again. Skips such a line. */
function reopen(state: StateBlock, line: number): boolean {
  const container = state.tokens.at(-1);
  if (container?.nesting === 1 && container.map![0] === line) {
    container.content = sourceLine(state, line, startOf(state, line)) + FILLER;
  }
  if (state.src[startOf(state, line)] !== FILLER) return false;
  state.line = line + 1;
  return true;
}

function paragraph(state: StateBlock, line: number, end: number): true {
  state.push('paragraph_open', 'p', 1).map = [line, end];
  state.push('inline', '', 0).content = state.getLines(line, end, state.blkIndent, false).trim();
  state.push('paragraph_close', 'p', -1);
  state.line = end;
  return true;
}

const opensText = (state: StateBlock, line: number) =>
  (state.env as BlockEnv).first && !state.tokens.length && line === state.skipEmptyLines(0);

function fragment(state: StateBlock, line: number): boolean {
  if (!opensText(state, line) || !FRAGMENT.test(state.src.slice(state.bMarks[line]))) return false;
  // An indented heading is one all the same, and the first line of a text that grows is hardly its last.
  return !state.env.growing && !HEADING.test(textOf(state, line)) && paragraph(state, line, line + 1);
}

/** Keeps the lines of a formula in one paragraph, though they may start with a minus or be a lone equals sign. */
function mathBlock(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const text = textOf(state, line);
  const closer = /^\$\$(?:\s*$|[\w\\])/.test(text) ? '$$' : /^\\\[(?:\s|$|\\[a-z])/.test(text) && '\\]';
  if (!closer || text.includes(closer, 2)) return false;
  if (silent) return true;
  let end = line + 1;
  while (end < endLine && !state.isEmpty(end) && state.sCount[end]! >= state.blkIndent) {
    if (textOf(state, end++).includes(closer)) break;
  }
  return paragraph(state, line, end);
}

/** A text that starts with "- 5 °C" or "* Required", and has no second item, starts with a sign or a footnote. */
function isLoneSign(state: StateBlock, line: number, text: string): boolean {
  if (!opensText(state, line) || !(MINUS.test(text) || /^[+*] /.test(text))) return false;
  const next = state.skipEmptyLines(line + 1);
  if (next >= state.lineMax) return !(state.env.growing && text[0] === '*');
  return state.sCount[next] === 0 && !/^[-+*][ \t]/.test(textOf(state, next));
}

/** For each of markdown-it's rules, the lines that it would take although they are text. */
const IS_TEXT: Record<string, (text: string, state: StateBlock, line: number) => boolean> = {
  // A marker with nothing after it, a year, a code such as "007.", or a telephone number.
  list: (text, state, line) =>
    /^(?:(?:[-+*]|\d+[.)])\s*$|\d{4}|0\d)/.test(text) ||
    SIGN_OF_NUMBER.test(text) ||
    isLoneSign(state, line, text) ||
    state.level >= MAX_LEVEL,
  // A comparison, Python's prompt or a face.
  blockquote: (text, state) =>
    SIGN_OF_NUMBER.test(text) || /^>(?:>>|[=_:.<]|\s*$)/.test(text) || state.level >= MAX_LEVEL,
  // A mask, or a blank to fill in.
  hr: (text) => /[*_]{4}|[*_]{2} +[*_]/.test(text),
  heading: (text) => !HEADING.test(text),
  // An ornament, as in "~~~ Welcome ~~~".
  fence: (text) => /^~~~(?!~*\s*[\w+#-]*\s*$)/.test(text),
};

function holdBack(rule: Rule, isText: (typeof IS_TEXT)[string]): Rule {
  return (state, line, endLine, silent) => {
    if (!rule(state, line, endLine, true)) return false;
    // A line that is indented less than its item may be the next item, which only its list can tell.
    const goesOn = line < (state.env as BlockEnv).reopened || state.sCount[line]! < state.blkIndent;
    if (!goesOn && isText(textOf(state, line), state, line)) return false;
    return silent || rule(state, line, endLine, false);
  };
}

function withAllWords(heading: Rule): Rule {
  return (state, line, endLine, silent) => {
    if (!heading(state, line, endLine, silent)) return false;
    if (!silent) state.tokens.at(-2)!.content = headingWords(textOf(state, line), state.tokens.at(-1)!.markup);
    return true;
  };
}

/** One or two dashes under a line are a value or the start of a signature, and make no heading of it. */
function withLongUnderline(underlinedHeading: Rule): Rule {
  return (state, line, endLine) => {
    const count = state.tokens.length;
    if (!underlinedHeading(state, line, endLine, false)) return false;
    if (textOf(state, state.line - 1).trim().length > 2) return true;
    state.tokens.length = count;
    return false;
  };
}

export function blockRules(parser: MarkdownIt): void {
  const { ruler } = parser.block;
  for (const rule of ruler.__rules__) {
    const isText = IS_TEXT[rule.name];
    if (isText) rule.fn = holdBack(rule.fn, isText);
    if (rule.name === 'heading') rule.fn = withAllWords(rule.fn);
    if (rule.name === 'lheading') rule.fn = withLongUnderline(rule.fn);
  }
  ruler.before('code', 'reopen', reopen);
  ruler.before('code', 'fragment', fragment);
  ruler.after('fence', 'math', mathBlock, INTERRUPTS);
}
