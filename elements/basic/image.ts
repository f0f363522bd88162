import { css, html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { reflect } from '../base/dom.js';
import { A2uiElement } from '../base/element.js';
import { namesControl } from './placement.js';

/** A picture in a box whose size the variant fixes, so that nothing moves when it loads or fails. */
export class ImageElement extends A2uiElement<BasicProps<'Image'>> {
  static override tag = 'a2h-image';
  static override parts = 'image';
  static override labelsItself = true;

  static override styles = css`
    :host {
      display: block;
      max-width: min(100%, var(--_widest));
      contain: inline-size;
      contain-intrinsic-inline-size: 15em;
      --_widest: 30em;
      --_ratio: 4/3;
    }
    :host([data-variant='icon']) {
      width: 1.5em;
      --_ratio: 1;
      --a2ui-radius: 15%;
    }
    :host([data-variant='avatar']) {
      width: 3em;
      --_ratio: 1;
      --a2ui-radius: 50%;
    }
    :host([data-variant='smallFeature']) {
      width: 6em;
      --_ratio: 1;
    }
    :host([data-variant='largeFeature']) {
      contain-intrinsic-inline-size: 25em;
      --_widest: 40em;
      --_ratio: 3/2;
    }
    :host([data-variant='header']) {
      width: 100%;
      --_widest: 100%;
      --_ratio: 5/2;
    }
    [part] {
      display: block;
      width: 100%;
      max-height: 27em;
      aspect-ratio: var(--_ratio);
      border-radius: min(var(--a2ui-radius), 50%);
      object-fit: cover;
    }
    svg,
    .loading {
      background: var(--a2ui-fill);
      fill: var(--a2ui-outline);
    }
  `;

  #failedUrl = '';

  override render() {
    const { url, description, variant } = this.props;
    const { accessibility, strings } = this.binding;
    const label = accessibility.label || description || (namesControl(this.binding) ? strings.image : '');
    reflect(this, 'data-variant', variant, 'mediumFeature');
    if (!url || url === this.#failedUrl) {
      return html`<svg
        part="image"
        viewBox="0 0 48 48"
        role="img"
        aria-label=${label || nothing}
        aria-hidden=${label ? nothing : 'true'}
      >
        <path d="m16 30 5-7 3 4 3-3 5 6zm13-12a2 2 0 1 0 .01 0" />
      </svg>`;
    }
    // An element that is given another URL would go on showing the old picture, under the new description.
    const picture = html`<img
      class="loading"
      part="image"
      referrerpolicy="no-referrer"
      alt=${label}
      aria-description=${(label && accessibility.description) || nothing}
      src=${url}
      @load=${(event: Event) => (event.target as Element).classList.remove('loading')}
      @error=${this.#fail}
    />`;
    return keyed(url, picture);
  }

  protected override updated(): void {
    const { fit = '' } = this.props;
    this.renderRoot.querySelector('img')?.style.setProperty('object-fit', fit === 'scaleDown' ? 'scale-down' : fit);
  }

  #fail(): void {
    this.#failedUrl = this.props.url;
    this.requestUpdate();
  }
}
