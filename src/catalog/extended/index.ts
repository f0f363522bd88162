import { basicComponents } from '../basic/components.js';
import { basicCatalog } from '../basic/index.js';
import type { Catalog, ComponentDefinition } from '../catalog.js';
import { extendedComponents } from './components.js';
import { extendedFunctions } from './functions.js';
import { EXTENDED, type Extension } from './ids.js';

/** Whether a catalog's Modal is still the one that comes with the renderer, which has no keys but these. */
const isBuiltIn = (modal: ComponentDefinition | undefined) =>
  !!modal?.basic && Object.keys(modal).join() === Object.keys(basicComponents.Modal).join();

/** What a catalog has of its own stays as it is, and a Modal that it has left out stays out. */
export const extensionWith =
  (components: readonly ComponentDefinition[]): Extension =>
  (basic) =>
    basic.extend({
      components: components.filter(({ name }) =>
        name === 'Modal' ? isBuiltIn(basic.components.get(name)) : !basic.components.has(name),
      ),
      functions: extendedFunctions.filter(({ name }) => !basic.functions.has(name)),
    });

/** The basic catalog with tables, charts and more. This one describes and validates; `a2ui-host/extended` also draws. */
export const extendedCatalog: Catalog = /* @__PURE__ */ (() =>
  extensionWith(Object.values(extendedComponents))(basicCatalog).extend(EXTENDED))();
