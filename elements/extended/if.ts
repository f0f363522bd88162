import { css } from 'lit';
import type { ExtendedProps } from '../../src/catalog/extended/components.js';
import { add } from '../base/dom.js';
import { PlainElement } from '../base/plain-element.js';
import { emptyStyles } from './common/look.js';

const styles = css`
  :host {
    display: grid;
    grid-template-columns: 100%;
  }
`;

/** A box for whichever child exists. The other has no element, so it fetches nothing and its checks stop no button. */
export class IfElement extends PlainElement<ExtendedProps<'If'>> {
  static override tag = 'a2h-if';
  static override partName = 'if';
  static override styles = [styles, emptyStyles];

  override commit(): void {
    const { condition, child, otherwise } = this.props;
    const shown = condition ? child : otherwise;
    this.toggleAttribute('data-empty', !shown);
    ((this.root.firstChild ?? add(this.root, 'slot')) as HTMLSlotElement).name = shown?.slot ?? '';
  }
}
