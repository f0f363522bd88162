import { css, html, LitElement, nothing } from 'lit';
import type { Theme } from '../src/protocol/dialect.js';
import { palette } from './palette.js';
import type { SurfaceView } from './view/surface-view.js';

/**
 * The frame of one surface. It resolves each public `--a2ui-*` token once, into a private one that the components
 * read: the page's value, else the agent's theme, else the default.
 */
export class SurfaceElement extends LitElement {
  static partName = 'surface';
  static parts = 'agent, agent-icon, notice';

  static override styles = css`
    :host {
      --_primary: var(--a2ui-primary, var(--_theme-primary, light-dark(#2457d6, #9db8ff)));
      /* Invalid, and so skipped below, unless the page sets a primary colour. */
      --_on-page-primary: lch(from var(--a2ui-primary) clamp(0, (49.4 - l) * 999, 100) 0 0);
      --_on-primary: var(--a2ui-on-primary, var(--_on-page-primary, var(--_theme-on, light-dark(#fff, #0d1b3e))));
      --_accent: var(--a2ui-accent, var(--a2ui-primary, var(--_theme-accent, var(--_primary))));
      --_text: var(--a2ui-text, light-dark(#1a1d24, #e9ebf0));
      --_muted: var(--a2ui-muted, light-dark(#596070, #a6adbb));
      --_background: var(--a2ui-background, light-dark(#fff, #1d2026));
      --_fill: var(--a2ui-fill, light-dark(#f1f3f6, #2a2e36));
      --_border: var(--a2ui-border, light-dark(#dfe2e8, #383d47));
      --_outline: var(--a2ui-outline, light-dark(#868d9b, #7a8291));
      --_error: var(--a2ui-error, light-dark(#bb2323, #ff9d94));
      --_radius: var(--a2ui-radius, 0.5rem);
      --_gap: var(--a2ui-gap, 0.75rem);
      --_padding: var(--a2ui-padding, clamp(0.875rem, 4vw, 1.25rem));
      display: block;
      color: var(--_text);
      font-family: var(--a2ui-font, var(--_theme-font, system-ui), system-ui, sans-serif);
      font-size: var(--a2ui-font-size, 1rem);
      line-height: 1.5;
      overflow-wrap: break-word;
    }
    [part='agent'] {
      display: flex;
      align-items: center;
      gap: 0.5em;
      margin-block-end: 0.5em;
      color: var(--_muted);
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
      color: var(--_error);
      font-size: 0.875em;
    }
  `;

  /** The view that it shows now. */
  declare view: SurfaceView;
  #theme: Theme | undefined;
  /** An alert under the surface, or `''`. */
  #notice = '';

  constructor() {
    super();
    const on = (types: string[], listener: (event: Event) => void) => {
      for (const type of types) this.addEventListener(type, listener, true);
    };
    on(['pointerdown', 'keydown'], (event) => this.view.presses.begin(event));
    on(['compositionstart', 'compositionend', 'focusout'], (event) => this.view.focus.follow(event));
  }

  /** Renders at once, if anything has changed. The theme must have been validated. */
  show(theme: Theme | undefined, notice: string): void {
    if (theme !== this.#theme) {
      const { primary, on, accent } = theme?.primaryColor
        ? palette(theme.primaryColor)
        : ({} as Record<string, string>);
      for (const [name, value] of Object.entries({ primary, on, accent, font: theme?.font })) {
        this.style.setProperty(`--_theme-${name}`, value ?? '');
      }
    } else if (notice === this.#notice && this.hasUpdated) return;
    this.#theme = theme;
    this.#notice = notice;
    this.requestUpdate();
    this.performUpdate();
  }

  override render() {
    const notice = this.#notice;
    const { iconUrl, agentDisplayName } = this.#theme ?? {};
    const icon = iconUrl && html`<img part="agent-icon" alt="" referrerpolicy="no-referrer" src=${iconUrl} />`;
    const agent = icon || agentDisplayName ? html`<div part="agent">${icon}${agentDisplayName}</div>` : nothing;
    return html`${agent}<slot></slot>${notice ? html`<p part="notice" role="alert">${notice}</p>` : nothing}`;
  }
}
