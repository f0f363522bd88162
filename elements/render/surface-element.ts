import { css, html, LitElement, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Theme } from '../../src/protocol/common/dialect.js';
import { palette } from '../base/palette.js';

/** The frame of one surface: the agent's name and theme, the root component, and any notice under it. */
export class SurfaceElement extends LitElement {
  static tag = 'a2h-surface';
  static partName = 'surface';
  static parts = 'agent, agent-icon, notice';

  static override styles = css`
    :host {
      display: block;
    }
    [part='agent'] {
      display: flex;
      align-items: center;
      gap: 0.5em;
      margin-block-end: 0.5em;
      color: var(--a2ui-muted);
      font-size: 0.875em;
      font-weight: 600;
      overflow-wrap: anywhere;
    }
    img {
      width: 1.75em;
      height: 1.75em;
      border-radius: 50%;
      object-fit: cover;
    }
    p {
      margin: 0.5em 0 0;
      color: var(--a2ui-error);
      font-size: 0.875em;
    }
  `;

  #theme: Theme | undefined;
  /** An alert under the surface, or `''`. */
  #notice = '';

  /** Renders at once, if anything has changed. The theme must have been validated. */
  show(theme: Theme | undefined, notice: string): void {
    if (this.hasUpdated && theme === this.#theme && notice === this.#notice) return;
    const isNewNotice = notice && notice !== this.#notice;
    if (theme !== this.#theme) this.#applyTheme(theme ?? {});
    this.#theme = theme;
    this.#notice = notice;
    this.requestUpdate();
    this.performUpdate();
    if (isNewNotice) this.renderRoot.querySelector('p')!.scrollIntoView({ block: 'nearest' });
  }

  /** Puts the focus before the surface's content, on a mark that is no Tab stop and does nothing. */
  override focus(): void {
    if (this.shadowRoot!.activeElement) return;
    const mark = Object.assign(document.createElement('div'), { tabIndex: -1 });
    mark.style.outline = 'none';
    mark.addEventListener('blur', () => document.hasFocus() && setTimeout(() => mark.remove()));
    this.shadowRoot!.prepend(mark);
    mark.focus({ preventScroll: true });
  }

  override render() {
    const notice = this.#notice;
    const { iconUrl, agentDisplayName } = this.#theme ?? {};
    const icon = iconUrl && html`<img part="agent-icon" alt="" referrerpolicy="no-referrer" src=${iconUrl} />`;
    const agent = html`<div part="agent">${keyed(iconUrl, icon)}${agentDisplayName}</div>`;
    const alert = notice ? html`<p part="notice" role="alert">${notice}</p>` : nothing;
    return html`${icon || agentDisplayName ? agent : nothing}<slot></slot>${alert}`;
  }

  /** The rules in `tokens.ts` put these values behind the page's own. */
  #applyTheme({ primaryColor, font }: Theme): void {
    this.toggleAttribute('data-primary', !!primaryColor);
    this.toggleAttribute('data-font', !!font);
    const values = { ...(primaryColor && palette(primaryColor)), font: font ?? '' };
    for (const [name, value] of Object.entries(values)) this.style.setProperty(`--_theme-${name}`, value);
  }
}
