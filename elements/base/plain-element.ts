import { type CSSResult, ReactiveElement } from 'lit';
import type { Binding } from './element.js';

/** `HTMLElement`, or Lit's stand-in for it on a server. */
const BaseElement = Object.getPrototypeOf(ReactiveElement) as typeof HTMLElement;

/** An element with a styled shadow root, and none of Lit's life cycle. */
export class StyledElement extends BaseElement {
  static tag?: string;
  static partName?: string;
  static parts?: string;
  static styles: readonly CSSResult[];

  protected readonly root = this.attachShadow({ mode: 'open' });

  constructor() {
    super();
    this.root.adoptedStyleSheets = new.target.styles.map(({ styleSheet }) => styleSheet!);
  }
}

/**
 * The base of the elements that most of a surface is made of. Each has a node or two, which it makes by hand: as an
 * `A2uiElement` with a template it would cost several times as much. The static members mean what they do there.
 */
export abstract class PlainElement<Props> extends StyledElement {
  static labelsItself?: boolean;
  static isList?: boolean;
  static wide?: boolean;

  declare binding: Binding<Props>;

  get props(): Props {
    return this.binding.props;
  }

  childrenUpdated?(): void;

  /** Brings the shadow root up to date. */
  abstract commit(): void;
}
