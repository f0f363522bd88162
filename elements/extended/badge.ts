import { css } from 'lit';
import type { ExtendedProps } from '../../src/catalog/extended/components.js';
import { add } from '../base/dom.js';
import { PlainElement } from '../base/plain-element.js';
import { toneStyles } from './common/look.js';

const styles = css`
  :host {
    display: flex;
    align-items: center;
  }
  span {
    padding: 0.125em 0.625em;
    border: 1px solid #0000;
    border-radius: 1em;
    background: color-mix(in srgb, var(--_tint) 17%, var(--a2ui-background));
    color: var(--_tone);
    font-size: 0.8125em;
    font-weight: 600;
    unicode-bidi: plaintext;
  }
  span:empty {
    display: none;
  }
`;

/** A short status. A table may hold one in each row, so it is made by hand. */
export class BadgeElement extends PlainElement<ExtendedProps<'Badge'>> {
  static override tag = 'a2h-badge';
  static override parts = 'badge';
  static override styles = [toneStyles, styles];

  override commit(): void {
    const { text = '', tone } = this.props;
    if (!this.root.firstChild) add(this.root, 'span').setAttribute('part', 'badge');
    Object.assign(this.root.firstChild!, { className: tone, textContent: text });
  }
}
