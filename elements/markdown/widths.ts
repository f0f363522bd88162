/** How wide the cells of a table may get. */
import type { Block } from './tree.js';

/** Text up to this many digits wide is never wrapped, and longer text gets at least as much room. */
const NARROWEST = 14;
const WIDEST = 48;

/** About how many digits wide a cell's text is. An ideograph takes two. */
const widthOf = (cell: Block | undefined): number =>
  (cell?.children[0]?.text ?? '').replace(/\]\([^()]*\)|[*`]/g, '').replace(/[\u2e80-\ud7ff\uff00-\uffef]/g, '..')
    .length;

/** The class of a cell. Without it, a narrow table has a word on each line, or in Chinese one character. */
export const sizeOf = (cell: Block): string | undefined => (widthOf(cell) > NARROWEST ? 'wide' : undefined);

/**
 * Grid tracks that suit `rows`. A browser measures all of a table whenever one cell changes, so a long one is laid out
 * as rows that share these instead.
 */
export function tracksOf(rows: readonly Block[]): string {
  const columns = Math.max(...rows.map(({ children }) => children.length));
  const tracks = Array.from({ length: columns }, (_, column) => {
    // The spare room is for the padding, and for later rows.
    const width = Math.max(...rows.map(({ children }) => widthOf(children[column]))) + 2;
    return `minmax(${Math.min(width, NARROWEST) + 3}ch, ${Math.min(width, WIDEST) + 3}ch)`;
  });
  return tracks.join(' ');
}
