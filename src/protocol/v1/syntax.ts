import type { Compiler, Syntax } from '../../catalog/compiler.js';
import { quote } from '../../shared/fault.js';
import { type JsonObject, own } from '../../shared/json.js';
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

/** Reads `path` and `call` with or without their `@`. */
export const candidate: Syntax = {
  ...v0_9,
  index: true,
  agentFunctions: true,
  richValues: true,
  validationResults: true,
  amend,
  marker: (raw, name) => [`@${name}`, name].find((key) => key in raw),
  mixin(raw, name, compiler) {
    if (name in raw && `@${name}` in raw) throw compiler.fault(`is given twice. Keep only "@${name}".`, name);
    return [`@${name}`, name].find((key) => key in raw);
  },
  shapes: {
    ...v0_9.shapes,
    action: shape(schemas.action),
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
