/** Where a character stands in an input that may have come in pieces, or inside the events of a stream. */

/** Both count from 1. Columns are UTF-16 code units, as in most editors. */
export interface Place {
  readonly line: number;
  readonly column: number;
}

/** Gives the place in the input of the character at `index` of some text. */
export type Locator = (index: number) => Place;

/** Some text of the input, and where it starts there, counted in UTF-16 code units from 0. */
export interface Source {
  readonly offset: number;
  readonly text: string;
  readonly locate: Locator;
}

/** How many entries at the start of `list` pass `test`, where those that pass all come first. */
function countLeading<T>(list: readonly T[], test: (entry: T) => boolean): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(list[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}

const LINE_END = /\r\n?|\n/g;

function lineStartsOf(text: string): number[] {
  const starts = [];
  while (LINE_END.test(text)) starts.push(LINE_END.lastIndex);
  return starts;
}

/** For text that stands in the input as it is, by default at its start, where a byte order mark takes no column. */
export function locatorOf(text: string, start: Place = { line: 1, column: text[0] === '\uFEFF' ? 0 : 1 }): Locator {
  let lineStarts: number[] | undefined;
  return (index) => {
    lineStarts ??= lineStartsOf(text);
    const lines = countLeading(lineStarts, (lineStart) => lineStart <= index);
    return { line: start.line + lines, column: lines ? index - lineStarts[lines - 1]! + 1 : start.column + index };
  };
}

/**
 * The last pieces of a text that is being read. The lines of a piece are counted only when a fault asks for a place in
 * it, or when another piece follows, so that a stream need not be kept.
 */
export class Trail {
  /** Each source holds the array of its time, so dropping pieces makes a new one. */
  #pieces: Source[] = [];

  /** Without `locate`, the piece follows the last one in the input too. */
  add(text: string, locate?: Locator): void {
    const last = this.#pieces.at(-1);
    const offset = last ? last.offset + last.text.length : 0;
    this.#pieces.push({ offset, text, locate: locate ?? locatorOf(text, last && placeAfter(last, text)) });
  }

  /** No later source will start before `offset`. */
  forgetBefore(offset: number): void {
    const pieces = this.#pieces;
    if (pieces[1] && pieces[1].offset <= offset) this.#pieces = pieces.slice(indexAt(pieces, offset));
  }

  source(offset: number, text: string): Source {
    const pieces = this.#pieces;
    const locate = (index: number) => {
      const piece = pieces[indexAt(pieces, offset + index)]!;
      return piece.locate(offset + index - piece.offset);
    };
    return { offset, text, locate };
  }
}

/** A CRLF that is split between two pieces is one line end, and the second piece counts it. */
const placeAfter = ({ text, locate }: Source, next: string): Place =>
  locate(text.length - (next[0] === '\n' && text.endsWith('\r') ? 1 : 0));

const indexAt = (pieces: readonly Source[], offset: number): number =>
  Math.max(0, countLeading(pieces, (piece) => piece.offset <= offset) - 1);
