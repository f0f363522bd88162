import { MARKDOWN_STEP } from '../../src/shared/budgets.js';

const INLINE = /[*`\\]|~~|(?<![a-z\d])_|\]\(|&#?\w+;|<[^\s<>:@]+[:@]/i;
// An indented first line, such as " - ", is a fragment between two other Texts and no list.
const BLOCK = /(?:^|\n *)(?:(?:[-+]|#+|\d+[.)])[ \t]+\S|> *\S)|\n[ \t\r]*[-=|:\n]/;
const HEADING = /^(#{1,6})[ \t]+(?=\S)/;

/** What a Text holds. */
export interface Outline {
  /** The heading level, or 0. */
  readonly level: number;
  /** The text, without the marks of that heading. */
  readonly source: string;
  /** It needs no parser. */
  readonly plain: boolean;
}

/** Reads `text` just far enough to tell whether the parser is needed. `level` is the one that a variant asks for. */
export function outline(text: string, level: number): Outline {
  if (text.length > MARKDOWN_STEP) return { level: 0, source: text, plain: false };
  let source = text.trim();
  const hashes = HEADING.exec(source);
  if (hashes && source.includes('\n')) return { level: 0, source: text, plain: false };
  if (hashes) {
    level ||= hashes[1]!.length;
    source = source.slice(hashes[0].length).replace(/ #+$/, '');
  }
  // Marks with no word among them, such as "*" or "****", are meant as they stand.
  const marked = (INLINE.test(source) || (!level && BLOCK.test(text.trimEnd()))) && /[^\s*_`-]/.test(source);
  return { level, source: marked && !level ? text : source, plain: !marked };
}

/** The start of the text with its marks roughly removed, to show while the parser loads. */
export const withoutMarks = (source: string): string =>
  source.slice(0, MARKDOWN_STEP).replace(/^[-+>#=|: \t]+|!?\[|\]\([^()]*\)|[*_`~|\]\\]/gm, '');
