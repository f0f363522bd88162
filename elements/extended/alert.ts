import { css, html, nothing } from 'lit';
import type { ExtendedProps } from '../../src/catalog/extended/components.js';
import { A2uiElement } from '../base/element.js';
import { emptyStyles, glyph, lookStyles, toneStyles, unseen } from './common/look.js';
import { say } from './common/strings.js';

const styles = css`
  :host {
    display: block;
  }
  [part='alert'] {
    position: relative;
    display: flex;
    gap: 0.625em;
    padding: 0.75em 0.875em;
    border: 1px solid color-mix(in srgb, var(--_tint) 45%, #0000);
    border-radius: var(--a2ui-radius);
    background: color-mix(in srgb, var(--_tint) 10%, var(--a2ui-background));
    color: var(--a2ui-text);
  }
  .glyph {
    margin-block-start: 0.125em;
    color: var(--_tone);
  }
  .body {
    min-width: 0;
  }
  .text {
    white-space: pre-line;
  }
`;

/** A message in a box. A warning or an error interrupts a screen reader; the others wait their turn. */
export class AlertElement extends A2uiElement<ExtendedProps<'Alert'>> {
  static override tag = 'a2h-alert';
  static override parts = 'alert, title';
  static override wide = true;
  static override styles = [lookStyles, toneStyles, emptyStyles, styles];

  override render() {
    const { text, title, tone } = this.props;
    // An agent binds the text to a place that holds a message only sometimes.
    this.toggleAttribute('data-empty', !text && !title);
    if (!text && !title) return nothing;
    return html`<div part="alert" class=${tone} role=${tone === 'warning' || tone === 'danger' ? 'alert' : 'status'}>
      ${tone === 'neutral' ? nothing : [glyph(tone), unseen(say(this.binding, tone))]}
      <div class="body">
        ${title ? html`<div part="title" class="title text">${title}</div>` : nothing}
        <div class="text">${text}</div>
      </div>
    </div>`;
  }
}
