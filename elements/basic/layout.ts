import type { BasicProps } from '../../src/catalog/basic/components.js';
import { add, reflect } from '../base/dom.js';
import { PlainElement } from '../base/plain-element.js';
import { columnStyles, lineStyles, listStyles, rowStyles } from './layout.styles.js';

type LineProps = Partial<BasicProps<'Row'> & BasicProps<'List'>>;

const SPACED = { spaceBetween: 'space-between', spaceAround: 'space-around', spaceEvenly: 'space-evenly' };
const JUSTIFY = { start: '', stretch: '', center: 'safe center', end: 'safe flex-end', ...SPACED };
const ALIGN = { stretch: '', start: 'flex-start', center: 'center', end: 'flex-end' };

/** What Row, Column and List share: one line of children. */
abstract class LineElement extends PlainElement<LineProps> {
  #justify = 'start';
  #align = 'stretch';

  /** One that scrolls sideways must be in reach of the keyboard. */
  protected get scrolls(): boolean {
    return false;
  }

  override childrenUpdated(): void {
    reflect(this, 'tabindex', this.scrolls ? '0' : undefined);
  }

  override commit(): void {
    const { justify = 'start', align = 'stretch' } = this.props;
    if (justify !== this.#justify) {
      this.#justify = justify;
      reflect(this, 'data-justify', justify, 'start');
      this.style.justifyContent = JUSTIFY[justify];
    }
    if (align !== this.#align) {
      this.#align = align;
      reflect(this, 'data-align', align, 'stretch');
      this.style.alignItems = ALIGN[align];
    }
    if (!this.root.firstChild) add(this.root, 'slot');
  }
}

/** Children side by side, wrapping when they must. */
export class RowElement extends LineElement {
  static override tag = 'a2h-row';
  static override partName = 'row';
  static override styles = [lineStyles, rowStyles];

  protected override get scrolls(): boolean {
    return this.hasAttribute('data-windowed');
  }
}

/** Children one under another. */
export class ColumnElement extends LineElement {
  static override tag = 'a2h-column';
  static override partName = 'column';
  static override styles = [lineStyles, columnStyles];
}

/** Items one under another, or in a strip that scrolls sideways. */
export class ListElement extends LineElement {
  static override tag = 'a2h-list';
  static override partName = 'list';
  static override isList = true;
  static override styles = [lineStyles, columnStyles, listStyles];

  protected override get scrolls(): boolean {
    return this.props.direction === 'horizontal';
  }

  override commit(): void {
    reflect(this, 'data-direction', this.props.direction, 'vertical');
    reflect(this, 'data-marker', this.props.listStyle, 'none');
    super.commit();
  }
}
