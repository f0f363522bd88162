export type Direction = 'ltr' | 'rtl';

const LETTER = /\p{L}/u;
/** The blocks that Unicode sets aside for right-to-left scripts. */
export const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * The direction of a text, or `undefined` if it has no letter and so follows the page. `dir="auto"` looks at the first
 * letter alone, which turns an Arabic sentence round if it starts with a brand name. So most of the words also decide.
 */
export function directionOf(text: string): Direction | undefined {
  if (!RIGHT_TO_LEFT.test(text)) return LETTER.test(text) ? 'ltr' : undefined;
  const words = text.split(/\s+/).flatMap((word) => LETTER.exec(word) ?? []);
  if (!words.length) return undefined;
  const votes = words.map((letter) => RIGHT_TO_LEFT.test(letter));
  return votes[0] || votes.filter(Boolean).length > votes.length / 2 ? 'rtl' : 'ltr';
}
