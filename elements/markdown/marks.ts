/** What the main script knows of Markdown: just enough to tell whether a text needs the parser. */
import { MARKDOWN_STEP } from '../../src/shared/budgets.js';

// These may see a mark where there is none, which costs a download. They may never miss one.
const INLINE = /[*`\\]|~~|(?<![a-z\d])_|\]\(|&#?\w+;|<(?:br|\w+:)/i;
const BLOCK = /^\s*(?:(?:[-+]|#+|\d+[.)])[ \t]+\S|>\s*\S|-[- \t]*[\n\r])|[\n\r][ \t]*[-+#>=|:$\d\n\r]/;
const INDENTED = /^[\n\r ]*(?: {4}|\t)/;
const LINK = /:\/\/|www\.|@/i;
/** What may become a mark if the text goes on. */
const BEGUN = /\[[^[\]]*\]?$|^\||~$|^#+$/m;
/** The marks of a heading. "# of guests" is none. */
export const HEADING = /^(?!# of )(#{1,6})[ \t]+(?=\S)/;

/** The start of a number, or of a price. An item's number, as in "1. First", is none. */
export const NUMBER =
  /(?:[A-Z]{3} |[A-Z]{0,2}[$¢-¥\u20a0-\u20cf] ?)?(?!\d+[.)][ \t])[.,]?[\d\u0660-\u0669\u06f0-\u06f9¼-¾]/.source;

/**
 * A text of one line that is no list, quote or rule, whatever it starts with: a fragment between two other Texts, such
 * as " - Qty", or marks with no word among them.
 */
export const FRAGMENT = /^(?:[ \t]+\S.*|[-*_][-*_ \t]*)\s*$/;

/** A line that starts with a sign, not with a bullet or a quote: "- 5 °C", "+ Add", "> 5 items". */
const SIGNED = new RegExp(`^(?:\\+ |# of |[->][ \\t]+${NUMBER}).*\\s*$`);

/** A heading's line without its `hashes`. Those at its end go only if they match, which in "### Order #" they do not. */
export function headingWords(line: string, hashes: string): string {
  const words = line.slice(hashes.length).trim();
  return words.endsWith(` ${hashes}`) ? words.slice(0, -hashes.length).trim() : words;
}

/** What a Text holds. */
export interface Outline {
  /** The heading level, or 0. */
  readonly level: number;
  /** The text, without the marks of that heading. */
  readonly source: string;
  /** The parser would give just these words. */
  readonly plain: boolean;
}

/** How a text is to be shown. */
export interface Mode {
  /** More of it is expected, so open marks are closed, and half a mark is not shown. */
  readonly growing: boolean;
  /** Its links are live. */
  readonly links: boolean;
}

/** Reads `text` just far enough to tell whether the parser is needed. `level` is the one that a variant asks for. */
export function outline(text: string, level: number, { growing, links }: Mode): Outline {
  const asBlocks = { level: 0, source: text, plain: false };
  if (text.length > MARKDOWN_STEP) return asBlocks;
  let source = text.trim();
  const hashes = HEADING.exec(source)?.[1];
  if (hashes) {
    if (/[\n\r]/.test(source) || INDENTED.test(text)) return asBlocks;
    level ||= hashes.length;
    source = headingWords(source, hashes);
  }
  const hasBlocks =
    !level && (BLOCK.test(text.trimEnd()) || INDENTED.test(text)) && !FRAGMENT.test(text) && !SIGNED.test(text);
  const hasMarks = hasBlocks || INLINE.test(source) || (links && LINK.test(source)) || (growing && BEGUN.test(source));
  // Marks with no word among them, such as "*" or "****", are meant as they stand, unless the word is still to come.
  const plain = !hasMarks || (/^[-*_ ]*$/.test(source) && (!growing || source.length > 3));
  return { level, source: plain || level ? source : text, plain };
}

/** Words in marks that are surely marks. Only in a growing text may the closing ones be missing. */
const MARKED =
  /(?:(?<![^\s(])|(?<=[\u3000-\ud7af])(?=\*\*))(\*{1,3}|_|~~|`)(?![\s!-#%-/=@、，])([^*_~`\n]+)(?:(?<!\s)\1(?!\.?\w)|($))/g;

/** The start of the text, to show while the parser loads. */
export function withoutMarks(source: string, growing: boolean): string {
  const start = source.slice(0, MARKDOWN_STEP);
  return (growing ? start.replace(/(?:[*_~`#]{1,3}|\n- ?)$/, '') : start)
    .replace(/^(?:#+ (?!of )|```.*\n?)/gm, '')
    .replace(/(?<=\n)[-*] /g, '• ')
    .replace(/!?\[([^[\]]*)\]\(\w*[:/][^()]*\)/g, '$1')
    .replace(MARKED, (all, _, words: string, unclosed?: string) => (growing || unclosed === undefined ? words : all));
}
