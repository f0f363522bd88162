import { JOINT } from './block-rules.js';
import { Box } from './box.js';
import { directionOf } from './direction.js';
import { inlineShapes, wordsOf } from './inline.js';
import { type Attributes, countShapes, elementShape, NO_ATTRIBUTES, patch, type Shape } from './shapes.js';
import type { Block } from './tree.js';
import { sizeOf } from './widths.js';

/** The box that starts an item of a task list. */
export const TASK = /^\[([ xX])\](?:[ \t]+|$)/;

/** A line that is read in pieces breaks after this many, since a browser lays out a whole run of lines at a time. */
const PIECES_IN_A_RUN = 8;

/** A paragraph, a heading or a cell. The first words of an item are a `span`, or a `label` if it is a task. */
export class Words extends Box {
  /** One for each leaf. Only a paragraph that is longer than a step has more than one. */
  #pieces: { text: string; open: boolean; shapes: Shape[] }[] = [];
  #shapes: Shape[] = [];

  draw(block: Block): void {
    const old = this.#pieces;
    this.#pieces = block.children.map(({ text, open }, i) => {
      if (old[i]?.text === text && old[i].open === open) return old[i];
      const shapes = i ? this.#laterPiece(text, open, i) : this.#firstPiece(text, open);
      this.drawing.cost += countShapes(shapes);
      return { text, open, shapes };
    });
    if (old[0] !== this.#pieces[0]) this.direction = directionOf(wordsOf(this.#pieces[0]?.shapes ?? []));
    const shapes = this.#pieces.flatMap((piece) => piece.shapes);
    patch(this.element, this.#shapes, shapes);
    this.#shapes = shapes;
    this.describe(this.#attributesOf(block));
  }

  #firstPiece(text: string, open: boolean): Shape[] {
    const { policy } = this.drawing;
    // A block that starts with a joint is the rest of a line which belonged to no paragraph, such as a rule.
    if (this.tag !== 'label') return inlineShapes(text.replace(JOINT, ''), open, policy);
    const checked = TASK.exec(text)![1] === ' ' ? undefined : '';
    const box = elementShape('input', { type: 'checkbox', disabled: '', checked });
    return [box, ...inlineShapes(text.replace(TASK, ''), open, policy)];
  }

  #laterPiece(text: string, open: boolean, index: number): Shape[] {
    const startsLine = text.startsWith(`${JOINT}\n`);
    const shapes = inlineShapes(text.slice(startsLine ? 2 : 1), open, this.drawing.policy);
    const startsRun = startsLine || index % PIECES_IN_A_RUN === 0;
    return [...(startsRun ? [elementShape('span', { class: 'break' })] : []), elementShape('span', undefined, shapes)];
  }

  #attributesOf(block: Block): Attributes {
    // These are inline, and their item takes their direction.
    if (this.tag === 'span' || this.tag === 'label') return NO_ATTRIBUTES;
    if (this.tag !== 'td' && this.tag !== 'th') return { dir: this.direction };
    const { token } = block;
    const colspan = token!.attrGet('colspan')?.toString();
    return { 'data-align': token!.info || undefined, colspan, dir: this.direction, class: sizeOf(block) };
  }
}
