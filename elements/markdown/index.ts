import { MARKDOWN_CHARACTERS_PER_ELEMENT, MARKDOWN_FREE, MARKDOWN_STEP } from '../../src/shared/budgets.js';
import type { Binding } from '../base/element.js';
import { build, patch } from './build.js';

import MarkdownIt, { type StateBlock, type Token } from 'markdown-it';

/** A table's short rows are padded with cells, so a small text can ask for very many tokens. */
const MAX_BLOCK_TOKENS = 9000;

// Without link definitions, no block depends on a later one, so finished blocks never need parsing again.
const parser = new MarkdownIt({ maxNesting: 20 }).disable('reference');

// Only the text of a link is shown, so any target will do.
parser.validateLink = () => true;
parser.normalizeLink = parser.normalizeLinkText = (url) => url;

parser.block.State = class extends parser.block.State {
  override push(...token: Parameters<StateBlock['push']>): Token {
    if (this.tokens.length > MAX_BLOCK_TOKENS) throw new RangeError('Too many Markdown tokens');
    return super.push(...token);
  }
};

export const parseInline = (source: string): Token[] => parser.parseInline(source, {});

/** The tokens of each top-level block, or `undefined` if there are too many. */
export function parseBlocks(source: string): Token[][] | undefined {
  const blocks: Token[][] = [];
  try {
    for (const token of parser.parse(source, {})) {
      if (token.level === 0 && token.nesting >= 0) blocks.push([]);
      blocks.at(-1)!.push(token);
    }
  } catch {
    return undefined;
  }
  return blocks;
}

export { markdownStyles } from './styles.js';

/** The next slice of `text`, ending after a line or a word where it can. */
function sliceAt(text: string, start: number): string {
  const slice = text.slice(start, start + MARKDOWN_STEP);
  if (start + MARKDOWN_STEP >= text.length) return slice;
  return slice
    .slice(0, slice.lastIndexOf('\n') + 1 || slice.lastIndexOf(' ') + 1 || MARKDOWN_STEP)
    .replace(/[\ud800-\udbff]$/, '');
}

/** The lines that open a code block or a table again, when it goes on in the next slice. */
function reopening([first]: Token[], lines: string[]): string {
  const [start, end] = first!.map!;
  if (lines.slice(end).join('').includes('\n')) return '';
  const closed = end - start > 1 && lines[end - 1]!.trim().startsWith(first!.markup);
  const count = first!.type === 'table_open' ? 2 : first!.type === 'fence' && !closed ? 1 : 0;
  const opening = lines.slice(start, start + count).join('');
  return opening.length < MARKDOWN_STEP / 4 ? opening : '';
}

/** Markdown as DOM. When the text grows, only its last blocks are parsed again. */
export class MarkdownView {
  readonly element: HTMLElement;
  /** The text that is completely shown. */
  #shown?: string;
  /** The start of the text, whose blocks no appended text can change. */
  #settled = '';
  #reopen = '';
  /** The nodes after the settled ones. */
  #tail: ChildNode[] = [];

  /** An `inline` view holds the words of a heading: no blocks, and no more than one slice. */
  constructor(readonly inline: boolean) {
    this.element = document.createElement(inline ? 'span' : 'div');
    this.element.className = 'markdown';
  }

  /** Shows as much of `text` as the frame can `afford`. Call it again to go on. */
  show(text: string, pace: Pick<Binding, 'afford'>): void {
    if (text === this.#shown) return;
    this.#shown = undefined;
    if (!text.startsWith(this.#settled)) {
      this.#settled = this.#reopen = '';
      this.#tail = [...this.element.childNodes];
    }
    for (let last = false; !last;) {
      const slice = sliceAt(text, this.#settled.length);
      if (text.length > MARKDOWN_FREE && !pace.afford(Math.ceil(slice.length / MARKDOWN_CHARACTERS_PER_ELEMENT)))
        return;
      last = this.#settled.length + slice.length === text.length;
      if (this.inline) this.#place([], this.#nodes(parseInline(slice)));
      else this.#settled = text.slice(0, this.#settled.length + this.#showBlocks(slice, last));
    }
    this.#shown = text;
  }

  /** Returns how many characters of the slice are now settled. */
  #showBlocks(slice: string, last: boolean): number {
    const reopen = this.#reopen;
    const source = reopen + slice;
    const blocks = parseBlocks(source);
    const lines = source.split(/(?<=\n|\r(?!\n))/);
    // More text can still join the last block to the one before it, as when "2" becomes the list item "2.".
    let count = blocks ? Math.max(0, blocks.length - (last || blocks.length > 2 ? 2 : 1)) : 0;
    let length = count && Math.max(0, lines.slice(0, blocks![count]![0]!.map![0]).join('').length - reopen.length);
    if (length) this.#reopen = '';
    else count = 0;

    // A block longer than a slice is shown in pieces.
    const cut = !last && !length;
    if (cut) {
      length = slice.length;
      this.#reopen = blocks?.length ? reopening(blocks.at(-1)!, lines) : '';
    }
    const settled = this.#nodes(blocks?.slice(0, count).flat() ?? []);
    const rest = !blocks ? [this.#verbatim(slice)] : last || cut ? this.#nodes(blocks.slice(count).flat()) : [];
    if (last) this.#place(settled, rest);
    else this.#place([this.#group([...settled, ...rest])], []);
    return length;
  }

  #nodes(tokens: Token[]): ChildNode[] {
    const fragment = document.createDocumentFragment();
    build(tokens, fragment);
    return [...fragment.childNodes];
  }

  /** Layout skips a finished group as a whole, where it would visit each of thousands of siblings. */
  #group(nodes: ChildNode[]): ChildNode {
    const group = Object.assign(document.createElement('div'), { className: 'group' });
    group.append(...nodes);
    return group;
  }

  #verbatim(text: string): ChildNode {
    return Object.assign(document.createElement('pre'), { textContent: text });
  }

  /** Replaces the tail. */
  #place(settled: ChildNode[], tail: ChildNode[]): void {
    this.#tail = patch(this.element, this.#tail, [...settled, ...tail]).slice(settled.length);
  }
}
