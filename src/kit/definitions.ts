/** Makes the definition of one component or function from its schema, on top of the basic one of its name. */
import { basicCatalog } from '../catalog/basic/index.js';
import { capitalize } from '../catalog/basic/functions.js';
import type { ComponentDefinition, FunctionDefinition } from '../catalog/catalog.js';
import type { Compiler } from '../catalog/compiler.js';
import { type Props, type PropTraits, PropType } from '../catalog/prop-type.js';
import { isValueName } from '../protocol/catalog-json.js';
import { isProtocolKey, type Keywords, readSignature, RENAMED, type Schema } from '../protocol/catalog-schema.js';
import { currentName } from '../protocol/common/dialect.js';
import { toFault } from '../shared/fault.js';
import { type JsonObject, mapValues, own } from '../shared/json.js';
import { merge } from './document.js';
import { OBJECT_KEYWORDS } from './shapes.js';
import type { TypeBuilder } from './types.js';

/** One entry of a catalog file. */
export interface Entry {
  readonly name: string;
  readonly schema: Keywords;
  /** What the caller adds to it. */
  readonly view: JsonObject;
  /** The file is of v0.8. */
  readonly isNested: boolean;
  readonly warn: (problem: string) => void;
}

/** The parts of a component or of arguments. Unknown keys there are always reported, whatever the schema says. */
function closedParts(schemas: readonly Schema[], { document }: TypeBuilder, { warn }: Entry): Keywords[] {
  return document.partsOf(schemas).map(({ patternProperties, additionalProperties, ...part }) => {
    if (patternProperties ?? additionalProperties) warn('allows keys that it does not name, but they are not read.');
    return part;
  });
}

/** Like the built-in Icon, it shows a neutral glyph for a name that it does not know. */
const forgiving = (type: PropType): PropType =>
  type.with({
    compile(this: PropTraits, raw, compiler) {
      try {
        return type.traits.compile.call(this, raw, compiler);
      } catch (error) {
        if (typeof raw !== 'string') throw error;
        compiler.repair(toFault(error), 'A neutral glyph is shown.');
        return '';
      }
    },
  });

/** What a basic component loads passes the URL policy, however loosely the schema types it. */
const policed = (type: PropType, url: PropType): PropType =>
  type.with({
    returns: 'string',
    dynamic: true,
    coerce: url.traits.coerce,
    compile(raw, compiler) {
      type.read(raw, compiler);
      return url.read(raw, compiler);
    },
  });

/** A type that takes what `given` takes, and hands it on as built-in code that was written for `known` expects it. */
function handedOn(given: PropTraits, known: PropTraits): PropType {
  const { dynamic, common, optional, twoWay } = given;
  return new PropType({ ...known, ...given, dynamic, common, optional, twoWay, coerce: known.coerce });
}

/** Whether a view that was written for the type `known` can show the values of `given`. */
const canShow = (known: PropTraits, given: PropTraits) =>
  given.kind === known.kind && (!known.returns || given.returns === known.returns);

/**
 * The schema says what is valid, but a built-in view must still get its props in the form that it knows. Adapts
 * `props`, and returns the values of those that the schema leaves out.
 */
function forBuiltInView(props: Props, basic: ComponentDefinition, { warn }: Entry): JsonObject {
  const defaults: JsonObject = {};
  for (const [name, { traits: known }] of Object.entries(basic.props)) {
    const given = props[name]?.traits;
    const mayBeAbsent = !given || (given.optional && given.fallback === undefined);
    if ((given && !canShow(known, given)) || (mayBeAbsent && !known.optional)) {
      warn(`needs a view: the built-in one takes "${name}" only as ${known.label}.`);
    } else if (given) {
      // The official default of `fit` distorts images, so the built-in view has none.
      const fallback = given.fallback === 'fill' ? undefined : (given.fallback ?? known.fallback);
      const type = handedOn(given, known).with({ fallback });
      props[name] = basic.name === 'Icon' ? forgiving(type) : type;
    } else defaults[name] = known.fallback;
  }
  const extra = Object.keys(props).filter((name) => !Object.hasOwn(basic.props, name));
  if (extra.length) warn(`needs a view: the built-in one does not show ${extra.join(', ')}.`);
  return defaults;
}

export function componentOf(entry: Entry, builder: TypeBuilder): ComponentDefinition {
  const { name, schema, view, isNested } = entry;
  const { document } = builder;
  const parts = closedParts([schema], builder, entry);
  const declared = builder.propertiesOf(parts);
  const basic = basicCatalog.components.get(isNested ? currentName(name) : name);

  const props = builder.propsOf(parts, (prop) => {
    const isSlot = basic?.props[prop]?.traits?.kind === 'slot';
    return { owner: name, name: prop, child: isSlot ? 'always' : isNested ? 'named' : undefined };
  });
  for (const [prop, type] of Object.entries(props)) {
    const { optional, dynamic, label, fallback } = type.traits;
    const isWeight = prop === 'weight' && optional && label === 'number' && fallback === undefined;
    const { readOnly = !isValueName(prop) } = merge(document.partsOf(declared.get(prop) ?? []));
    const known = basic?.props[prop];
    if (isWeight || isProtocolKey(prop)) delete props[prop];
    else if (known?.traits?.label === 'URL' && label !== 'URL') props[prop] = policed(type, known);
    else if (dynamic && !readOnly) props[prop] = type.twoWay();
  }

  const overrides = (view.props ?? {}) as Props;
  const rules = builder.rulesOf(parts, OBJECT_KEYWORDS);
  const properties = Object.fromEntries([...declared].map(([prop, allOf]) => [prop, prop in overrides || { allOf }]));
  /** The types let a little more pass than the schema does, such as a call for a binding. `strict` does not. */
  const verify = (raw: JsonObject, compiler: Compiler, exactly = compiler.strict) =>
    builder.enforce({ allOf: rules, ...(exactly && { properties }) }, raw, compiler);
  const { description, allowedParents, allowedChildren } = merge(parts) as Partial<ComponentDefinition>;
  const shared = { ...basic, name: basic?.name ?? name, description, allowedParents, allowedChildren };

  // v0.8 messages are respelt for the basic props, so those stand, and the schema is checked before that.
  if (basic && isNested) {
    const extras = Object.entries(props).filter(([prop]) => !RENAMED.test(prop));
    const verifyNested = (raw: JsonObject, compiler: Compiler) => verify(raw, compiler, true);
    return { ...shared, verifyNested, ...view, props: { ...Object.fromEntries(extras), ...basic.props, ...overrides } };
  }
  const isDrawn = ['render', 'element', 'view'].some((key) => key in view);
  return {
    ...shared,
    checks: parts.some(({ $common }) => $common === 'Checkable') || declared.has('checks') || declared.has('@checks'),
    imported: {
      verify,
      rules: (common) => rules.map((rule) => document.detach(rule, common)),
      defaults: basic && !isDrawn ? forBuiltInView(props, basic, entry) : undefined,
    },
    ...view,
    props: { ...props, ...overrides },
  };
}

/** The names in `anyOf: [{required: [a]}, {required: [b]}]`. */
function oneOfNames({ anyOf, ...others }: Keywords): string[] | undefined {
  const names = anyOf?.map((option) => (Object.keys(option).length === 1 ? own(option, 'required') : undefined));
  const isPlain = !Object.keys(others).length && names?.every((list) => Array.isArray(list) && list.length === 1);
  return isPlain ? (names!.flat() as string[]) : undefined;
}

export function functionOf(entry: Entry, builder: TypeBuilder): FunctionDefinition {
  const { name, schema, view, warn } = entry;
  const { document } = builder;
  const call = document.partsOf([schema]);
  const keys = builder.propertiesOf(call);
  const parts = closedParts(keys.get('args') ?? [(schema.parameters ?? true) as Schema], builder, entry);
  const args = builder.propsOf(parts, (arg) => ({ owner: name, name: arg }));
  let needsOneOf: string[] | undefined;
  for (const rule of builder.rulesOf(parts, OBJECT_KEYWORDS)) {
    const names = needsOneOf ? undefined : oneOfNames(rule);
    if (names) needsOneOf = names;
    else warn(`has a rule across its arguments that is not enforced: ${Object.keys(rule).join(', ')}.`);
  }
  const all = merge(call);
  const signature = readSignature(all, merge(document.partsOf(keys.get('returnType') ?? [])));
  const described = { name, description: all.description, needsOneOf, ...signature };

  // A function of a basic name is the basic one only if it takes the same arguments.
  const basic = name === capitalize.name ? (capitalize as FunctionDefinition) : basicCatalog.functions.get(name);
  const isBasic =
    basic &&
    !view.run &&
    Object.keys(args).every((arg) => Object.hasOwn(basic.args, arg)) &&
    Object.entries(basic.args).every(([arg, { traits }]) => traits.optional ?? arg in args);
  const overrides = view.args as Props | undefined;
  if (!isBasic) return { ...described, ...view, args: { ...args, ...overrides } };
  const converted = mapValues(args, (type, arg) => handedOn(type.traits, basic.args[arg]!.traits));
  const { returns, requiresUserActivation = signature.requiresUserActivation } = basic;
  return { ...basic, ...described, returns, requiresUserActivation, ...view, args: { ...converted, ...overrides } };
}
