import { css, html, nothing } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { Chunk } from '../../src/shared/load.js';
import { A2uiElement } from '../base/element.js';
import { namesControl } from './placement.js';

const icons = new Chunk(() => import('./icons.generated.js'));

/** A ring, for a name outside the catalog and for icons that failed to load. */
const NEUTRAL = 'M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm0 1.5a5.5 5.5 0 1 1 0 11 5.5 5.5 0 0 1 0-11z';

/** An inline SVG glyph. It is decorative unless it has a label or is all that a button shows. */
export class IconElement extends A2uiElement<BasicProps<'Icon'>> {
  static override tag = 'a2h-icon';
  static override partName = 'icon';
  static override labelsItself = true;

  static override styles = css`
    :host {
      display: block;
      flex: none;
    }
    svg {
      display: block;
      width: var(--a2ui-icon-size);
      height: var(--a2ui-icon-size);
      fill: currentColor;
    }
    .directed:dir(rtl) {
      scale: -1 1;
    }
  `;

  override render() {
    const { name } = this.props;
    const { accessibility, strings } = this.binding;
    const known = typeof name === 'string' ? name : '';
    const symbol = known && this.binding.load(icons)?.paths[known];
    const drawn = typeof name === 'object' ? name.svgPath : name === '' || (known && icons.failed) ? NEUTRAL : '';
    const label =
      accessibility.label ||
      (namesControl(this.binding) &&
        (strings.icons[known] || known.replace(/[A-Z]/g, ' $&').toLowerCase() || strings.icon));
    return html`<svg
      viewBox=${symbol ? '0 -960 960 960' : '0 0 24 24'}
      class=${/^(arrow|send)/.test(known) ? 'directed' : nothing}
      role=${label ? 'img' : nothing}
      aria-hidden=${label ? nothing : 'true'}
      aria-label=${label || nothing}
      aria-description=${accessibility.description || nothing}
    >
      <path d=${symbol || drawn || nothing} />
    </svg>`;
  }
}
