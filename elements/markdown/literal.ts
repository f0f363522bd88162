/**
 * Keeps parts of a text from being read as Markdown. A backslash would not do, since it stays visible in code. So each
 * sign and space is replaced by its code point between two noncharacters, which no rule of the parser knows, and is put
 * back wherever text leaves the parser.
 */

const conceal = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, (sign) => `\ufdd0${sign.codePointAt(0)}\ufdd1`);

/** `text` with the given parts concealed. They are in order, and do not overlap. */
export function withLiterals(text: string, ranges: readonly (readonly [start: number, end: number])[]): string {
  let result = '';
  let done = 0;
  for (const [start, end] of ranges) {
    result += text.slice(done, start) + conceal(text.slice(start, end));
    done = end;
  }
  return result + text.slice(done);
}

/** Puts back what was concealed. */
export const reveal = (text: string): string =>
  text.replace(/\ufdd0((?:10)?\d{1,5}|\d{6})\ufdd1/g, (_, code: string) => String.fromCodePoint(+code));
