import type { ValidationLevel } from '../catalog/compiler.js';
import { type Fault, invalid, quote } from '../fault.js';
import { isObject, type JsonObject, own } from '../json.js';
import type { Dialect } from './dialect.js';

const V0_8_KEYS = ['surfaceUpdate', 'dataModelUpdate', 'beginRendering'];
const V0_9_KEYS = ['createSurface', 'updateComponents', 'updateDataModel', 'deleteSurface'];
const V1_KEYS = ['callFunction', 'actionResponse', 'callRendererFunction', 'agentFunctionResponse'];
const VERSIONS = ['v0.9', 'v0.9.1', 'v1.0', '1.0'];

export const MESSAGE_KEYS = [...V0_9_KEYS, ...V0_8_KEYS, ...V1_KEYS];

export const messageKeysOf = (message: unknown): string[] =>
  isObject(message) ? Object.keys(message).filter((key) => MESSAGE_KEYS.includes(key)) : [];

/** What can be told of a message without validating it. */
export interface Envelope {
  /** Its message keys, of which there should be one. */
  readonly keys: string[];
  readonly surfaceId: string | undefined;
  /** The version to read it as. v0.8 has none. */
  readonly version: string | undefined;
  readonly family: 'v0.8' | 'v0.9' | 'v1';
}

/** Where `version` is wrong, guesses it, both to repair it at `lenient` and to answer in the right dialect. */
export function openEnvelope(message: unknown, dialectOf: (surfaceId: string) => Dialect | undefined): Envelope {
  const keys = messageKeysOf(message);
  const [key = ''] = keys;
  const payload = own(message, key);
  const id = own(payload, 'surfaceId');
  const surfaceId = typeof id === 'string' ? id : undefined;
  let version = own(message, 'version') as string | undefined;
  if (V0_8_KEYS.includes(key)) version = undefined;
  else if (!VERSIONS.includes(version!)) {
    const previous = surfaceId === undefined ? undefined : dialectOf(surfaceId);
    const written = quote(version ?? own(payload, 'version') ?? '');
    if (key === 'deleteSurface' && !previous?.version && /^""$|0\.8/.test(written)) version = undefined;
    else if (/^"?v?0\.9\.1/i.test(written)) version = 'v0.9.1';
    else if (previous?.version) version = previous.version;
    else {
      const isV1 =
        /^"?v?1/i.test(written) || V1_KEYS.includes(key) || /\/v1_0\//.test(quote(own(payload, 'catalogId')));
      version = isV1 ? 'v1.0' : 'v0.9';
    }
  }
  return { keys, surfaceId, version, family: !version ? 'v0.8' : version.startsWith('v0') ? 'v0.9' : 'v1' };
}

/** Throws if the envelope is refused, and returns the faults that `lenient` repaired. */
export function checkEnvelope(message: unknown, { keys }: Envelope, dialect: Dialect, level: ValidationLevel): Fault[] {
  const [key] = keys;
  if (!key) {
    const hint = own(message, 'component') ? ' A component belongs in the "components" of updateComponents.' : '';
    throw invalid(`${quote(message)} is not an A2UI message: it needs one of ${V0_9_KEYS.join(', ')}.${hint}`, '');
  }
  if (keys.length > 1)
    throw invalid(`A message has one message key, but this has ${keys.join(' and ')}. Split it.`, '');
  const raw = message as JsonObject;
  const faults: Fault[] = [];
  if (raw.version !== dialect.version) {
    const found = raw.version === undefined ? 'is missing' : `is ${quote(raw.version)}`;
    const wanted = dialect.version ? `It must be "${dialect.version}", beside "${key}".` : `v0.8's "${key}" has none.`;
    faults.push(invalid(`The message's "version" ${found}. ${wanted}`, '/version'));
  }
  for (const field in raw) {
    if (field === key || field === 'version' || dialect.extraFields?.[key]?.includes(field)) continue;
    faults.push(invalid(`The message has the unknown top-level field ${quote(field)}. Remove it.`, ''));
  }
  if (faults[0] && level !== 'lenient') throw faults[0];
  return faults;
}
