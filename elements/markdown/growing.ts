/** Makes a text that is still arriving look as it will once its marks are complete. None of this applies at rest. */
import type { MarkdownIt, StateInline } from 'markdown-it';
import { matchHere } from './inline-rules.js';

/** A line that so far has only markers, a task's box, a table's rule or the start of a fence. */
const MARKERS = /^(?!.*[*_]{4})(?:[\s>#*+\-=_|:]|\d{1,3}[.)])*(?:\[[ x]?\]? ?|``?|~~?|(?:```|~~~)[^`]*)?$/i;
/** A line that is just a number, and the line of a numbered item. */
const NUMBER = /^[\s>]*(\d{1,3})$/;
const ITEM = /^[ >]*\d+[.)] /m;
/** Half a mark, tag, entity or character. */
const HALF_MARK = /(?:(?<![*_])[*_]{1,3}|[~`\\]+|<(?:b|br ?\/?)?|&#?[a-z\d]{0,8}|[\ud800-\udbff])$/;
const LONGEST_HALF_MARK = 10;
/** How much of the end of a text is looked at. */
const SIGHT = 2000;

/** `text` without the end whose meaning the next characters decide. */
export function withoutUndecided(text: string): string {
  const end = text.slice(-SIGHT);
  const lines = end.slice(0, end.lastIndexOf('\n') + 1);
  const line = end.slice(lines.length);
  // A value that counts up also grows, so several digits wait for a full stop only after other items.
  const digits = NUMBER.exec(line)?.[1]!.length;
  const isUndecided = line.length < SIGHT && (digits ? digits === 1 || ITEM.test(lines) : MARKERS.test(line));
  const undecided = isUndecided ? line : (HALF_MARK.exec(line.slice(-LONGEST_HALF_MARK))?.[0] ?? '');
  return text.slice(0, text.length - undecided.length);
}

/** A code span that has no end yet runs to the end of the text. */
function openCode(state: StateInline, silent: boolean): boolean {
  if (!state.env.open) return false;
  const match = matchHere(state, /(`+)(?!`)(?![^]*?(?<!`)\1(?!`)) ?([^]*)/y);
  if (!match) return false;
  if (!silent) state.push('code_inline', 'code', 0).content = match[2]!;
  state.pos = state.posMax;
  return true;
}

/** A link whose target is not complete shows its words, and leads nowhere. */
function openLink(state: StateInline, silent: boolean): boolean {
  if (silent || !state.env.open) return false;
  const match = matchHere(
    state,
    /(!?\[)([^[\]\n]*)(?:\](?:\((?:[^()\n]|\([^()\n]*(?:\)|$))*)?)?$|(<)(https?:[^\s>]*)$/y,
  );
  if (!match) return false;
  const end = state.posMax;
  state.pos += (match[1] ?? match[3]!).length;
  state.posMax = state.pos + (match[2] ?? match[4]!).length;
  state.md.inline.tokenize(state);
  state.pos = state.posMax = end;
  return true;
}

/** Gives each opener that has no closer one at the end of the text, innermost first. */
function closeOpenMarks(state: StateInline): void {
  if (!state.env.open) return;
  const { delimiters } = state;
  const unclosed = [];
  for (let i = 0; i < delimiters.length; i++) {
    const delimiter = delimiters[i]!;
    // What is left open inside a pair stays text.
    if (delimiter.end >= 0) i = delimiter.end;
    else if (delimiter.open) unclosed.push(delimiter);
  }
  for (const opener of unclosed.reverse()) {
    state.push('text', '', 0);
    opener.end = delimiters.push({ ...opener, token: state.tokens.length - 1, open: false, close: true }) - 1;
  }
}

export function growing(parser: MarkdownIt): void {
  parser.inline.ruler.before('backticks', 'open_code', openCode);
  parser.inline.ruler.before('link', 'open_link', openLink);
  parser.inline.ruler2.after('balance_pairs', 'close_open_marks', closeOpenMarks);
}
