import type { Token } from 'markdown-it';
import type { Binding } from '../element.js';
import { build } from './build.js';
import { SLICE } from './marks.js';
import { parseBlocks, parseInline } from './parse.js';
import { patch } from './patch.js';

export { markdownStyles } from './styles.js';

/** How many characters of the slowest Markdown are charged as one component. */
const CHARACTERS_PER_ELEMENT = 3;

/** Text this short costs no more than its component, which has been paid for. */
const SHORT = 300;

/** The next slice of `text`, ending after a line or a word where it can. */
function sliceAt(text: string, start: number): string {
  const slice = text.slice(start, start + SLICE);
  if (start + SLICE >= text.length) return slice;
  return slice
    .slice(0, slice.lastIndexOf('\n') + 1 || slice.lastIndexOf(' ') + 1 || SLICE)
    .replace(/[\ud800-\udbff]$/, '');
}

/** The lines that open a code block or a table again, when it goes on in the next slice. */
function reopening([first]: Token[], lines: string[]): string {
  const [start, end] = first!.map!;
  if (lines.slice(end).join('').includes('\n')) return '';
  const closed = end - start > 1 && lines[end - 1]!.trim().startsWith(first!.markup);
  const count = first!.type === 'table_open' ? 2 : first!.type === 'fence' && !closed ? 1 : 0;
  const opening = lines.slice(start, start + count).join('');
  return opening.length < SLICE / 4 ? opening : '';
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
  show(text: string, pace: Pick<Binding, 'afford' | 'postpone'>): void {
    if (text === this.#shown) return;
    const [open] = this.#tail;
    if (open instanceof Element && text.startsWith(this.#settled) && pace.postpone(open)) return;
    this.#shown = undefined;
    if (!text.startsWith(this.#settled)) {
      this.#settled = this.#reopen = '';
      this.#tail = [...this.element.childNodes];
    }
    for (let last = false; !last;) {
      const slice = sliceAt(text, this.#settled.length);
      if (text.length > SHORT && !pace.afford(Math.ceil(slice.length / CHARACTERS_PER_ELEMENT))) return;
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
