import type { Compiler, Syntax } from '../../catalog/compiler.js';
import { quote } from '../../shared/fault.js';
import { isObject, type JsonObject, mapValues, own } from '../../shared/json.js';
import { lacksInV1, reportLacking } from '../common/dialect.js';
import { shape } from '../common/shape.js';
import { reportEarlyBinding, reportIconCall, syntax as v0_9 } from '../v0-9/index.js';
import * as schemas from './schemas.generated.js';

function amend(name: string, raw: JsonObject, compiler: Compiler): void {
  reportLacking(lacksInV1, name, raw, compiler);
  reportIconCall(name, raw, compiler);
  if (name === 'Text' && /^h[1-5]$/.test(raw.variant as string)) {
    const problem = `is ${quote(raw.variant)}, but this version has only "caption" and "body". Use a Markdown heading.`;
    compiler.repair(compiler.fault(problem, 'variant'), 'It is used anyway.');
  }
}

export const draft: Syntax = {
  ...v0_9,
  index: true,
  amend(name, raw, compiler) {
    amend(name, raw, compiler);
    reportEarlyBinding(name, raw, compiler);
    if (name === 'Icon' && own(raw.name, 'svgPath') !== undefined) compiler.pedantic('is not in the draft.', 'name');
  },
  shapes: { ...v0_9.shapes, action: shape(schemas.draftAction), call: shape(schemas.draftCall) },
};

/** The key that `raw` has of the two for one thing. */
function either(raw: JsonObject, marked: string, bare: string, compiler: Compiler): string | undefined {
  if (bare in raw && marked in raw) throw compiler.fault(`is given twice. Keep only "${marked}".`, bare);
  return [marked, bare].find((key) => key in raw);
}

/** Reads `{"@child": id}`, `{"@child": [ids]}` and the template `{"@child": id, "@path": path}`. */
function children(value: unknown, compiler: Compiler): unknown {
  const inner = (item: unknown, key: string | number) => compiler.at(key, () => children(item, compiler));
  if (Array.isArray(value)) return value.map(inner);
  // What an action or a call holds is data.
  if (!isObject(value) || 'event' in value || '@action' in value || 'args' in value) return value;
  const idKey = either(value, '@child', 'componentId', compiler);
  if (!idKey) return mapValues(value, inner);
  const pathKey = either(value, '@path', 'path', compiler);
  if (idKey === 'componentId' && pathKey !== '@path') return value;
  for (const key in value) {
    if (key !== idKey && key !== pathKey) compiler.repair(compiler.fault('is unknown.', key), 'It is ignored.');
  }
  if (!pathKey) return value[idKey];
  if (`${idKey} ${pathKey}` !== '@child @path') compiler.pedantic('must be {"@child": id, "@path": path}.');
  const wrong = [idKey, pathKey].find((key) => typeof value[key] !== 'string');
  if (wrong) throw compiler.fault(`must be a string in a template, but is ${quote(value[wrong])}.`, wrong);
  return { componentId: value[idKey], path: value[pathKey] };
}

function action(input: unknown, compiler: Compiler): JsonObject {
  const raw = shape(schemas.action)(input, compiler) as JsonObject;
  const read = (marked: string, bare: string) => raw[either(raw, marked, bare, compiler) ?? bare];
  return { event: read('@action', 'event'), functionCall: read('@functionCall', 'functionCall') };
}

/** Reads `path` and `call` with or without their `@`. */
export const candidate: Syntax = {
  ...v0_9,
  index: true,
  agentFunctions: true,
  richValues: true,
  validationResults: true,
  amend,
  marker: (raw, name) => [`@${name}`, name].find((key) => key in raw),
  mixin: (raw, name, compiler) => either(raw, `@${name}`, name, compiler),
  children,
  shapes: {
    ...v0_9.shapes,
    action,
    check: shape(schemas.check),
    call: shape(schemas.call),
    metadata: shape(schemas.metadata),
  },
};

/** A `v1.0` surface that has shown no sign yet of being the draft or the release candidate. */
export const undecided: Syntax = { ...candidate, validationResults: false };

export const published: Syntax = {
  ...candidate,
  marker: (raw, name) => (`@${name}` in raw ? `@${name}` : undefined),
  mixin(raw, name, compiler) {
    const key = candidate.mixin(raw, name, compiler);
    // Left unread at `strict`, a bare spelling is refused there as an unknown prop.
    return key === name && compiler.strict ? undefined : key;
  },
  literalKey: (key) => key.replace(/^@@/, '@'),
  amend(name, raw, compiler) {
    amend(name, raw, compiler);
    if (name === 'TextField' && raw.value === undefined && raw.text === undefined) {
      throw compiler.fault('is missing. Bind it, as in {"@path": "/name"}.', 'value');
    }
  },
  shapes: {
    ...candidate.shapes,
    literal(raw, compiler) {
      const key = Object.keys(raw as JsonObject).find((key) => /^@(?!@)/.test(key));
      if (key) throw compiler.fault(`is reserved. Write ${quote(`@${key}`)} for a literal key.`, key);
    },
    check(raw, compiler) {
      candidate.shapes.check(raw, compiler);
      if (typeof own(raw, 'condition') === 'boolean') compiler.pedantic('must be a binding or a call.', 'condition');
    },
    call(raw, compiler) {
      candidate.shapes.call(raw, compiler);
      if (own(raw, 'call') !== undefined) throw compiler.fault('must be spelt "@call" in 1.0.', 'call');
    },
  },
};
