import { css, html } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { A2uiElement } from '../element.js';

const box = html`<slot part="card"></slot>`;

/** A framed child. The frame is on the slot, because padding on the element itself would skew `weight`. */
export class CardElement extends A2uiElement<BasicProps<'Card'>> {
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

  override render() {
    return box;
  }
}
