import { MARKDOWN_CHARACTERS_PER_ELEMENT, MARKDOWN_CODE_PIECE } from '../../src/shared/budgets.js';
import { Chunk } from '../../src/shared/load.js';
import { add, setAttribute } from '../base/dom.js';
import { JOINT } from './block-rules.js';
import { Box, type Drawing, type Painter } from './box.js';
import type { Highlighter } from './highlight.js';
import { reveal } from './literal.js';
import { addText, elementShape, patch, type Shape, textShape } from './shapes.js';
import type { Block } from './tree.js';

const highlighting = new Chunk(() => import('./highlight.js'));

/** How long the button says that it has copied, in milliseconds. */
const COPIED_TIME = 2000;

/** Some lines of the code, which are coloured and laid out without the others. */
interface Piece {
  /** The index of its first line. */
  line: number;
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
export class CodeBlock extends Box implements Painter {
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

  constructor(drawing: Drawing) {
    super('code', drawing, document.createElement('div'));
    this.describe({ class: 'code', part: 'code-block' });
    this.#bar = add(this.element, 'div');
    this.#button = add(this.#bar, 'button');
    this.#button.setAttribute('type', 'button');
    this.#button.setAttribute('part', 'copy-button');
    this.#button.setAttribute('aria-live', 'polite');
    this.#button.addEventListener('click', () => this.#copy());
    this.#code = add(add(this.element, 'pre'), 'code');
    this.#label(false);
  }

  /** Takes the lines that have changed. `paint` draws them. */
  draw({ token, children: lines, unchanged }: Block): void {
    const info = reveal(token!.info).trim();
    const language = /^[\w+#-]*/.exec(info)![0].replace(/^(?:plain|plaintext|te?xt)$/i, '');
    // All of it shows, in case it is more than a language.
    setAttribute(this.#bar, 'data-language', info || false);
    if (language !== this.#language) {
      this.#language = language;
      this.#highlighter = undefined;
      this.#painted = 0;
    }
    this.#divide(lines, unchanged);
    this.drawing.unpainted.add(this);
  }

  override drop(): void {
    this.drawing.unpainted.delete(this);
  }

  #divide(lines: readonly Block[], unchanged: number): void {
    const pieces = this.#pieces;
    // From the last line that is unchanged, which may have gained its line end.
    const found = pieces.findLastIndex(({ line }) => line < unchanged);
    let index = Math.max(0, found);
    for (let line = pieces[index]?.line ?? 0; line < lines.length; index++) {
      const piece = (pieces[index] ??= { line, element: add(this.#code, 'span'), text: '', shapes: [], carry: '' });
      piece.line = line;
      let text = '';
      while (line < lines.length && text.length < MARKDOWN_CODE_PIECE) text += textAt(lines, line++);
      if (piece.text !== text) this.#painted = Math.min(this.#painted, index);
      piece.text = text;
    }
    for (const { element } of pieces.splice(index)) element.remove();
    this.#painted = Math.min(this.#painted, pieces.length);
  }

  /** Until the colours are here it draws the code without them, and is not done. */
  paint(afford: (cost: number) => boolean): boolean {
    if (this.#highlighter === undefined) this.#findHighlighter();
    for (; this.#painted < this.#pieces.length; this.#painted++) {
      const piece = this.#pieces[this.#painted]!;
      if (this.#highlighter && !afford(piece.text.length / MARKDOWN_CHARACTERS_PER_ELEMENT)) return false;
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
    const module = this.#language ? this.drawing.host.load(highlighting) : null;
    if (module === undefined) return;
    this.#highlighter = module?.highlighterFor(this.#language) ?? null;
    if (this.#highlighter) this.#painted = 0;
  }

  #label(copied: boolean): void {
    const { strings } = this.drawing.host;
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
