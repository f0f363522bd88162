import { css } from 'lit';
import type { Theme } from '../../src/protocol/common/dialect.js';
import { add } from '../base/dom.js';
import { palette } from '../base/palette.js';
import { StyledElement } from '../base/plain-element.js';

function withPart(tag: string, part: string): HTMLElement {
  const element = document.createElement(tag);
  element.setAttribute('part', part);
  return element;
}

/** The frame of one surface: the agent's name and theme, the root component, and any notice under it. */
export class SurfaceElement extends StyledElement {
  static override tag = 'a2h-surface';
  static override partName = 'surface';
  static override parts = 'agent, agent-icon, notice';

  static override styles = [
    css`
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
    `,
  ];

  readonly #slot = add(this.root, 'slot');
  #theme: Theme | undefined;
  #agent: HTMLElement | undefined;
  #notice: HTMLElement | undefined;

  /** The theme must have been validated. `notice` is an alert under the surface, or `''`. */
  show(theme: Theme | undefined, notice: string): void {
    if (theme !== this.#theme) {
      this.#theme = theme;
      this.#applyTheme(theme ?? {});
      this.#showAgent(theme ?? {});
    }
    if (notice !== (this.#notice?.textContent ?? '')) this.#showNotice(notice);
  }

  /** Puts the focus before the surface's content, on a mark that is no Tab stop and does nothing. */
  override focus(): void {
    if (this.root.activeElement) return;
    const mark = Object.assign(document.createElement('div'), { tabIndex: -1 });
    mark.style.outline = 'none';
    mark.addEventListener('blur', () => document.hasFocus() && setTimeout(() => mark.remove()));
    this.root.prepend(mark);
    mark.focus({ preventScroll: true });
  }

  #showAgent({ iconUrl, agentDisplayName }: Theme): void {
    this.#agent?.remove();
    if (!iconUrl && !agentDisplayName) return;
    this.#agent = withPart('div', 'agent');
    if (iconUrl) {
      const icon = withPart('img', 'agent-icon');
      this.#agent.append(Object.assign(icon, { alt: '', referrerPolicy: 'no-referrer', src: iconUrl }));
    }
    this.#agent.append(agentDisplayName ?? '');
    this.#slot.before(this.#agent);
  }

  #showNotice(text: string): void {
    this.#notice?.remove();
    this.#notice = undefined;
    if (!text) return;
    this.#notice = Object.assign(withPart('p', 'notice'), { role: 'alert', textContent: text });
    this.root.append(this.#notice);
    this.#notice.scrollIntoView({ block: 'nearest' });
  }

  /** The rules in `tokens.ts` put these values behind the page's own. */
  #applyTheme({ primaryColor, font }: Theme): void {
    this.toggleAttribute('data-primary', !!primaryColor);
    this.toggleAttribute('data-font', !!font);
    const values = { ...(primaryColor && palette(primaryColor)), font: font ?? '' };
    for (const [name, value] of Object.entries(values)) this.style.setProperty(`--_theme-${name}`, value);
  }
}
