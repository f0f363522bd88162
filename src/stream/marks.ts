/** The marks that stand around messages in text. Each has a greatest length, so none can hold up prose for long. */

const FENCE = '(?:`{3,20}|~{3,20})';
const LITERALS = ['<a2ui-json>', '</a2ui-json>', '<think>', '<thinking>', '---a2ui_JSON---'];
const MARK = new RegExp(String.raw`\s+|[[\]},]|${FENCE}(?: json|[\w+-]{0,20})|${LITERALS.join('|')}`, 'y');
const UNFINISHED = new RegExp(String.raw`(?:\`\`?|~~?|${FENCE}(?: j?s?o?|[\w+-]{0,20}))$`, 'y');

// Comments, and the fields of server-sent events, are marks only at the start of a line.
const LINE_LITERALS = [...LITERALS, 'data: [DONE]', 'event:', 'id:', 'retry:', ': ', '/'];
const WHOLE_LINE = String.raw`(?:(?:event|id|retry):|: |//).{0,500}`;
const LINE_MARK = new RegExp(String.raw`data:(?: \[DONE\])?|${WHOLE_LINE}|/\*[^]{0,2000}?\*/`, 'y');
const LINE_UNFINISHED = new RegExp(String.raw`(?:${WHOLE_LINE}|/\*(?:(?!\*/)[^]){0,2001})$`, 'y');

/** One character, and all after it up to one that may begin a mark or an object in the middle of a line. */
const PROSE = /[^][^\n{[`~<-]*/y;

/** Finds a field of a server-sent event, other than its data, among some marks. */
export const FIELD = /^\s*(?:event|id|retry)?:/m;

/** Marks that say nothing if no message follows: blanks, commas and empty lists. */
export const IDLE = /^(?:[\s,]|\[\s*\])*$/;

function match(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0] ?? '';
}

/** The mark at `at`, or `''`. */
export const markAt = (text: string, at: number, startsLine: boolean): string =>
  match(MARK, text, at) || (startsLine ? match(LINE_MARK, text, at) : '');

export const proseAt = (text: string, at: number): string => match(PROSE, text, at);

/** Whether the text from `at` on may be a mark that has not all arrived. */
export function isUnfinished(text: string, at: number, startsLine: boolean): boolean {
  if (match(UNFINISHED, text, at) || (startsLine && match(LINE_UNFINISHED, text, at))) return true;
  const rest = text.slice(at, at + 20);
  return (startsLine ? LINE_LITERALS : LITERALS).some((literal) => literal.startsWith(rest));
}
