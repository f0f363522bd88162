import { css } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { add, reflect } from '../base/dom.js';
import { PlainElement } from '../base/plain-element.js';

/** A rule across a Column or down a Row. */
export class DividerElement extends PlainElement<BasicProps<'Divider'>> {
  static override tag = 'a2h-divider';
  static override parts = 'divider';

  static override styles = [
    css`
      :host {
        display: grid;
        align-self: stretch;
      }
      :host([data-axis]) {
        min-height: 1.5em;
      }
      hr {
        margin: 0;
        border: solid var(--a2ui-border);
        border-width: 1px 0 0;
      }
      :host([data-axis]) hr {
        border-width: 0 0 0 1px;
      }
    `,
  ];

  override commit(): void {
    const { axis } = this.props;
    reflect(this, 'data-axis', axis, 'horizontal');
    if (!this.root.firstChild) add(this.root, 'hr').setAttribute('part', 'divider');
    reflect(this.root.firstElementChild!, 'aria-orientation', axis, 'horizontal');
  }
}
