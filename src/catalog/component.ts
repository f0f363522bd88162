import { Fault, quote } from '../shared/fault.js';
import { isContainer, isObject, type JsonObject, mapValues, own } from '../shared/json.js';
import type { Action } from './action.js';
import { type ComponentDefinition, holdsChildren } from './catalog.js';
import { type Checks, compileChecks } from './checks.js';
import type { ChildLink, Compiler, Mixin } from './compiler.js';
import { combine } from './expression.js';
import { compileFields, type PropType, type Values } from './prop-type.js';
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

  const { basic, imported } = definition;
  if (basic && !imported) syntax.amend(definition.name, raw, compiler);
  mixin('metadata', (value) => syntax.shapes.metadata?.(value, compiler));
  const checks = definition.checks ? mixin('checks', (value) => compileChecks(value, compiler)) : undefined;
  const described = mixin('accessibility', (value) => compileAccessibility(value, compiler));
  const weighs = 'weight' in raw && !('weight' in definition.props);
  if (weighs) skip.push('weight');
  const props = withPlainChildren(raw, definition, compiler);
  const fields = Object.assign(compileFields(definition.props, props, compiler, skip), imported?.defaults);
  imported?.verify(props, compiler);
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

/** Only a prop that takes children is respelt: in any other, the same keys are a fault, or data. */
function withPlainChildren(raw: JsonObject, { props }: ComponentDefinition, compiler: Compiler): JsonObject {
  const { syntax } = compiler;
  if (!syntax.children) return raw;
  return mapValues(raw, (value, name) => {
    const type = own(props, name) as PropType | undefined;
    const mayHoldChild = type ? holdsChildren(type) : name === 'child' || name === 'children';
    return isContainer(value) && mayHoldChild ? compiler.at(name, () => syntax.children!(value, compiler)) : value;
  });
}

function compileAccessibility(raw: unknown, compiler: Compiler): unknown {
  if (!isObject(raw)) return compiler.repair(compiler.fault('must be an object.'), 'It is ignored.');
  // Before `live` and `hidden` existed, the official schema left this object open.
  const rich = compiler.syntax.richValues;
  return combine(compileFields(rich ? accessibility : naming, raw, compiler, rich ? [] : Object.keys(raw)));
}
