import type { Binding } from '../base/element.js';
import type { Strings } from '../base/strings.js';
import type { Direction } from './direction.js';
import type { LinkPolicy } from './inline.js';
import { type Attributes, NO_ATTRIBUTES, patchAttributes } from './shapes.js';
import type { Block } from './tree.js';

/**
 * What a Markdown view needs from whoever shows it. A component's `Binding` will do. Once a chunk that `load` lacked has
 * arrived, and in the frame after `afford` has said no, the host calls the view's `show` again.
 */
export interface MarkdownHost extends Pick<Binding, 'linkUrl' | 'followLink' | 'load' | 'afford'> {
  readonly strings: Pick<Strings, 'copy' | 'copied'>;
}

/** Work that is left after drawing. */
export interface Painter {
  /** Does as much as `afford` allows, and returns whether that was all. */
  paint(afford: (cost: number) => boolean): boolean;
}

/** What the boxes of one view share. */
export interface Drawing {
  readonly host: MarkdownHost;
  readonly policy: LinkPolicy;
  readonly unpainted: Set<Painter>;
  /** About how many nodes the latest step has drawn. */
  cost: number;
}

/** A block on screen. Its DOM depends only on the block that it last drew, not on what it drew before. */
export abstract class Box {
  direction: Direction | undefined;
  #attributes = NO_ATTRIBUTES;

  constructor(
    /** The kind of block that it can draw. */
    readonly tag: string,
    protected readonly drawing: Drawing,
    readonly element = document.createElement(tag),
  ) {}

  abstract draw(block: Block): void;

  /** It leaves the screen. */
  drop?(): void;

  protected describe(attributes: Attributes): void {
    patchAttributes(this.element, this.#attributes, attributes);
    this.#attributes = attributes;
  }
}
