/** `a2ui-host/extended`, and the chunk that the `extended` attribute loads. */
import type { Catalog } from '../../src/catalog/catalog.js';
import { basicCatalog } from '../../src/catalog/basic/index.js';
import { extendedComponents, type ExtendedName } from '../../src/catalog/extended/components.js';
import { EXTENDED } from '../../src/catalog/extended/ids.js';
import { extensionWith } from '../../src/catalog/extended/index.js';
import * as views from './views.js';

export { extendedComponents, type ExtendedName, type ExtendedProps } from '../../src/catalog/extended/components.js';
export type { ExtendedStrings } from './common/strings.js';

/** @internal */
export const extension = extensionWith(
  Object.values(extendedComponents).map((definition) => ({
    ...definition,
    view: views[definition.name as ExtendedName],
  })),
);

/**
 * The basic catalog with tables, charts and more.
 *
 * @example
 * host.catalogs = [extendedCatalog];
 */
export const extendedCatalog: Catalog = extension(basicCatalog).extend(EXTENDED);
