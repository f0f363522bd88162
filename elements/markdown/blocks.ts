/** Draws the tree of blocks, and after each step only the blocks that the step has touched. */
import { MARKDOWN_GROUP, MARKDOWN_UNGROUPED } from '../../src/shared/budgets.js';
import { add, setAttribute } from '../base/dom.js';
import { JOINT } from './block-rules.js';
import { CodeBlock } from './code-block.js';
import { type Direction, directionOf } from './direction.js';
import type { MarkdownHost } from './host.js';
import { inlineShapes, type LinkPolicy, wordsOf } from './inline.js';
import {
  type Attributes,
  countShapes,
  elementShape,
  NO_ATTRIBUTES,
  patch,
  patchAttributes,
  type Shape,
} from './shapes.js';
import { sizeOf, tracksOf } from './table.js';
import { type Block, isList } from './tree.js';

/** What drawing needs, and what it leaves to do. */
export interface Drawing {
  readonly host: MarkdownHost;
  readonly policy: LinkPolicy;
  /** The code blocks that are still to be painted. */
  readonly unpainted: Set<CodeBlock>;
  /** About how many nodes have been drawn. */
  cost: number;
}

const TASK = /^\[([ xX])\](?:[ \t]+|$)/;
/** A paragraph that is read in pieces starts a new line after this many, since all its lines are laid out together. */
const PIECES_IN_A_RUN = 8;

/** A block on screen. */
abstract class Box {
  direction: Direction | undefined;
  #attributes = NO_ATTRIBUTES;

  constructor(
    readonly tag: string,
    readonly element = document.createElement(tag),
  ) {}

  abstract draw(block: Block, drawing: Drawing): void;

  /** It leaves the screen. */
  drop?(drawing: Drawing): void;

  protected describe(attributes: Attributes): void {
    patchAttributes(this.element, this.#attributes, attributes);
    this.#attributes = attributes;
  }
}

/** A paragraph, a heading or a cell. */
export class Words extends Box {
  /** One for each leaf. Only a paragraph that is longer than a step has more than one. */
  #pieces: { text: string; open: boolean; shapes: Shape[] }[] = [];
  #shapes: Shape[] = [];

  draw(block: Block, drawing: Drawing): void {
    const old = this.#pieces;
    this.#pieces = block.children.map(({ text, open }, i) => {
      if (old[i]?.text === text && old[i].open === open) return old[i];
      const shapes = i ? this.#laterPiece(text, open, i, drawing) : this.#firstPiece(text, open, drawing);
      drawing.cost += countShapes(shapes);
      return { text, open, shapes };
    });
    if (old[0] !== this.#pieces[0]) this.direction = directionOf(wordsOf(this.#pieces[0]?.shapes ?? []));
    const shapes = this.#pieces.flatMap((piece) => piece.shapes);
    patch(this.element, this.#shapes, shapes);
    this.#shapes = shapes;
    this.describe(this.#attributesOf(block));
  }

  #firstPiece(text: string, open: boolean, { policy }: Drawing): Shape[] {
    if (this.tag !== 'label') return inlineShapes(text, open, policy);
    const checked = TASK.exec(text)![1] === ' ' ? undefined : '';
    const box = elementShape('input', { type: 'checkbox', disabled: '', checked });
    return [box, ...inlineShapes(text.replace(TASK, ''), open, policy)];
  }

  #laterPiece(text: string, open: boolean, index: number, { policy }: Drawing): Shape[] {
    const startsLine = text.startsWith(`${JOINT}\n`);
    const shapes = inlineShapes(text.slice(startsLine ? 2 : 1), open, policy);
    const isRun = startsLine || index % PIECES_IN_A_RUN === 0;
    return [elementShape('span', isRun ? { class: 'run' } : undefined, shapes)];
  }

  #attributesOf(block: Block): Attributes {
    // The first words of an item have no box of their own, and take their direction from it.
    if (this.tag === 'span' || this.tag === 'label') return NO_ATTRIBUTES;
    if (this.tag !== 'td' && this.tag !== 'th') return { dir: this.direction };
    const { token } = block;
    const colspan = token!.attrGet('colspan')?.toString();
    return { dir: this.direction, class: sizeOf(block), 'data-align': token!.info || undefined, colspan };
  }
}

class Code extends Box {
  #code: CodeBlock | undefined;

  draw(block: Block, { host, unpainted }: Drawing): void {
    this.describe({ class: 'code', part: 'code-block' });
    this.#code ??= new CodeBlock(this.element, host);
    this.#code.update(block);
    unpainted.add(this.#code);
  }

  override drop({ unpainted }: Drawing): void {
    unpainted.delete(this.#code!);
  }
}

/**
 * A block that holds blocks. Past its first few, they are put in groups: layout and paint skip a group that has not
 * changed as a whole, where they would visit each of thousands of siblings in every frame.
 */
export class Container extends Box {
  protected readonly boxes: Box[] = [];
  /** How many of its blocks are in no group. */
  protected ungrouped = MARKDOWN_GROUP;

  draw(block: Block, drawing: Drawing): void {
    const { boxes } = this;
    for (const box of boxes.splice(block.children.length)) {
      const parent = box.element.parentElement!;
      box.drop?.(drawing);
      box.element.remove();
      if (parent !== this.element && !parent.firstChild) parent.remove();
    }
    for (let i = block.unchanged; i < block.children.length; i++) {
      const child = block.children[i]!;
      const tag = tagOf(child, block, i);
      const old = boxes[i];
      const box = old?.tag === tag ? old : newBox(tag);
      boxes[i] = box;
      box.draw(child, drawing);
      drawing.cost++;
      if (box === old) continue;
      old?.drop?.(drawing);
      if (old) old.element.replaceWith(box.element);
      else this.parentFor(i).append(box.element);
    }
    this.direction = boxes.find(({ direction }) => direction)?.direction;
    this.describe(this.attributesOf(block));
  }

  override drop(drawing: Drawing): void {
    for (const box of this.boxes) box.drop?.(drawing);
  }

  protected attributesOf({ token }: Block): Attributes {
    // Rows leave the order of the columns to their table, and the root leaves each block its own direction.
    if (this.tag === 'tr' || !token) return NO_ATTRIBUTES;
    return { dir: this.direction, class: this.boxes[0]?.tag === 'label' ? 'task' : undefined };
  }

  /** Where the new block at `index` goes. */
  protected parentFor(index: number): Element {
    if (index < this.ungrouped || this.tag === 'tr') return this.element;
    if ((index - this.ungrouped) % MARKDOWN_GROUP) return this.boxes[index - 1]!.element.parentElement!;
    const group = add(this.element, 'div');
    group.className = 'group';
    group.role = 'none';
    return group;
  }
}

class List extends Container {
  protected override ungrouped = MARKDOWN_UNGROUPED;
  /** How many items, from the first on, are all written as "1.". */
  #ones = 0;
  #countsUp = true;

  /** Each item has the number that it is written with, unless all have "1.", which is a way to ask for counting. */
  override draw(block: Block, drawing: Drawing): void {
    super.draw(block, drawing);
    if (this.tag === 'ul') return;
    const numbers = (i: number) => block.children[i]?.token!.info;
    this.#ones = Math.min(this.#ones, block.unchanged);
    while (numbers(this.#ones) === '1') this.#ones++;
    const countsUp = this.#ones === block.children.length;
    for (let i = countsUp === this.#countsUp ? block.unchanged : 0; i < this.boxes.length; i++) {
      const number = countsUp ? `${i + 1}` : numbers(i)!;
      const { element } = this.boxes[i]!;
      setAttribute(element, 'value', number);
      setAttribute(element, 'data-digits', number.length > 2 && Math.min(number.length, 5));
    }
    this.#countsUp = countsUp;
  }

  protected override attributesOf({ token, children }: Block): Attributes {
    const { markup } = token!;
    return {
      dir: this.direction,
      start: token!.attrGet('start')?.toString(),
      'data-marker': markup === '+' || markup === ')' ? markup : undefined,
      // HTML has no groups in a list, but ARIA has.
      role: children.length > this.ungrouped ? 'list' : undefined,
    };
  }
}

/** Its element scrolls, and holds the table. */
class Table extends Container {
  readonly #table = add(this.element, 'table');
  #tracks = '';

  override draw(block: Block, drawing: Drawing): void {
    super.draw(block, drawing);
    const rows = block.children;
    if (rows.length <= MARKDOWN_UNGROUPED) this.#tracks = '';
    else if (!this.#tracks || block.unchanged < MARKDOWN_UNGROUPED)
      this.#tracks = tracksOf(rows.slice(0, MARKDOWN_UNGROUPED));
    if (this.#tracks === this.#table.style.getPropertyValue('--tracks')) return;
    this.#table.style.setProperty('--tracks', this.#tracks);
    this.#table.classList.toggle('long', !!this.#tracks);
  }

  protected override attributesOf({ children: [header] }: Block): Attributes {
    const words = header?.children.map(({ children }) => children[0]?.text).join(' ');
    this.direction = directionOf(words ?? '');
    return { class: 'table', tabindex: '0', dir: this.direction };
  }

  protected override parentFor(index: number): Element {
    const startsBody =
      index === 1 || (index >= MARKDOWN_UNGROUPED && (index - MARKDOWN_UNGROUPED) % MARKDOWN_GROUP === 0);
    if (index && !startsBody) return this.#table.lastElementChild!;
    return add(this.#table, index ? 'tbody' : 'thead');
  }
}

/**
 * The first paragraph of an item is always drawn as in a tight list. So a blank line between two later items, which
 * makes a list loose, changes nothing that is on screen already.
 */
function tagOf({ tag, children }: Block, parent: Block, index: number): string {
  if (tag !== 'p' || parent.tag !== 'li' || index) return tag;
  return TASK.test(children[0]!.text) ? 'label' : 'span';
}

function newBox(tag: string): Box {
  if (tag === 'code') return new Code(tag, document.createElement('div'));
  if (tag === 'table') return new Table(tag, document.createElement('div'));
  if (isList({ tag })) return new List(tag);
  return tag === 'li' || tag === 'tr' || tag === 'blockquote' ? new Container(tag) : new Words(tag);
}
