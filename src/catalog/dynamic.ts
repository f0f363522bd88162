import { quote } from '../fault.js';
import { isContainer, isObject, type JsonObject, mapValues, put } from '../json.js';
import type { Compiler } from './compiler.js';
import { type Dynamic, type Environment, isDynamic, PENDING, resolve } from './environment.js';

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
  compiler.paths?.push(path);
  return binding;
}

/** Compiles `raw` if it is spelt as a binding or a call. */
export function compileDynamic(raw: JsonObject, compiler: Compiler, returns?: string): Dynamic | undefined {
  if (compiler.syntax.marker(raw, 'call')) return compiler.functions.compileCall(raw, compiler, returns);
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

/** Any JSON, with exact bindings and calls resolved wherever they sit in it. */
export function compileJson(raw: unknown, compiler: Compiler): unknown {
  if (!isContainer(raw)) return raw;
  if (Array.isArray(raw)) return combine(raw.map((item, i) => compiler.at(i, () => compileJson(item, compiler))));
  const { syntax } = compiler;
  const keys = Object.keys(raw);
  const isText = (key: string | undefined) => key !== undefined && typeof raw[key] === 'string';
  const isCall = isText(syntax.marker(raw, 'call')) && ('args' in raw || keys.length === 1);
  if (isCall || (isText(syntax.marker(raw, 'path')) && keys.length === 1)) return compileDynamic(raw, compiler);
  const parts: JsonObject = {};
  for (const key of keys) {
    compiler.at(key, () => put(parts, syntax.literalKey?.(key) ?? key, compileJson(raw[key], compiler)));
  }
  return combine(parts);
}

/** The protocol's DynamicValue. */
export function compileValue(raw: unknown, compiler: Compiler): unknown {
  const dynamic = isObject(raw) && compileDynamic(raw, compiler);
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
