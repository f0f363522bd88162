/**
 * Reads a text a step at a time, and keeps one tree that is what parsing all of it at once gives.
 *
 * After each step it sets a bookmark at the last line where a block starts for certain, however deep that lies: at an
 * item of a list, a row of a table or a line of code. The next step parses from there, with a few lines put in front
 * that open the blocks around the bookmark again, and grafts the result onto the tree.
 *
 *     the text                 the next source
 *
 *     1. Install               2. ␀               opens the list and the item again
 *     2. Run                      ```sh           opens the code block again
 *        ```sh                    make test
 *        make                     ```
 *        make test   ← bookmark
 *        ```
 *
 * So a step costs what it adds, and neither where a step ends nor how the text arrived changes the tree.
 */
import { MARKDOWN_STEP } from '../../src/shared/budgets.js';
import { JOINT } from './block-rules.js';
import { withoutUndecided } from './growing.js';
import { parseInline } from './parser.js';
import { type Block, newBlock, parseTree } from './tree.js';

/** A block around a bookmark, and how many of its children start before the bookmark. */
interface Level {
  readonly block: Block;
  readonly keep: number;
}

interface Bookmark {
  readonly offset: number;
  /** From the root inwards. */
  readonly path: readonly Level[];
  /** The lines that open the innermost block again, if that is a list: an item that is dropped. */
  readonly sibling?: string;
  /** It lies inside a line. */
  readonly cut?: boolean;
}

/** The last place inside `block`, at `limit` or before, where a line starts a child. */
function lastStart(block: Block, limit: number): Bookmark | undefined {
  const index = block.children.findLastIndex(({ start }) => start <= limit);
  const child = block.children[index];
  if (!child) return undefined;
  const inner = lastStart(child, limit);
  if (inner) return { ...inner, path: [{ block, keep: index + 1 }, ...inner.path] };
  if (child.start <= block.start) return undefined;
  return { offset: child.start, path: [{ block, keep: index }], sibling: child.tag === 'li' ? child.opening : '' };
}

/** `block`, and those in it that more text would go into. */
function pathToEnd(block: Block): Level[] {
  const last = block.children.at(-1);
  const goesOn = last?.reachesEnd && last.tag !== 'tr' && last.tag !== 'hr';
  return [{ block, keep: block.children.length }, ...(goesOn ? pathToEnd(last) : [])];
}

/** What is parsed in front of the text at a bookmark. */
function contextOf({ path, sibling = '', cut }: Bookmark): string {
  const opened = path.map(({ block }) => block).filter(({ opening }) => opening);
  // One line opens all the blocks that start on it.
  const lines = opened.filter(({ start }, i) => start !== opened[i + 1]?.start).map(({ opening }) => opening);
  // The blank line makes the source a copy. Otherwise each leaf would keep a whole version of the text in memory.
  const context = `\n${lines.join('')}${sibling}`;
  if (!cut) return context;
  const markers = opened.findLast(({ tag }) => tag === 'li' || tag === 'blockquote')?.opening.slice(0, -2) ?? '';
  const pipe = path.at(-1)!.block.tag === 'table' ? '|' : '';
  return context + markers.replace(/[^>\t]/g, ' ') + (pipe || JOINT);
}

/** Where to cut a stretch that starts no block: near its middle, between lines or words that no mark spans. */
function cutOf(part: string): number {
  const middle = part.length >> 1;
  const pauses = parseInline(part, { open: false, pauses: true })
    .filter(({ type, level }) => type === 'pause' && !level)
    .map(({ info }) => +info)
    .filter((at) => at > middle / 4 && at <= middle);
  const found = pauses.findLast((at) => part[at] === '\n') ?? pauses.at(-1);
  // Failing that, anywhere but inside a character or a concealed one, or at the start of a line.
  return found ?? middle - /(?:[\ud800-\udbff]|\ufdd0\d*|\n)?$/.exec(part.slice(middle - 9, middle))![0].length;
}

export class Reader {
  readonly root = newBlock('div', -1);
  readonly #start: Bookmark = { offset: 0, path: [{ block: this.root, keep: 0 }] };
  #bookmark = this.#start;
  /** The start of the text, as far as the bookmark depends on it. */
  #basis = '';
  #text = '';
  #growing = false;
  /** The tree is that of the whole text. */
  done = true;

  /** `size` is the most characters that one step parses. */
  constructor(readonly size = MARKDOWN_STEP) {}

  /** How many characters the next step parses. */
  get next(): number {
    return Math.min(this.size, this.#text.length - this.#bookmark.offset);
  }

  open(source: string, growing: boolean): void {
    const text = growing ? withoutUndecided(normalise(source)) : normalise(source);
    if (text === this.#text && growing === this.#growing) return;
    if (text.slice(0, this.#basis.length) !== this.#basis) this.#moveTo(this.#start, 0);
    this.#text = text;
    this.#growing = growing;
    this.done = false;
  }

  step(): void {
    const { offset } = this.#bookmark;
    const end = offset + this.size;
    this.done = end >= this.#text.length;
    const part = this.#text.slice(offset, end);
    const starts = this.#parse(part, this.done && this.#growing);

    // Whether a line starts a block can depend on all of the next line, as for the header of a table.
    const certain = lastStart(this.root, starts.at(-3) ?? -1);
    if (certain && certain.offset > offset) this.#moveTo(certain, starts.at(-1)!);
    else if (!this.done) this.#force(part);
    // The end of a part that is not the last is not parsed as it will be.
    if (!this.done) for (const { block, keep } of this.#bookmark.path) block.children.length = keep;
  }

  #moveTo(bookmark: Bookmark, basis: number): void {
    this.#bookmark = bookmark;
    this.#basis = this.#text.slice(0, basis);
  }

  /**
   * Gets past a line or a paragraph that is longer than a step. However the text arrives, the bookmark stops at its
   * start, and what is done here depends only on the step's worth of text that follows. So the result is still one.
   */
  #force(part: string): void {
    const { offset } = this.#bookmark;
    // That the text goes on after the part is one of the things that this depends on.
    const end = offset + part.length + 1;
    const likely = lastStart(this.root, end);
    if (likely && likely.offset > offset) return this.#moveTo(likely, end);

    const length = cutOf(part);
    this.#parse(part.slice(0, length), false);
    this.#moveTo({ offset: offset + length, path: pathToEnd(this.root), cut: true }, end);
  }

  /** Parses `part`, and puts the result in the place of all that follows the bookmark. */
  #parse(part: string, growing: boolean): number[] {
    const bookmark = this.#bookmark;
    const { path, offset } = bookmark;
    const first = path[0]!.keep === 0;
    const { root, starts } = parseTree(contextOf(bookmark), part, offset, { first, growing });
    let fresh: Block | undefined = root;
    for (const [depth, { block, keep }] of path.entries()) {
      const holdsNext = depth < path.length - 1;
      const children: Block[] = fresh?.children ?? [];
      block.reachesEnd = fresh?.reachesEnd ?? false;
      block.unchanged = holdsNext ? keep - 1 : keep;
      block.children.length = keep;
      block.children.push(...children.slice(holdsNext ? 1 : 0).filter(({ start }) => start >= 0));
      fresh = children[0];
    }
    return starts;
  }
}

function normalise(text: string): string {
  const isClean = !text.includes('\r') && !text.includes('\0') && !text.includes(JOINT);
  // eslint-disable-next-line no-control-regex
  return isClean ? text : text.replace(/\r\n?/g, '\n').replace(/[\0\x01]/g, '\ufffd');
}
