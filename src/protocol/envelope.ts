import type { Compiler, ValidationLevel } from '../catalog/compiler.js';
import { type Fault, invalid, quote } from '../shared/fault.js';
import { adopt, isObject, type JsonObject, own } from '../shared/json.js';
import type { Limits } from '../shared/limits.js';
import type { Dialect, Operation } from './common/dialect.js';

const V0_8_KEYS = ['surfaceUpdate', 'dataModelUpdate', 'beginRendering'];
const V0_9_KEYS = ['createSurface', 'updateComponents', 'updateDataModel', 'deleteSurface'];
const V1_KEYS = ['callFunction', 'actionResponse', 'callRendererFunction', 'agentFunctionResponse'];
export const VERSIONS = ['v0.9', 'v0.9.1', 'v1.0', '1.0'];

export const MESSAGE_KEYS = [...V0_9_KEYS, ...V0_8_KEYS, ...V1_KEYS];

export const messageKeysOf = (message: unknown): string[] =>
  isObject(message) ? Object.keys(message).filter((key) => MESSAGE_KEYS.includes(key)) : [];

/** The messages of a batch, which is a message, an array or `{messages}`. */
export function batchOf(input: unknown): unknown[] {
  if (Array.isArray(input)) return input;
  const wrapped = own(input, 'messages');
  return Array.isArray(wrapped) && !messageKeysOf(input).length ? wrapped : [input];
}

/** Copies a message within the limits. Its envelope and payload are no levels of JSON, nor are its components' list and entries. */
export const adoptMessage = (message: unknown, limits: Limits): unknown =>
  adopt(message, limits, own(message, 'updateComponents') ? -4 : -2);

/** What can be told of a message without validating it. */
export interface Envelope {
  /** Its message keys, of which there should be one. */
  readonly keys: string[];
  readonly surfaceId: string | undefined;
  /** The version to read it as. v0.8 has none. */
  readonly version: string | undefined;
  readonly family: 'v0.8' | 'v0.9' | 'v1';
}

/** Guesses a `version` that is wrong, both to repair it at `lenient` and to answer in the right dialect. */
function guessVersion(message: unknown, key: string, previous: Dialect | undefined): string | undefined {
  const payload = own(message, key);
  const written = quote(own(message, 'version') ?? own(payload, 'version') ?? '');
  if (key === 'deleteSurface' && !previous?.version && /^""$|0\.8/.test(written)) return undefined;
  if (/^"?v?0\.9\.1/i.test(written)) return 'v0.9.1';
  if (previous?.version) return previous.version;
  const isV1 = /^"?v?1/i.test(written) || V1_KEYS.includes(key) || /\/v1_0\//.test(quote(own(payload, 'catalogId')));
  return isV1 ? 'v1.0' : 'v0.9';
}

/** `dialectOf` says what a surface has spoken so far. */
export function openEnvelope(message: unknown, dialectOf: (surfaceId: string) => Dialect | undefined): Envelope {
  const keys = messageKeysOf(message);
  const [key = ''] = keys;
  const id = own(own(message, key), 'surfaceId');
  const surfaceId = typeof id === 'string' ? id : undefined;
  let version = own(message, 'version') as string | undefined;
  if (V0_8_KEYS.includes(key)) version = undefined;
  else if (!VERSIONS.includes(version!)) {
    version = guessVersion(message, key, surfaceId === undefined ? undefined : dialectOf(surfaceId));
  }
  if (!version) return { keys, surfaceId, version, family: 'v0.8' };
  return { keys, surfaceId, version, family: version.startsWith('v0') ? 'v0.9' : 'v1' };
}

/** Throws if the envelope is refused, and returns the faults that `lenient` repaired. */
function checkEnvelope(message: unknown, { keys }: Envelope, dialect: Dialect, level: ValidationLevel): Fault[] {
  const [key] = keys;
  if (!key) {
    const hint = own(message, 'component') ? ' A component belongs in the "components" of updateComponents.' : '';
    throw invalid(`${quote(message)} is not an A2UI message: it needs one of ${V0_9_KEYS.join(', ')}.${hint}`, '');
  }
  if (keys.length > 1) {
    throw invalid(`A message has one message key, but this has ${keys.join(' and ')}. Split it.`, '');
  }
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

/** Validates a message, and says what it asks for. Throws the fault that refuses it. */
export function readMessage(message: unknown, envelope: Envelope, dialect: Dialect, compiler: Compiler): Operation {
  for (const fault of checkEnvelope(message, envelope, dialect, compiler.policy.validation)) {
    compiler.repair(fault, 'It is read as if it were right.');
  }
  const key = envelope.keys[0]!;
  const payload = own(message, key);
  // A version that `lenient` found inside the payload is not an unknown field as well.
  if (own(message, 'version') !== dialect.version && isObject(payload)) delete payload.version;
  compiler.subject = `${key}: `;
  const operation = dialect.read(key, message as JsonObject, compiler);
  if (!operation) throw compiler.fault(`is not a message of version ${dialect.name}.`);
  compiler.subject = '';
  return operation;
}

/** v0.8 cannot share a surface with a later version, except that any version may delete it. */
export function canFollow(earlier: Dialect, later: Dialect, operation: Operation): boolean {
  return earlier.version ? !!later.version : !later.version || !!operation.delete;
}

/** Whether `later` says again all that `earlier` said, as a message does that is passed on while it grows. */
export function supersedes(later: unknown, earlier: unknown): boolean {
  const [key] = messageKeysOf(earlier);
  if (!key || key !== messageKeysOf(later)[0]) return false;
  const [was, is] = [own(earlier, key), own(later, key)];
  const idsOf = (payload: unknown) => [own(payload, 'components') ?? []].flat().map((one) => own(one, 'id'));
  const ids = new Set(idsOf(is));
  const isSamePlace = ['surfaceId', 'path', 'catalogId'].every((name) => own(was, name) === own(is, name));
  return isSamePlace && idsOf(was).every((id) => ids.has(id));
}
