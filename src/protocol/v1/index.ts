import type { Compiler, Syntax } from '../../catalog/compiler.js';
import { isContainer, isObject, type JsonObject, own } from '../../shared/json.js';
import type { Dialect, Family, Operation, Outcome, Theme } from '../common/dialect.js';
import { checked, readTheme, type Validator } from '../common/shape.js';
import { read as readV0_9, readWrite, v0_9, writer } from '../v0-9/index.js';
import * as schemas from './schemas.generated.js';
import * as syntaxes from './syntax.js';

interface Creation {
  catalogId?: string;
  sendDataModel?: boolean;
  components?: unknown[];
  dataModel?: JsonObject;
  surfaceProperties?: JsonObject;
}

const create = ({ catalogId, sendDataModel, components, dataModel }: Creation, theme?: Theme): Operation => ({
  create: true,
  settings: { catalogId, sendDataModel, theme, root: 'root' },
  write: dataModel && { keys: [], value: dataModel },
  components,
});

function respond(id: unknown, answer: JsonObject, compiler: Compiler): Operation {
  if ('value' in answer === 'error' in answer) throw compiler.fault('must have exactly one of "value" and "error".');
  return { response: { id: id as string, outcome: answer as Outcome } };
}

function readShared(key: string, message: JsonObject, compiler: Compiler): Operation | undefined {
  if (key !== 'updateDataModel') return readV0_9(key, message, compiler);
  const { keys, value } = readWrite(message[key], compiler);
  return { write: { keys, value: value ?? undefined } };
}

function readDraft(key: string, message: JsonObject, compiler: Compiler): Operation | undefined {
  if (key === 'createSurface') {
    const raw = checked<Creation>(schemas.draftCreateSurface, message[key], compiler);
    const { surfaceProperties: properties } = raw;
    const read = () =>
      properties && readTheme(properties, ['iconUrl', 'agentDisplayName'], schemas.surfaceProperties, compiler);
    return create(raw, compiler.at('surfaceProperties', read));
  }
  if (key === 'callFunction') {
    const { functionCallId, wantResponse, callFunction: raw } = checked(schemas.callFunction, message, compiler);
    const reply = (outcome: Outcome) => {
      if ('error' in outcome) return { error: { ...outcome.error, functionCallId } };
      return wantResponse ? { functionResponse: { functionCallId, call: own(raw, 'call'), ...outcome } } : undefined;
    };
    return { call: { raw, reply } };
  }
  if (key === 'actionResponse') {
    checked(schemas.actionResponse, message, compiler);
    return respond(message.actionId, message[key] as JsonObject, compiler);
  }
  return readShared(key, message, compiler);
}

function readCandidate(key: string, message: JsonObject, compiler: Compiler): Operation | undefined {
  const payload = <T = JsonObject>(validate: Validator) => checked<T>(validate, message[key], compiler);
  if (key === 'createSurface') return create(payload<Creation>(schemas.createSurface));
  if (key === 'callRendererFunction') {
    const { functionCallId, callFunction: raw } = payload(schemas.callRendererFunction);
    return { call: { raw, reply: (outcome) => ({ rendererFunctionResponse: { functionCallId, ...outcome } }) } };
  }
  if (key === 'agentFunctionResponse') {
    const answer = payload(schemas.agentFunctionResponse);
    return respond(answer.functionCallId, answer, compiler);
  }
  return readShared(key, message, compiler);
}

const dialect = (version: string, syntax: Syntax, roles: Dialect['roles'], read: Dialect['read']): Dialect => ({
  ...v0_9,
  name: version,
  version,
  syntax,
  roles,
  read,
  located: syntax.richValues ? [...v0_9.located, 'UNALLOWED_PARENT', 'UNALLOWED_CHILD'] : v0_9.located,
  extraFields: { callFunction: ['functionCallId', 'wantResponse'], actionResponse: ['actionId'] },
  // An empty `metadata` tells whoever opens a snapshot that it is in the release candidate.
  write: writer(
    version,
    (theme) => (syntax === syntaxes.candidate && !theme ? { metadata: {} } : { surfaceProperties: theme }),
    null,
  ),
});

const draft = dialect('v1.0', syntaxes.draft, ['Client'], readDraft);
const candidate = dialect('v1.0', syntaxes.candidate, ['Renderer'], readCandidate);
const undecided = dialect('v1.0', syntaxes.undecided, ['Client', 'Renderer'], readCandidate);
const published: Dialect = {
  ...dialect('1.0', syntaxes.published, ['Renderer'], (key, message, compiler) => {
    if (key === 'updateDataModel') checked(schemas.updateDataModel, message[key], compiler);
    return readCandidate(key, message, compiler);
  }),
  callKey: '@call',
};
/** The release candidate once it spells its calls `@call`, which is then how we spell ours. */
const respelt = { ...candidate, callKey: '@call' };

/** `strict` cannot take what either would, so it holds a surface that could be either to the draft. */
const presumed = { ...draft, roles: undecided.roles };

/** Each `v1.0` dialect with the places, as `holder/key`, that only it has. The surest sign is first. */
const SIGNS: [Dialect, RegExp][] = [
  [respelt, /\/@(?:path|call|child|action|functionCall|checks|accessibility|catalogId|metadata)$/],
  [draft, /^event\/(?:wantResponse|responsePath)$/],
  [candidate, /^(?:event\/userMessage|accessibility\/(?:live|hidden)|name\/svgPath|\/metadata|(?:call)?\/catalogId)$/],
];

function collectPlaces(value: unknown, holder: string, places: Set<string>): Set<string> {
  if (Array.isArray(value)) for (const item of value) collectPlaces(item, holder, places);
  else if (isContainer(value)) {
    for (const key in value) {
      places.add(`${'call' in value ? 'call' : holder}/${key}`);
      collectPlaces(value[key], key, places);
    }
  }
  return places;
}

/** Three dialects call themselves `v1.0`, so each message is read as the one that it shows itself to be. */
export const family: Family = (version, message, previous, strict) => {
  if (version === '1.0') return published;
  const creation = isObject(message.createSurface) ? message.createSurface : {};
  if ('callFunction' in message || 'actionResponse' in message || 'surfaceProperties' in creation) return draft;
  const places = [...collectPlaces(creation.components ?? own(message.updateComponents, 'components'), '', new Set())];
  const [found] = SIGNS.find(([, sign]) => places.some((place) => sign.test(place))) ?? [];
  if (found && !(found === candidate && previous === respelt)) return found;
  const isCall = 'callRendererFunction' in message || 'agentFunctionResponse' in message;
  if (previous === candidate || previous === respelt || (previous === draft && !isCall)) return previous;
  if (isCall || 'metadata' in creation) return candidate;
  return strict ? presumed : undecided;
};
