/** `a2ui-host`: registers the element, and exports the API for custom catalogs. */
import { A2uiHost } from './host.js';

export { css, html, nothing, svg } from 'lit';
export * from '../src/api.js';
export { type ComponentOptions, defineComponent } from './define-component.js';
export { A2uiElement, type Binding } from './element.js';
export type { A2uiEvent, A2uiEventMap } from './events.js';
export type { Strings } from './strings.js';
export { A2uiHost };

if (typeof document !== 'undefined' && !customElements.get('a2ui-host')) customElements.define('a2ui-host', A2uiHost);
