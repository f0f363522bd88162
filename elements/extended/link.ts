import { css, html, nothing } from 'lit';
import type { ExtendedProps } from '../../src/catalog/extended/components.js';
import { A2uiElement } from '../base/element.js';
import { controlStyles } from '../base/notes.js';

const styles = css`
  :host {
    align-content: center;
  }
  a {
    display: block;
    width: fit-content;
    max-width: 100%;
    border-radius: 2px;
    overflow-wrap: anywhere;
    unicode-bidi: plaintext;
  }
  a[href] {
    color: var(--a2ui-accent);
    text-underline-offset: 0.15em;
  }
  a[href]:hover {
    text-decoration-thickness: 2px;
  }
`;

/** A link that opens in a new tab, with no opener and no referrer. Without a URL that the policy allows, it is text. */
export class LinkElement extends A2uiElement<ExtendedProps<'Link'>> {
  static override tag = 'a2h-link';
  static override parts = 'link';
  static override labelsItself = true;
  static override styles = [controlStyles, styles];

  override render() {
    const { text, url } = this.props;
    const { label, description } = this.binding.accessibility;
    return html`<a
      part="link"
      href=${url || nothing}
      target="_blank"
      rel="noopener noreferrer"
      aria-label=${(url && label) || nothing}
      aria-description=${description || nothing}
      @click=${(event: Event) => url && this.binding.followLink(event, url)}
      >${text || url}</a
    >`;
  }

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector('a')?.focus(options);
  }
}
