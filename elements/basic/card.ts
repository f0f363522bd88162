import { css } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { add } from '../base/dom.js';
import { PlainElement } from '../base/plain-element.js';

/** A framed child. The frame is on the slot, because padding on the element itself would skew `weight`. */
export class CardElement extends PlainElement<BasicProps<'Card'>> {
  static override tag = 'a2h-card';
  static override parts = 'card';

  static override styles = [
    css`
      :host {
        display: grid;
        grid-template-columns: 100%;
      }
      slot {
        display: block;
        padding: var(--a2ui-padding);
        border: 1px solid var(--a2ui-border);
        border-radius: calc(var(--a2ui-radius) * 1.5);
        background: var(--a2ui-background);
        color: var(--a2ui-text);
        box-shadow: 0 1px 2px #0000000d;
      }
    `,
  ];

  override commit(): void {
    if (!this.root.firstChild) add(this.root, 'slot').setAttribute('part', 'card');
  }
}
