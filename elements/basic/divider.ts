import { css, html, nothing } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { A2uiElement } from '../element.js';
import { reflect } from './reflect.js';

/** A rule across a Column or down a Row. */
export class DividerElement extends A2uiElement<BasicProps<'Divider'>> {
  static override parts = 'divider';

  static override styles = css`
    :host {
      display: grid;
      align-self: stretch;
    }
    :host([data-axis]) {
      min-height: 1.5em;
    }
    hr {
      margin: 0;
      border: solid var(--_border);
      border-width: 1px 0 0;
    }
    :host([data-axis]) hr {
      border-width: 0 0 0 1px;
    }
  `;

  override render() {
    const { axis } = this.props;
    reflect(this, 'data-axis', axis, 'horizontal');
    return html`<hr part="divider" aria-orientation=${axis === 'vertical' ? axis : nothing} />`;
  }
}
