/** `a2ui-host`: registers the element, and exports the API for custom catalogs. */
import { Catalog as CoreCatalog, type CatalogClass, type FunctionAddition } from '../src/kit/catalog.js';
import type { ComponentView } from './base/define-component.js';
import { A2uiHost } from './host/host.js';

export { css, html, nothing, svg } from 'lit';
export * from '../src/api.js';
export type { ImportOptions } from '../src/kit/catalog.js';
export type { Items } from '../src/catalog/items.js';
export { Chunk } from '../src/shared/load.js';
export { type ComponentOptions, defineComponent } from './base/define-component.js';
export { A2uiElement, type Binding, type Problem, type Uploader } from './base/element.js';
export type { Item, Row, RowList } from './base/lists.js';
export type { A2uiEvent, A2uiEventMap } from './host/events.js';
export type { Strings } from './base/strings.js';
export { A2uiHost };

/** The class of `a2ui-host/core`. Here, the types of `fromJson` know how components are drawn. */
export const Catalog: CatalogClass<ComponentView | FunctionAddition> = CoreCatalog;
export type Catalog = CoreCatalog;

if (typeof document !== 'undefined' && !customElements.get('a2ui-host')) customElements.define('a2ui-host', A2uiHost);
