import type { BasicProps } from '../../src/catalog/basic/components.js';
import { add } from '../view/dom.js';
import { columnStyles, lineStyles, listStyles, rowStyles } from './layout.styles.js';
import { PlainElement } from './plain.js';
import { reflect } from './reflect.js';

type LineProps = Partial<BasicProps<'Row'> & BasicProps<'List'>>;

/** What Row, Column and List share: one line of children. */
abstract class LineElement extends PlainElement<LineProps> {
  #isList: boolean | undefined;

  protected get windowed(): boolean {
    return this.hasAttribute('data-windowed');
  }

  /** Rows that are windowed say where they are, which takes a list around them. */
  protected get isList(): boolean {
    return this.windowed;
  }

  /** One that scrolls sideways must be in reach of the keyboard. */
  protected get scrolls(): boolean {
    return false;
  }

  override get reusable(): boolean {
    return !this.windowed && !this.scrolls;
  }

  override childrenUpdated(): void {
    if (this.#isList !== this.isList) this.commit();
  }

  protected override draw(root: ShadowRoot): void {
    const { justify, align } = this.props;
    reflect(this, 'data-justify', justify, 'start');
    reflect(this, 'data-align', align, 'stretch');
    reflect(this, 'tabindex', this.scrolls ? '0' : undefined);
    if (this.#isList === this.isList) return;
    this.#isList = this.isList;
    root.firstChild?.remove();
    // The role is inside, because the element itself may be an item of an outer list.
    add(this.#isList ? Object.assign(add(root, 'div'), { role: 'list' }) : root, 'slot');
  }
}

/** Children side by side, wrapping when they must. */
export class RowElement extends LineElement {
  static override partName = 'row';
  static override styles = [lineStyles, rowStyles];

  protected override get scrolls(): boolean {
    return this.windowed;
  }
}

/** Children one under another. */
export class ColumnElement extends LineElement {
  static override partName = 'column';
  static override styles = [lineStyles, columnStyles];
}

/** Items one under another, or in a strip that scrolls sideways. */
export class ListElement extends LineElement {
  static override partName = 'list';
  static override styles = [lineStyles, columnStyles, listStyles];

  protected override get isList(): boolean {
    return true;
  }

  protected override get scrolls(): boolean {
    return this.props.direction === 'horizontal';
  }

  protected override draw(root: ShadowRoot): void {
    reflect(this, 'data-direction', this.props.direction, 'vertical');
    reflect(this, 'data-marker', this.props.listStyle, 'none');
    super.draw(root);
  }
}
