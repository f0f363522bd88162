import { iconNames } from '../catalog/basic/icon-type.js';
import { basicCatalog, SPECIFICATION } from '../catalog/basic/index.js';
import type { Catalog, ComponentDefinition } from '../catalog/catalog.js';
import type { Props } from '../catalog/prop-type.js';
import { t } from '../catalog/types.js';
import { quote } from '../shared/fault.js';
import { lacksInV0_9, lacksInV1 } from './common/dialect.js';
import { VERSIONS } from './envelope.js';

/** `v1.0` is the draft. */
export type CatalogVersion = 'v0.9' | 'v0.9.1' | 'v1.0' | '1.0';

/** How the draft spells `allowedCallers`, under the key `callableFrom`. */
export const DRAFT_CALLERS = { rendererOnly: 'clientOnly', agentOnly: 'remoteOnly', rendererOrAgent: 'clientOrRemote' };

/** What an agent writes in one version, for those who describe a catalog to it. */
export interface Vocabulary {
  readonly version: CatalogVersion;
  /** Where the version's schemas are. */
  readonly folder: string;
  readonly pathKey: string;
  readonly callKey: string;
  readonly checksKey: string;
  /** The agent can call the renderer's functions. */
  readonly rpc: boolean;
  /** The renderer can call the agent's functions. */
  readonly agentFunctions: boolean;
  /** `updateDataModel` deletes with `null`, and not by leaving its value out. */
  readonly deletesWithNull: boolean;
  /** Each version has an id of its own for the basic catalog. */
  readonly idOf: (catalog: Catalog) => string;
  /** A basic component has the props of every version. These are the ones that `strict` takes in this one. */
  readonly propsOf: (definition: ComponentDefinition) => Props;
}

export function vocabularyOf(version: CatalogVersion): Vocabulary {
  if (!VERSIONS.includes(version)) {
    throw new RangeError(`The version must be one of ${VERSIONS.join(', ')}, but is ${quote(version)}.`);
  }
  const isV1 = !version.startsWith('v0');
  const published = version === '1.0';
  const at = published ? '@' : '';
  const folder = `${SPECIFICATION}${isV1 ? 'v1_0' : 'v0_9'}/`;
  return {
    version,
    folder,
    pathKey: `${at}path`,
    callKey: `${at}call`,
    checksKey: `${at}checks`,
    rpc: isV1,
    agentFunctions: published,
    deletesWithNull: isV1,
    idOf: ({ id }) => (id === basicCatalog.id ? `${folder}catalogs/basic/catalog.json` : id),
    propsOf({ name, props, basic, imported }) {
      if (!basic || imported) return props;
      const own = { ...props };
      for (const prop of (isV1 ? lacksInV1 : lacksInV0_9)[name] ?? []) delete own[prop];
      if (isV1 && name === 'Text' && own.variant) own.variant = t.enum('caption', 'body').default('body');
      if (isV1 && !published && name === 'Icon') own.name = t.enum(...(iconNames as [string])).dynamic();
      if (published && name === 'TextField' && own.value) own.value = own.value.with({ optional: false });
      return own;
    },
  };
}
