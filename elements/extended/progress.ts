import { css, html, nothing } from 'lit';
import type { ExtendedProps } from '../../src/catalog/extended/components.js';
import { A2uiElement } from '../base/element.js';
import { numberFormat } from './common/formats.js';
import { barStyles, lookStyles } from './common/look.js';
import { say } from './common/strings.js';

const styles = css`
  :host {
    display: grid;
    align-content: center;
    gap: 0.25em;
    min-width: 4em;
  }
  .head {
    display: flex;
    justify-content: space-between;
    gap: 1em;
    font-size: 0.875em;
  }
  [part='label'] {
    min-width: 0;
    font-weight: 550;
  }
  [part='value'] {
    color: var(--a2ui-muted);
    font-variant-numeric: tabular-nums;
  }
`;

/** How far some work has got. The bar stops at its ends; the percentage beside it is the true one. */
export class ProgressElement extends A2uiElement<ExtendedProps<'Progress'>> {
  static override tag = 'a2h-progress';
  static override partName = 'progress';
  static override parts = 'label, value, bar';
  static override labelsItself = true;
  static override wide = true;
  static override styles = [lookStyles, barStyles, styles];

  override render() {
    const { value, max, label } = this.props;
    const { accessibility, locale } = this.binding;
    const share = value !== undefined && max > 0 ? value / max : undefined;
    // Work that is not quite done never reads as 100%.
    const shown = share !== undefined && share < 1 ? Math.min(share, 0.99) : share;
    const text = shown === undefined ? '' : numberFormat(locale, { style: 'percent' }).format(shown);
    const done = Math.max(0, Math.min(value ?? 0, max));
    const head = html`<div class="head" aria-hidden="true">
      <span part="label" class="text">${label}</span><span part="value">${text}</span>
    </div>`;
    return html`${label || text ? head : nothing}
      <div
        part="bar"
        role="progressbar"
        aria-label=${accessibility.label || label || say(this.binding, 'progress')}
        aria-description=${accessibility.description || nothing}
        aria-valuemin="0"
        aria-valuemax=${max}
        aria-valuenow=${text ? done : nothing}
        aria-valuetext=${text || nothing}
      >
        <span .style=${text ? `width:${(done / max) * 100}%` : ''}></span>
      </div>`;
  }
}
