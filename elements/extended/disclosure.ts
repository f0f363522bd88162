import { css, html, nothing } from 'lit';
import type { ExtendedProps } from '../../src/catalog/extended/components.js';
import { A2uiElement } from '../base/element.js';
import { controlStyles } from '../base/notes.js';
import { glyph, lookStyles } from './common/look.js';
import { isOpen, setOpen } from './open-state.js';

const styles = css`
  button {
    display: flex;
    gap: 0.375em;
    width: 100%;
    padding-block: 0.25em;
    border-radius: var(--a2ui-radius);
    font-weight: 550;
    text-align: start;
    overflow-wrap: anywhere;
  }
  button:hover {
    color: var(--a2ui-accent);
  }
  .glyph {
    margin-block-start: 0.125em;
    color: var(--a2ui-muted);
  }
  [aria-expanded='false'] .glyph {
    rotate: -90deg;
  }
  [aria-expanded='false'] .glyph:dir(rtl) {
    rotate: 90deg;
  }
  #panel:not([hidden]) {
    padding-block-start: 0.375em;
  }
`;

/** The ARIA disclosure pattern. What is folded away still counts for a form, and opens if it holds a failure. */
export class DisclosureElement extends A2uiElement<ExtendedProps<'Disclosure'>> {
  static override tag = 'a2h-disclosure';
  static override partName = 'disclosure';
  static override parts = 'disclosure-button, disclosure-panel';
  static override labelsItself = true;
  static override wide = true;
  static override styles = [controlStyles, lookStyles, styles];

  override render() {
    const { label, description } = this.binding.accessibility;
    const open = isOpen(this.binding);
    return html`<button
        part="disclosure-button"
        aria-expanded=${open}
        aria-controls="panel"
        aria-label=${label || nothing}
        aria-description=${description || nothing}
        @click=${() => setOpen(this.binding, !isOpen(this.binding))}
      >
        ${glyph('chevron')}<span class="text">${this.props.title}</span>
      </button>
      <div id="panel" part="disclosure-panel" ?hidden=${!open}><slot></slot></div>`;
  }

  override reveal(): void {
    if (!isOpen(this.binding)) setOpen(this.binding, true);
  }

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector('button')?.focus(options);
  }
}
