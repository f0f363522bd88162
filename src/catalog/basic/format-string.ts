import { memo } from '../../shared/collections.js';
import { Fault, toFault } from '../../shared/fault.js';
import { isObject, type JsonObject, mapValues, own } from '../../shared/json.js';
import { overLimit } from '../../shared/limits.js';
import { toText } from '../../values/coerce.js';
import { type Expression, parseTemplate } from '../../values/template.js';
import type { Catalog } from '../catalog.js';
import { Compiler } from '../compiler.js';
import {
  type Call,
  compileBinding,
  type Dynamic,
  type Environment,
  indexCall,
  invocation,
  isDynamic,
  resolve,
  unknownFunction,
} from '../expression.js';
import { pathOf } from '../prop-type.js';

/** Arguments inside `${…}` are converted rather than validated, since the grammar cannot spell every type. */
function compileExpression(expression: Expression, catalog: Catalog | undefined, compiler: Compiler): unknown {
  if (!isObject(expression)) return expression;
  if ('path' in expression) return compileBinding(expression.path, compiler);
  const name = expression.call;
  const args = mapValues(expression.args, (arg) => compileExpression(arg as Expression, catalog, compiler));
  if (name === '@index' && compiler.syntax.index) return indexCall(args.offset);
  const definition = catalog?.functions.get(name);
  if (!definition?.run && !definition?.inline) throw unknownFunction(name, catalog);
  const { args: types, needsOneOf } = definition;
  for (const [arg, { traits }] of Object.entries(types)) {
    if (!traits.misnamed || arg in args || !(traits.misnamed in args)) continue;
    compiler.repair(compiler.fault(`gives ${name}() "${traits.misnamed}" for "${arg}".`), 'It is read as that.');
    args[arg] = args[traits.misnamed];
  }
  const missing =
    Object.keys(types).find((arg) => !types[arg]!.traits.optional && !(arg in args)) ??
    (needsOneOf?.some((arg) => arg in args) ? undefined : needsOneOf?.join('" or "'));
  if (missing) throw new Fault('EXPRESSION_ERROR', `${name}() needs the argument "${missing}".`);
  const call = { name, catalog, catalogId: catalog?.id, definition };
  const paths = mapValues(args, pathOf);
  const sources = mapValues(types, ({ traits }, arg) => {
    const source = own(args, arg);
    return traits.open ? traits.open(isDynamic(source) ? source : () => source) : source;
  });
  const converted = (env: Environment) =>
    mapValues(types, (type, arg) => {
      const evaluate = () => type.convert(resolve(sources[arg], env), env, paths[arg]);
      return type.traits.lazy ? evaluate : evaluate();
    });
  return definition.inline?.(args, call, compiler) ?? invocation(call, converted, compiler);
}

function compileTemplate(text: string, catalog: Catalog | undefined, compiler: Compiler): Dynamic {
  const { limits } = compiler.policy;
  const parts = parseTemplate(text, limits).map((part) => compileExpression(part, catalog, compiler));
  return (environment) => environment.interpolate(parts);
}

/** Templates that come from the data model can name each other, so they are counted as they run. */
let boundTemplates = 0;
let boundDepth = 0;

export function inlineFormatString({ value }: JsonObject, { catalog }: Call, compiler: Compiler): Dynamic {
  if (typeof value === 'string') {
    try {
      return compileTemplate(value, catalog, compiler);
    } catch (error) {
      // The official schema does not look inside the string, so bad syntax refuses nothing.
      if (toFault(error).code !== 'EXPRESSION_ERROR') throw error;
      compiler.note(error);
      return () => '';
    }
  }
  const { policy, syntax } = compiler;
  const compiled = memo((text) => compileTemplate(text, catalog, new Compiler(policy, syntax)), 20);
  return (environment) => {
    if (!boundDepth) boundTemplates = 0;
    boundDepth++;
    try {
      if (++boundTemplates > policy.limits.jsonDepth) {
        throw overLimit(policy.limits, 'jsonDepth', 'Too many format strings expand each other');
      }
      return compiled(toText(resolve(value, environment)))(environment);
    } finally {
      boundDepth--;
    }
  };
}
