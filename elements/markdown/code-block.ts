import { MARKDOWN_CHARACTERS_PER_ELEMENT, MARKDOWN_CODE_PIECE } from '../../src/shared/budgets.js';
import { Chunk } from '../../src/shared/load.js';
import { add, setAttribute } from '../base/dom.js';
import { JOINT } from './block-rules.js';
import type { Highlighter } from './highlight.js';
import type { MarkdownHost } from './host.js';
import { reveal } from './literal.js';
import { addText, elementShape, patch, type Shape, textShape } from './shapes.js';
import type { Block } from './tree.js';

const highlighting = new Chunk(() => import('./highlight.js'));

/** How long the button says that it has copied, in milliseconds. */
const COPIED_TIME = 2000;

/** Some lines of the code, which are coloured and laid out without the others. */
interface Piece {
  /** The index of its first line. */
  readonly line: number;
  readonly element: HTMLElement;
  text: string;
  shapes: Shape[];
  /** What the highlighter needs for the next piece. */
  carry: string;
}

/** The text of a line, with the line end that follows it. Each leaf starts with the end of the line before. */
function textAt(lines: readonly Block[], index: number): string {
  const next = lines[index + 1];
  const text = reveal(lines[index]!.text).replace(JOINT, '').slice(1);
  return next && !next.text.includes(JOINT) ? `${text}\n` : text;
}

/** A block of code, with its language, its colours and a button that copies it. */
export class CodeBlock {
  readonly #host: MarkdownHost;
  readonly #bar: HTMLElement;
  readonly #button: HTMLElement;
  readonly #code: HTMLElement;
  readonly #pieces: Piece[] = [];
  #language = '';
  /** `null` once it is known that there is none. */
  #highlighter: Highlighter | null | undefined;
  /** How many pieces are drawn as they should be. */
  #painted = 0;
  #copiedTimer?: ReturnType<typeof setTimeout>;

  constructor(element: HTMLElement, host: MarkdownHost) {
    this.#host = host;
    this.#bar = add(element, 'div');
    this.#button = add(this.#bar, 'button');
    this.#button.setAttribute('type', 'button');
    this.#button.setAttribute('part', 'copy-button');
    this.#button.setAttribute('aria-live', 'polite');
    this.#button.addEventListener('click', () => this.#copy());
    this.#code = add(add(element, 'pre'), 'code');
    this.#label(false);
  }

  /** Takes the lines that have changed. `paint` draws them. */
  update({ token, children: lines, unchanged }: Block): void {
    const info = reveal(token!.info).trim();
    const language = /^[\w+#-]*/.exec(info)![0].replace(/^(?:plain|plaintext|te?xt)$/i, '');
    setAttribute(this.#bar, 'data-language', info || false);
    if (language !== this.#language) {
      this.#language = language;
      this.#highlighter = undefined;
      this.#painted = 0;
    }

    const pieces = this.#pieces;
    // The last line that is unchanged may have gained its line end.
    let index = Math.max(0, pieces.findLastIndex(({ line }) => line < unchanged)); // prettier-ignore
    for (let line = pieces[index]?.line ?? 0; line < lines.length; index++) {
      const first = line;
      let text = '';
      while (line < lines.length && text.length < MARKDOWN_CODE_PIECE) text += textAt(lines, line++);
      const old = pieces[index];
      if (old?.text !== text) this.#painted = Math.min(this.#painted, index);
      pieces[index] = {
        shapes: [],
        carry: '',
        ...old,
        element: old?.element ?? add(this.#code, 'span'),
        line: first,
        text,
      };
    }
    for (const { element } of pieces.splice(index)) element.remove();
    this.#painted = Math.min(this.#painted, pieces.length);
  }

  /** Draws as much as `afford` allows. Returns whether nothing is left to do, not even once the colours are here. */
  paint(afford: (cost: number) => boolean): boolean {
    if (this.#highlighter === undefined) this.#findHighlighter();
    for (; this.#painted < this.#pieces.length; this.#painted++) {
      const piece = this.#pieces[this.#painted]!;
      // Coloured code is about an element a word.
      if (this.#highlighter && !afford((2 * piece.text.length) / MARKDOWN_CHARACTERS_PER_ELEMENT)) return false;
      const coloured = this.#highlighter?.(piece.text, this.#pieces[this.#painted - 1]?.carry ?? '');
      const shapes: Shape[] = [];
      for (const [kind, text] of coloured?.parts ?? [['', piece.text]]) {
        if (kind && text.trim()) shapes.push(elementShape('span', { class: kind }, [textShape(text)]));
        else addText(shapes, text);
      }
      patch(piece.element, piece.shapes, shapes);
      piece.shapes = shapes;
      piece.carry = coloured?.carry ?? '';
    }
    return this.#highlighter !== undefined;
  }

  #findHighlighter(): void {
    const module = this.#language ? this.#host.load(highlighting) : null;
    if (module === undefined) return;
    this.#highlighter = module?.highlighterFor(this.#language) ?? null;
    if (this.#highlighter) this.#painted = 0;
  }

  #label(copied: boolean): void {
    const { strings } = this.#host;
    const label = copied ? strings.copied : strings.copy;
    this.#button.textContent = copied ? label : '';
    this.#button.title = this.#button.ariaLabel = label;
  }

  async #copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.#pieces.map(({ text }) => text).join(''));
    } catch {
      // The page may not write to the clipboard, but the person can.
      getSelection()?.selectAllChildren(this.#code);
      return;
    }
    this.#label(true);
    clearTimeout(this.#copiedTimer);
    this.#copiedTimer = setTimeout(() => this.#label(false), COPIED_TIME);
  }
}
