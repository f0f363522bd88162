import { css } from 'lit';
import type { ExtendedProps } from '../../src/catalog/extended/components.js';
import { add } from '../base/dom.js';
import { PlainElement } from '../base/plain-element.js';

/** A column is at least an nth of the row, so that there are at most n, and at least wide enough for its content. */
const styles = css`
  :host {
    --_share: calc((100% + var(--a2ui-gap)) / var(--_columns) - var(--a2ui-gap) - 0.1px);
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(max(min(100%, var(--_least, 11em)), var(--_share)), 1fr));
    gap: var(--a2ui-gap);
  }
  ::slotted(*) {
    min-width: 0;
  }
`;

/** More columns than any screen has room for. */
const MANY = 100;

/** Children in equal columns, as many as fit. */
export class GridElement extends PlainElement<ExtendedProps<'Grid'>> {
  static override tag = 'a2h-grid';
  static override partName = 'grid';
  static override wide = true;
  static override styles = [styles];

  override commit(): void {
    this.style.setProperty('--_columns', `${this.props.columns ?? MANY}`);
    if (!this.root.firstChild) add(this.root, 'slot');
  }

  /** Two metrics fit side by side on a phone, while a chart or a table needs all of its width. */
  override childrenUpdated(): void {
    let least = '11em';
    if (this.querySelector('a2h-chart, a2h-table')) least = '18em';
    else if (!this.querySelector(':scope > :not(a2h-metric, a2h-badge, a2h-icon)')) least = '7.5em';
    this.style.setProperty('--_least', least);
  }
}
