import { css } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { add } from '../view/dom.js';
import { PlainElement } from './plain.js';

/** A framed child. The frame is on the slot, because padding on the element itself would skew `weight`. */
export class CardElement extends PlainElement<BasicProps<'Card'>> {
  static override parts = 'card';

  static override styles = css`
    :host {
      display: grid;
      grid-template-columns: 100%;
    }
    slot {
      display: block;
      padding: var(--_padding);
      border: 1px solid var(--_border);
      border-radius: calc(var(--_radius) * 1.5);
      background: var(--_background);
      color: var(--_text);
      box-shadow: 0 1px 2px #0000000d;
    }
  `;

  protected override draw(root: ShadowRoot): void {
    if (!root.firstChild) add(root, 'slot').setAttribute('part', 'card');
  }
}
