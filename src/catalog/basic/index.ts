import { Fault, quote } from '../../shared/fault.js';
import { Catalog } from '../catalog.js';
import { basicComponents } from './components.js';
import { basicFunctions, capitalize } from './functions.js';

export const SPECIFICATION = 'https://a2ui.org/specification/';

export const basicCatalog = new Catalog({
  id: `${SPECIFICATION}v0_9/catalogs/basic/catalog.json`,
  components: Object.values(basicComponents),
  functions: basicFunctions,
});

const BASIC_ID =
  /^(?:basic|https:\/\/a2ui\.org\/specification\/v(?:0_8|0_9|0_9_1|0_10|1_0)\/(?:json\/)?(?:catalogs\/(?:basic|minimal)\/(?:minimal_)?catalog|basic_catalog|standard_catalog(?:_definition)?)\.json)$/;

export const isBasicId = (id: string): boolean => BASIC_ID.test(id);

const shortId = (id: string) => (isBasicId(id) ? 'basic' : id);

/** Finds a catalog by id. Every spelling of the basic id finds the page's own basic catalog. */
export function findCatalog(catalogs: readonly Catalog[], id: string): Catalog {
  const name = shortId(id);
  const found =
    catalogs.findLast((catalog) => catalog.id === id) ??
    catalogs.findLast((catalog) => shortId(catalog.id) === name) ??
    catalogs.findLast(({ aliases }) => aliases.includes(name));
  if (!found) {
    const known = catalogs.map((catalog) => catalog.id).join(', ');
    throw new Fault('CATALOG_NOT_FOUND', `The catalog ${quote(id)} is not supported. Use one of: ${known}.`);
  }
  return found.id !== id && id.includes('minimal') ? found.extend({ functions: [capitalize] }) : found;
}
