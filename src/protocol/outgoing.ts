import { isBasicId, SPECIFICATION } from '../catalog/basic/index.js';
import type { Catalog } from '../catalog/catalog.js';
import type { Diagnostic } from '../shared/fault.js';
import { type JsonObject, put } from '../shared/json.js';
import { catalogToJson } from './catalog-json.js';
import type { Dialect } from './common/dialect.js';

export interface VersionCapabilities {
  supportedCatalogIds: string[];
  inlineCatalogs?: JsonObject[];
}

/** v0.8 reads the top level, and each later version its own key. */
export type Capabilities = VersionCapabilities & Record<'v0.9' | 'v0.9.1' | 'v1.0' | '1.0', VersionCapabilities>;

export function capabilitiesOf(catalogs: readonly Catalog[]): Capabilities {
  const inline = catalogs.filter((catalog) => catalog.inline);
  // An alias that is no URI is only a shorthand.
  const ids = catalogs.flatMap(({ id, aliases }) => [
    id,
    ...aliases.filter((one) => one.includes(':') || isBasicId(one)),
  ]);
  const of = (version: 'v0.8' | 'v0.9' | 'v1.0' | '1.0', ...basicIds: string[]): VersionCapabilities => ({
    supportedCatalogIds: [
      ...new Set(ids.flatMap((id) => (isBasicId(id) ? basicIds.map((name) => SPECIFICATION + name) : id))),
    ],
    ...(inline[0] && version !== 'v0.8' && { inlineCatalogs: inline.map((one) => catalogToJson(one, version)) }),
  });
  const basic = '/catalogs/basic/catalog.json';
  const v0_9 = of('v0.9', `v0_9${basic}`, `v0_9_1${basic}`);
  return {
    ...of('v0.8', 'v0_8/standard_catalog_definition.json'),
    'v0.9': v0_9,
    'v0.9.1': v0_9,
    'v1.0': of('v1.0', `v1_0${basic}`),
    '1.0': of('1.0', `v1_0${basic}`),
  };
}

export const versioned = ({ version }: Dialect, body: JsonObject): JsonObject =>
  version ? { version, ...body } : body;

export const errorBody = (dialect: Dialect, { code, message, surfaceId = '', path = '' }: Diagnostic): JsonObject => ({
  error: { code, surfaceId, ...(dialect.located.includes(code) && { path }), message },
});

/** An action, which asks for a response if it has an `actionId`. */
export const actionBody = ({ actionKey }: Dialect, action: object, actionId?: string): JsonObject => ({
  [actionKey]: actionId === undefined ? action : { ...action, wantResponse: true, actionId },
});

/** Asks the agent to run a function. */
export function callBody(
  { callKey = 'call' }: Dialect,
  { name, args, catalogId }: { name: string; args: JsonObject; catalogId: string | undefined },
  ids: { surfaceId: string; functionCallId: string },
): JsonObject {
  const callFunction = { [callKey]: name, args, ...(catalogId !== undefined && { catalogId }) };
  return { callAgentFunction: { ...ids, callFunction } };
}

/** What goes with each message: the capabilities and some data models, under the keys that `dialect` uses, or under all. */
export function metadataOf(
  catalogs: readonly Catalog[],
  models: readonly { id: string; dialect: Dialect; data: unknown }[],
  dialect?: Dialect,
): JsonObject {
  const metadata: JsonObject = {};
  const capabilities = capabilitiesOf(catalogs);
  for (const role of dialect?.roles ?? ['Client', 'Renderer']) metadata[`a2ui${role}Capabilities`] = capabilities;
  for (const model of models) {
    for (const role of model.dialect.roles) {
      const { version } = dialect?.version && dialect.roles.includes(role) ? dialect : model.dialect;
      const { surfaces } = (metadata[`a2ui${role}DataModel`] ??= { version, surfaces: {} }) as { surfaces: JsonObject };
      put(surfaces, model.id, model.data);
    }
  }
  return metadata;
}
