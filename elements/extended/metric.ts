import { css, html, nothing } from 'lit';
import type { ExtendedProps } from '../../src/catalog/extended/components.js';
import { A2uiElement } from '../base/element.js';
import { glyph, lookStyles, roomyStyles, toneStyles, unseen } from './common/look.js';
import { say } from './common/strings.js';

const styles = css`
  :host {
    --_least-width: 7em;
    --_most-width: 12em;
    display: grid;
    grid-template: auto 1fr / 100%;
  }
  [part='metric'] {
    container-type: inline-size;
  }
  .tile {
    padding: 0.75em 0.875em;
    border: 1px solid var(--a2ui-border);
    border-radius: var(--a2ui-radius);
    background: var(--a2ui-background);
  }
  [part='label'],
  [part='change'] {
    color: var(--_tone, var(--a2ui-muted));
    font-size: 0.875em;
  }
  .figure {
    font-size: 1.5em;
    line-height: 1.3em;
  }
  /* A figure that is broken over two lines reads as another one, so it shrinks to fit. */
  [part='value'] {
    font-size: clamp(0.55em, 150cqi / var(--_length), 1em);
    font-weight: 650;
  }
  [part='change'] {
    position: relative;
    display: flex;
    align-items: center;
    gap: 0.25em;
    font-weight: 550;
  }
  .glyph {
    width: 1em;
  }
`;

/** A figure with its name and its change. Beside others it is a tile; in a Card or a Column it needs no frame. */
export class MetricElement extends A2uiElement<ExtendedProps<'Metric'>> {
  static override tag = 'a2h-metric';
  static override parts = 'metric, label, value, change';
  static override wide = true;
  static override styles = [lookStyles, roomyStyles, toneStyles, styles];

  override render() {
    const { label, value = '', change, trend } = this.props;
    const { parent } = this.binding.placement;
    const direction = trend ? [glyph(trend), unseen(say(this.binding, trend))] : nothing;
    const difference = html`<div part="change" class=${trend ?? nothing}>
      ${direction} <span class="text">${change}</span>
    </div>`;
    return html`<div part="metric" class=${parent === 'Card' || parent === 'Column' ? nothing : 'tile'}>
      <div part="label" class="text">${label}</div>
      <div class="figure">
        <div part="value" class="text" .style="--_length:${value.length || 1}">${value || '–'}</div>
      </div>
      ${change || trend ? difference : nothing}
    </div>`;
  }
}
