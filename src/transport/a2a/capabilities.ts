import { capabilitiesOf, type VersionCapabilities } from '../../protocol/outgoing.js';
import type { JsonObject } from '../../shared/json.js';
import type { Link } from '../transport.js';
import type { Agent } from './card.js';

/**
 * A turn's metadata with the capabilities that the agent's card asks for. The Python SDK refuses a key of any other
 * version, and inline catalogs that the card does not accept.
 */
export function negotiate(metadata: JsonObject, { versions }: Agent, link: Link): JsonObject {
  const all = capabilitiesOf(link.catalogs);
  const entry = (version: string, { supportedCatalogIds, inlineCatalogs }: VersionCapabilities): VersionCapabilities =>
    versions.get(version)?.acceptsInline ? { supportedCatalogIds, inlineCatalogs } : { supportedCatalogIds };
  const v0_8 = entry('v0.8', all);
  const v0_9 = { 'v0.9': entry(versions.has('v0.9.1') ? 'v0.9.1' : 'v0.9', all['v0.9']) };
  // The release candidates and 1.0 itself share one extension, and spell this key differently.
  const v1 = { 'v1.0': entry('v1.0', all['v1.0']), '1.0': entry('v1.0', all['1.0']) };

  if (!versions.size) {
    const every = { ...v0_8, ...v0_9, 'v0.9.1': v0_9['v0.9'], ...v1 };
    return { ...metadata, a2uiClientCapabilities: every, a2uiRendererCapabilities: every };
  }
  const offersV0_9 = versions.has('v0.9') || versions.has('v0.9.1');
  return {
    ...metadata,
    a2uiClientCapabilities: offersV0_9 ? v0_9 : versions.has('v0.8') ? v0_8 : undefined,
    a2uiRendererCapabilities: versions.has('v1.0') ? v1 : undefined,
  };
}
