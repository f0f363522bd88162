import type { Catalog, FunctionDefinition } from '../catalog/catalog.js';
import { toNumber } from '../catalog/coerce.js';
import type { Compiler } from '../catalog/compiler.js';
import { combine, compileJson, nest, requireDynamic } from '../catalog/dynamic.js';
import { type Call, type Dynamic, resolve } from '../catalog/environment.js';
import { compileFields } from '../catalog/fields.js';
import { Fault, quote } from '../fault.js';
import { isObject, type JsonObject, mapValues } from '../json.js';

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
      const compiled = compileFields(definition.args, args, compiler);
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
  if (declared === undefined || ((declared === actual || actual === 'any') && declared === (wanted ?? declared)))
    return;
  const problem = `is ${quote(declared)}, but ${definition.name} returns ${actual} and ${wanted ?? actual} is needed.`;
  compiler.repair(compiler.fault(problem, 'returnType'), 'It is ignored.');
}
