/** Compiles bindings and calls, which can hold each other, into functions of an `Environment`. */
import { Fault, quote } from '../shared/fault.js';
import { isContainer, isObject, type JsonObject, mapValues, put } from '../shared/json.js';
import type { Limits } from '../shared/limits.js';
import type { Path } from '../shared/pointer.js';
import { toNumber } from '../values/coerce.js';
import type { Catalog, FunctionDefinition } from './catalog.js';
import type { Compiler } from './compiler.js';
import { compileFields } from './prop-type.js';

export type UrlKind = 'image' | 'media' | 'open';

/** A `link` is of the kind `open`, and may also be `mailto:` or `tel:`. */
export type UrlUse = UrlKind | 'link';

/** What a catalog function can see besides its arguments. */
export interface FunctionContext {
  readonly locale: string | undefined;
  readonly limits: Limits;
  /** Opens a URL in a new tab, if the URL policy allows it. */
  openUrl(url: string): void;
  /** Tells the page of a problem that still leaves a result. */
  warn(message: string): void;
}

export interface Call {
  readonly name: string;
  readonly catalog: Catalog | undefined;
  /** As the agent spelt it, if the call names a catalog of its own. */
  readonly catalogId: string | undefined;
  /** Absent for a function that the renderer does not know and passes to the agent. */
  readonly definition: FunctionDefinition | undefined;
}

/** What a compiled value needs from the place where it is evaluated. */
export interface Environment {
  read(path: Path): unknown;
  /** As `read`, without the copy. The caller must neither keep nor change the value. */
  share(path: Path): unknown;
  /** A function that writes for the person. Ask for it before computing its value. Throws outside an action. */
  writer(path: Path): (value: unknown) => void;
  /** Joins the parts of a format string, and notes which of them the person typed. */
  interpolate(parts: readonly unknown[]): string;
  /** The position in the innermost template. */
  index(): number;
  /** Checks the caller's right to `call`, then evaluates `args` and runs it. Throws `PENDING` while it waits. */
  invoke(call: Call, args: () => JsonObject): unknown;
  /** The absolute URL, or throws if the policy refuses it. */
  url(text: string, kind: UrlUse): string;
  report(error: unknown, severity?: 'error' | 'warning'): void;
}

/** A compiled binding or call. JSON has no functions, so anything else in a compiled value is a literal. */
export type Dynamic = ((environment: Environment) => unknown) & { path?: Path };

export const isDynamic = (value: unknown): value is Dynamic => typeof value === 'function';

export const resolve = (value: unknown, environment: Environment): unknown =>
  isDynamic(value) ? value(environment) : value;

/** Thrown through an expression whose asynchronous call has no result yet. */
export const PENDING = Symbol.for('a2ui-host.pending');

/** An array or object of compiled values, which is itself dynamic only if one of them is. */
export function combine(parts: unknown[] | JsonObject): unknown {
  if (Array.isArray(parts)) {
    return parts.some(isDynamic) ? (env: Environment) => parts.map((part) => resolve(part, env)) : parts;
  }
  for (const key in parts) {
    if (isDynamic(parts[key])) return (env: Environment) => mapValues(parts, (part) => resolve(part, env));
  }
  return parts;
}

/** Converts the result of `source`. As a prop, a failure is reported and reads as empty, so it costs nothing else. */
export function contain(
  source: Dynamic,
  compiler: Compiler,
  convert: (value: unknown, environment: Environment) => unknown,
): Dynamic {
  const { nested } = compiler;
  const dynamic: Dynamic = (environment) => {
    try {
      return convert(source(environment), environment);
    } catch (error) {
      if (nested) throw error;
      if (error !== PENDING) environment.report(error);
      return convert(undefined, environment);
    }
  };
  dynamic.path = source.path;
  return dynamic;
}

export function compileBinding(text: string, compiler: Compiler): Dynamic {
  const path = compiler.syntax.path(text);
  const binding: Dynamic = (environment) => environment.read(path);
  binding.path = path;
  compiler.reads?.paths.push(path);
  compiler.reads?.carried.push(path);
  return binding;
}

/** Compiles `raw` if it is spelt as a binding or a call. */
export function compileDynamic(raw: JsonObject, compiler: Compiler, returns?: string): Dynamic | undefined {
  if (compiler.syntax.marker(raw, 'call')) return compileCall(raw, compiler, returns);
  const key = compiler.syntax.marker(raw, 'path');
  if (!key) return undefined;
  const text = raw[key];
  if (typeof text !== 'string') throw compiler.fault(`must be a JSON Pointer, but is ${quote(text)}.`, key);
  for (const other in raw) {
    if (other !== key) compiler.repair(compiler.fault('does not belong in a binding.', other), 'It is ignored.');
  }
  return compileBinding(text, compiler);
}

/** For a place where an object can be nothing but a binding or a call. */
export function requireDynamic(raw: JsonObject, compiler: Compiler, returns?: string): Dynamic {
  const dynamic = nest(compiler, () => compileDynamic(raw, compiler, returns));
  if (!dynamic) throw compiler.fault('must be a binding or a function call.');
  return dynamic;
}

/** Whether an object is a binding or a call and nothing more. `{"path": "/checkout", "hits": 5}` is data. */
export function isExpression(raw: JsonObject, { syntax }: Compiler): boolean {
  const isText = (key: string | undefined) => key !== undefined && typeof raw[key] === 'string';
  const isAlone = Object.keys(raw).length === 1;
  if (isText(syntax.marker(raw, 'call'))) return isAlone || 'args' in raw || 'returnType' in raw;
  return isAlone && isText(syntax.marker(raw, 'path'));
}

/** Any JSON, with exact bindings and calls resolved wherever they sit in it. */
export function compileJson(raw: unknown, compiler: Compiler): unknown {
  if (!isContainer(raw)) return raw;
  if (Array.isArray(raw)) return combine(raw.map((item, i) => compiler.at(i, () => compileJson(item, compiler))));
  if (isExpression(raw, compiler)) return compileDynamic(raw, compiler);
  const { syntax } = compiler;
  const parts: JsonObject = {};
  for (const key of Object.keys(raw)) {
    compiler.at(key, () => put(parts, syntax.literalKey?.(key) ?? key, compileJson(raw[key], compiler)));
  }
  return combine(parts);
}

/** The protocol's DynamicValue. Where it `holdsData`, a binding with stray keys is not mended, but is data. */
export function compileValue(raw: unknown, compiler: Compiler, holdsData = false): unknown {
  const dynamic = isObject(raw) && (!holdsData || isExpression(raw, compiler)) && compileDynamic(raw, compiler);
  if (dynamic) return dynamic;
  if (raw === null || (isObject(raw) && !compiler.syntax.richValues)) {
    compiler.pedantic('must be a string, number, boolean, array, binding or function call.');
  }
  if (isObject(raw)) compiler.syntax.shapes.literal?.(raw, compiler);
  return compileJson(raw, compiler);
}

/** Runs `compile` with failures passed up to the enclosing expression. */
export function nest<T>(compiler: Compiler, compile: () => T): T {
  const { nested } = compiler;
  compiler.nested = true;
  try {
    return compile();
  } finally {
    compiler.nested = nested;
  }
}

export const indexCall =
  (offset: unknown): Dynamic =>
  (environment) =>
    environment.index() + (toNumber(resolve(offset, environment)) ?? 0);

export function unknownFunction(name: string, catalog: Catalog | undefined): Fault {
  const known = catalog ? `Use one of: ${[...catalog.functions.keys()].join(', ')}.` : 'The call names no catalog.';
  return new Fault('VALIDATION_FAILED', `The function ${quote(name)} is unknown. ${known}`);
}

/** A call whose arguments are compiled already. */
export function invocation(call: Call, args: unknown, compiler: Compiler): Dynamic {
  const wraps = compiler.syntax.validationResults && call.definition?.returns === 'validationResult';
  return (environment) => {
    const value = environment.invoke(call, () => resolve(args, environment) as JsonObject);
    return wraps && typeof value === 'boolean' ? { valid: value } : value;
  };
}

export function compileCall(input: unknown, compiler: Compiler, returns?: string): Dynamic {
  const { syntax } = compiler;
  syntax.shapes.call(input, compiler);
  const raw = input as JsonObject & { args?: JsonObject; catalogId?: string; returnType?: string };
  const key = syntax.marker(raw, 'call');
  const name = raw[key ?? ''];
  if (typeof name !== 'string') throw compiler.fault('must name the function to call.');
  const args = raw.args ?? {};

  if (name === '@index' && syntax.index) {
    const { offset = 0, ...others } = args;
    if (Object.keys(others).length || 'catalogId' in raw || !(typeof offset === 'number' || isObject(offset))) {
      throw compiler.fault('takes only a numeric "offset", and no "catalogId".');
    }
    return indexCall(isObject(offset) ? requireDynamic(offset, compiler) : offset);
  }

  const catalogId = syntax.richValues ? raw.catalogId : undefined;
  const catalog = catalogId === undefined ? compiler.catalog : compiler.catalogNamed(catalogId);
  const definition = catalog?.functions.get(name);
  const call: Call = { name, catalog, catalogId, definition };
  if (!definition) {
    if (!syntax.agentFunctions || compiler.strict || compiler.forAgent) throw unknownFunction(name, catalog);
    const unchecked = nest(compiler, () => combine(mapValues(args, (arg) => compileJson(arg, compiler))));
    return invocation(call, unchecked, compiler);
  }

  checkReturnType(raw.returnType, definition, returns, compiler);
  return compiler.at('args', () => {
    if (definition.basic) syntax.amend(name, args, compiler);
    if (definition.needsOneOf?.every((arg) => args[arg] === undefined)) {
      throw compiler.fault(`needs at least one of: ${definition.needsOneOf.join(', ')}.`);
    }
    return nest(compiler, () => {
      const carried = compiler.reads?.carried.length ?? 0;
      const compiled = compileFields(definition.args, args, compiler);
      if (/^(?:boolean|number|validationResult)$/.test(definition.returns)) compiler.reads?.carried.splice(carried);
      const inlined = !compiler.forAgent && definition.inline?.(compiled, call, compiler);
      return inlined || invocation(call, combine(compiled), compiler);
    });
  });
}

function checkReturnType(
  declared: string | undefined,
  definition: FunctionDefinition,
  wanted: string | undefined,
  compiler: Compiler,
): void {
  const actual = definition.returns === 'validationResult' ? 'boolean' : definition.returns;
  if (declared === undefined) return;
  if ((declared === actual || actual === 'any') && declared === (wanted ?? declared)) return;
  const problem = `is ${quote(declared)}, but ${definition.name} returns ${actual} and ${wanted ?? actual} is needed.`;
  compiler.repair(compiler.fault(problem, 'returnType'), 'It is ignored.');
}
