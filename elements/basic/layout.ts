import { html } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { A2uiElement } from '../element.js';
import { columnStyles, lineStyles, listStyles, rowStyles } from './layout.styles.js';
import { reflect } from './reflect.js';

const slot = html`<slot></slot>`;

/** The role is inside, because the element itself may be an item of an outer list. */
const list = html`<div role="list"><slot></slot></div>`;

class LineElement extends A2uiElement<BasicProps<'Row' | 'Column'>> {
  /** Rows that are windowed say where they are, which takes a list around them. */
  protected windowed = false;

  override childrenUpdated(): void {
    if (this.windowed === this.hasAttribute('data-windowed')) return;
    this.windowed = !this.windowed;
    this.commit();
  }

  override render() {
    reflect(this, 'data-justify', this.props.justify, 'start');
    reflect(this, 'data-align', this.props.align, 'stretch');
    return this.windowed ? list : slot;
  }
}

/** Children side by side, wrapping when they must. */
export class RowElement extends LineElement {
  static override partName = 'row';
  static override styles = [lineStyles, rowStyles];

  /** A windowed Row scrolls, so the keyboard must reach it. */
  override childrenUpdated(): void {
    super.childrenUpdated();
    reflect(this, 'tabindex', this.windowed ? '0' : undefined);
  }
}

/** Children one under another. */
export class ColumnElement extends LineElement {
  static override partName = 'column';
  static override styles = [lineStyles, columnStyles];
}

/** Items one under another, or in a strip that scrolls sideways. */
export class ListElement extends A2uiElement<BasicProps<'List'>> {
  static override partName = 'list';
  static override styles = [lineStyles, columnStyles, listStyles];

  override render() {
    const { align, direction, listStyle } = this.props;
    reflect(this, 'data-align', align, 'stretch');
    reflect(this, 'data-direction', direction, 'vertical');
    reflect(this, 'data-marker', listStyle, 'none');
    reflect(this, 'tabindex', direction === 'horizontal' ? '0' : undefined);
    return list;
  }
}
