/** The boxes that hold other boxes. After a step, each draws only those that the step has touched. */
import { MARKDOWN_GROUP, MARKDOWN_UNGROUPED } from '../../src/shared/budgets.js';
import { add } from '../base/dom.js';
import { Box, type Drawing } from './box.js';
import { CodeBlock } from './code-block.js';
import { directionOf } from './direction.js';
import type { Block } from './tree.js';
import { tracksOf } from './widths.js';
import { TASK, Words } from './words.js';

const MARKER_CLASSES: Record<string, string> = { '+': 'plus', ')': 'bracket' };

/**
 * Past its first few, the boxes in it are put in groups. Layout and paint skip a group that has not changed as a whole,
 * where they would visit each of thousands of siblings in every frame.
 */
export class Container extends Box {
  protected readonly boxes: Box[] = [];
  /** How many of its boxes are in no group. */
  protected ungrouped = this.tag === 'tr' ? Infinity : MARKDOWN_GROUP;

  draw(block: Block): void {
    const { boxes, drawing } = this;
    for (const box of boxes.splice(block.children.length)) {
      const parent = box.element.parentElement!;
      box.drop?.();
      box.element.remove();
      if (parent !== this.element && !parent.firstChild) parent.remove();
    }
    for (let i = block.unchanged; i < block.children.length; i++) {
      const child = block.children[i]!;
      const tag = tagOf(child, block, i);
      const old = boxes[i];
      const box = old?.tag === tag ? old : newBox(tag, drawing);
      boxes[i] = box;
      box.draw(child);
      drawing.cost++;
      if (box === old) continue;
      old?.drop?.();
      if (old) old.element.replaceWith(box.element);
      else this.parentFor(i).append(box.element);
    }
    this.finish(block);
  }

  override drop(): void {
    for (const box of this.boxes) box.drop?.();
  }

  /** Sets its own direction and attributes, once its boxes are drawn. */
  protected finish(block: Block): void {
    this.direction = this.boxes.find(({ direction }) => direction)?.direction;
    // A row leaves the order of the columns to its table, and the root leaves each block its own direction.
    if (block.tag === 'blockquote') this.describe({ dir: this.direction });
  }

  protected startsGroup(index: number): boolean {
    return index >= this.ungrouped && (index - this.ungrouped) % MARKDOWN_GROUP === 0;
  }

  /** Where the new box at `index` goes. */
  protected parentFor(index: number): Element {
    if (!this.startsGroup(index)) return this.boxes[index - 1]?.element.parentElement ?? this.element;
    return Object.assign(add(this.element, 'div'), { className: 'group', role: 'none' });
  }
}

class Item extends Container {
  #number: string | undefined;

  set number(number: string) {
    this.#number = number;
    this.#describe();
  }

  protected override finish(block: Block): void {
    super.finish(block);
    this.#describe();
  }

  #describe(): void {
    const digits = this.#number?.length ?? 0;
    this.describe({
      value: this.#number,
      'data-digits': digits > 2 ? `${digits}` : undefined,
      class: this.boxes[0]?.tag === 'label' ? 'task' : undefined,
      dir: this.direction,
    });
  }
}

class List extends Container {
  protected override ungrouped = MARKDOWN_UNGROUPED;
  /** How many items, from the first on, are all written as "1.". */
  #ones = 0;
  #countsUp = true;

  protected override finish(block: Block): void {
    super.finish(block);
    this.describe({
      start: block.token!.attrGet('start')?.toString(),
      class: MARKER_CLASSES[block.token!.markup],
      dir: this.direction,
      // HTML has no groups in a list, but ARIA has.
      role: block.children.length > this.ungrouped ? 'list' : undefined,
    });
    if (this.tag === 'ol') this.#number(block);
  }

  /** Each item has the number that it is written with, unless all have "1.", which is a way to ask for counting. */
  #number(block: Block): void {
    const written = (i: number) => block.children[i]?.token!.info;
    this.#ones = Math.min(this.#ones, block.unchanged);
    while (written(this.#ones) === '1') this.#ones++;
    const countsUp = this.#ones === block.children.length;
    for (let i = countsUp === this.#countsUp ? block.unchanged : 0; i < this.boxes.length; i++) {
      (this.boxes[i] as Item).number = countsUp ? `${i + 1}` : written(i)!;
    }
    this.#countsUp = countsUp;
  }
}

/** Its element scrolls, and holds the table. */
class Table extends Container {
  protected override ungrouped = MARKDOWN_UNGROUPED;
  readonly #table = add(this.element, 'table');
  #wasLong = false;

  protected override finish({ children: rows, unchanged }: Block): void {
    const isLong = rows.length > this.ungrouped;
    this.direction = directionOf(rows[0]!.children.map(({ children }) => children[0]?.text).join(' '));
    this.describe({ class: isLong ? 'table long' : 'table', tabindex: '0', dir: this.direction });
    if (!isLong) this.#table.removeAttribute('style');
    else if (!this.#wasLong || unchanged < this.ungrouped) {
      this.#table.style.setProperty('--tracks', tracksOf(rows.slice(0, this.ungrouped)));
    }
    this.#wasLong = isLong;
  }

  protected override parentFor(index: number): Element {
    if (index > 1 && !this.startsGroup(index)) return this.#table.lastElementChild!;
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

function newBox(tag: string, drawing: Drawing): Box {
  if (tag === 'code') return new CodeBlock(drawing);
  if (tag === 'table') return new Table(tag, drawing, document.createElement('div'));
  if (tag === 'ul' || tag === 'ol') return new List(tag, drawing);
  if (tag === 'li') return new Item(tag, drawing);
  return tag === 'tr' || tag === 'blockquote' ? new Container(tag, drawing) : new Words(tag, drawing);
}
