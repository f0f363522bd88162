/** All of the extended catalog that is in the main script: a host names it to its agent before the rest has loaded. */
import { basicCatalog, isBasicId, SPECIFICATION } from '../basic/index.js';
import type { Catalog } from '../catalog.js';

export const EXTENDED = {
  id: 'urn:a2ui-host:extended:1',
  aliases: ['extended', 'basic', `${SPECIFICATION}v1_0/catalogs/file_upload/catalog.json`],
};

/** Adds the extended components and functions to a basic catalog, and keeps its id. */
export type Extension = (basic: Catalog) => Catalog;

/** A page's catalogs with the extended one. It takes the place of the page's basic catalog, and keeps all changes to that. */
export function withExtended(catalogs: readonly Catalog[], extend: Extension = (basic) => basic): Catalog[] {
  const basic = catalogs.findLast(({ id }) => isBasicId(id));
  const others = catalogs.filter(({ id }) => !isBasicId(id));
  if (others.some(({ id }) => id === EXTENDED.id)) return basic ? [...others, extend(basic)] : others;
  const extended = extend(basic ?? basicCatalog).extend(EXTENDED);
  // The first is the one for a surface that names none.
  return basic ? [extended, ...others] : [...others, extended];
}
