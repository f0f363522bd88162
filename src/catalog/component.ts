import { Fault, quote } from '../shared/fault.js';
import { isObject, type JsonObject } from '../shared/json.js';
import type { Action } from './action.js';
import type { ComponentDefinition } from './catalog.js';
import { type Checks, compileChecks } from './checks.js';
import type { ChildLink, Compiler, Mixin } from './compiler.js';
import { combine } from './expression.js';
import { compileFields, type Values } from './prop-type.js';
import { t } from './types.js';

const naming = { label: t.string().dynamic().optional(), description: t.string().dynamic().optional() };
const exposure = { live: t.enum('off', 'polite', 'assertive').optional(), hidden: t.boolean().dynamic().optional() };
const accessibility = { ...naming, ...exposure };
const weight = { weight: t.number().optional() };

export type Accessibility = Partial<Values<typeof accessibility>>;

/** A component that has passed validation, ready to be evaluated in any scope. */
export interface Component {
  readonly id: string;
  readonly definition: ComponentDefinition;
  /** Each prop, compiled. */
  readonly fields: JsonObject;
  /** The same as one compiled value. */
  readonly props: unknown;
  readonly weight: number | undefined;
  readonly accessibility: unknown;
  readonly checks: Checks | undefined;
  readonly links: readonly ChildLink[];
  readonly actions: ReadonlyMap<string, Action> | undefined;
}

export const childIdsOf = ({ links }: Component): string[] => links.flatMap(({ ids }) => ids);

/** Validates and compiles one flat component, or throws the fault that refuses it. */
export function compileComponent(raw: unknown, compiler: Compiler): Component {
  if (!isObject(raw)) throw compiler.fault(`must be a component object, but is ${quote(raw)}.`);
  const { id, component: type } = raw;
  if (typeof id !== 'string') throw compiler.fault('must be a string.', 'id');
  compiler.subject = `Component "${id.slice(0, 100)}": `;
  compiler.base = compiler.keys.length;
  compiler.links = [];
  compiler.actions = compiler.reads = undefined;

  const { syntax } = compiler;
  const skip = ['id', 'component'];
  let definition: ComponentDefinition | undefined = undefined;
  const mixin = <T>(name: Mixin, read: (value: unknown) => T): T | undefined => {
    const key = syntax.mixin(raw, name, compiler);
    if (!key || (definition && key in definition.props)) return undefined;
    skip.push(key);
    return compiler.at(key, () => read(raw[key]));
  };

  const catalog =
    mixin('catalogId', (id) => compiler.catalogNamed(t.string().read(id, compiler) as string)) ?? compiler.catalog;
  if (!catalog) throw new Fault('CATALOG_NOT_FOUND', 'No catalog is named. Give it or its surface a "catalogId".');
  definition = catalog.components.get(type as string);
  if (!definition) {
    const known = [...catalog.components.keys()].join(', ');
    throw compiler.fault(`is ${quote(type)}, which is not in the catalog. Use one of: ${known}.`, 'component');
  }

  if (definition.basic) syntax.amend(definition.name, raw, compiler);
  mixin('metadata', (value) => syntax.shapes.metadata?.(value, compiler));
  const checks = definition.checks ? mixin('checks', (value) => compileChecks(value, compiler)) : undefined;
  const described = mixin('accessibility', (value) => compileAccessibility(value, compiler));
  const weighs = 'weight' in raw && !('weight' in definition.props);
  if (weighs) skip.push('weight');
  const fields = compileFields(definition.props, raw, compiler, skip);
  return {
    id,
    definition,
    fields,
    props: combine(fields),
    weight: weighs ? (compileFields(weight, { weight: raw.weight }, compiler).weight as number) : undefined,
    accessibility: described,
    checks,
    links: compiler.links,
    actions: compiler.actions,
  };
}

function compileAccessibility(raw: unknown, compiler: Compiler): unknown {
  if (!isObject(raw)) return compiler.repair(compiler.fault('must be an object.'), 'It is ignored.');
  // Before `live` and `hidden` existed, the official schema left this object open.
  const rich = compiler.syntax.richValues;
  return combine(compileFields(rich ? accessibility : naming, raw, compiler, rich ? [] : Object.keys(raw)));
}
