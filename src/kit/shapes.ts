/** Picks, for a schema that is no union, the type of `t` that gives its values their shape. */
import { combine, compileJson, contain, isDynamic, nest } from '../catalog/expression.js';
import { type CommonRef, compileFields, mismatch, type PropTraits, PropType } from '../catalog/prop-type.js';
import { isUrlName, objectSchema, signature, t } from '../catalog/types.js';
import { type Keywords, NESTED_CHILD } from '../protocol/catalog-schema.js';
import { quote } from '../shared/fault.js';
import { isObject, type JsonObject, mapValues, own, put } from '../shared/json.js';
import { merge } from './document.js';
import { URL_FORMAT } from './formats.js';
import type { TypeBuilder } from './types.js';
import { hasType, schemasAt } from './validator.js';

/** Where a value sits. A schema does not say that a string is an image's URL or a child's id, but a name often does. */
export interface Place {
  /** The component or function. */
  readonly owner: string;
  readonly name: string;
  /** Whether a plain string is a child's id: always, or if its name says so. */
  readonly child?: 'always' | 'named';
}

/** A type, and the keywords that it enforces by itself. */
type Shape = [PropType, ...string[]];

export const OBJECT_KEYWORDS = [
  'type',
  'required',
  'properties',
  'patternProperties',
  'additionalProperties',
  'unevaluatedProperties',
];

/** The schema of a type with its dynamic form and its description. */
export const schemaOf = (type: PropType, common: CommonRef) => own(objectSchema({ type }, common).properties, 'type');

export const isBinding = ({ $common }: Keywords): boolean => $common === 'DataBinding' || $common === 'FunctionCall';

/** Takes no literal. */
export const binding = (): PropType =>
  new PropType({
    label: 'binding',
    dynamic: true,
    schema: () => ({ not: {} }),
    compile: (raw, compiler) => mismatch({ label: 'a binding' }, raw, compiler),
  });

/** Any JSON. Unlike `t.any`, it takes `null` and objects at `strict` in every version. */
const anything = () =>
  t.any().with({
    schema: () => ({}),
    compile(raw, compiler) {
      const value = nest(compiler, () => compileJson(raw, compiler));
      return isDynamic(value) ? contain(value, compiler, (result) => result) : value;
    },
  });

export function shapeOf(parts: readonly Keywords[], place: Place, builder: TypeBuilder): Shape {
  const is = (name: string) => parts.some(({ $common }) => $common === name);
  if (is('ComponentId')) return [t.child(), 'type'];
  if (is('ChildList')) return [t.children()];
  if (is('Action')) return [t.action(), 'type'];
  if (is('DynamicValue')) return [t.any()];
  if (parts.some(isBinding)) return [binding()];
  const all = merge(parts);
  const { type = all.properties ? 'object' : all.items && 'array' } = all;
  if (type !== 'object' && type !== 'array') return scalar(all, place);
  const [container, ...enforced]: Shape =
    type === 'array' ? array(parts, place, builder) : [object(parts, place, builder), ...OBJECT_KEYWORDS];
  if (all.type) return [container, ...enforced];
  // Without a `type`, a container's keywords say nothing of other values.
  const compile: PropTraits['compile'] = (raw, compiler) =>
    (hasType(raw, type) ? container : anything()).read(raw, compiler);
  return [container.with({ compile }), ...enforced];
}

function scalar(all: Keywords, place: Place): Shape {
  const { type, minimum, maximum, format = '' } = all;
  const options = 'const' in all ? [all.const] : all.enum;
  const mayBeText = !type || type === 'string';
  if (mayBeText && options?.length && options.every((option) => typeof option === 'string')) {
    return [t.enum(...(options as [string])), 'type', 'const' in all ? 'const' : 'enum'];
  }
  // A relative URL is as good as any here. `strict` holds the whole component to the format.
  if (mayBeText && URL_FORMAT.test(format)) return [url(place), 'type', 'format'];
  if (type === 'string') {
    const isChild = place.child === 'always' || (place.child && NESTED_CHILD.test(place.name));
    return [isChild ? t.child() : isUrlName(place.name) ? url(place) : t.string(), 'type'];
  }
  if (type === 'boolean') return [t.boolean(), 'type'];
  const listed = options?.map(quote).join(' | ');
  if (type !== 'number' && type !== 'integer') return [anything().with({ label: listed ?? type ?? 'any' })];
  const range = { ...(minimum !== undefined && { minimum }), ...(maximum !== undefined && { maximum }) };
  const number = t.number({ integer: type === 'integer', ...range });
  const label = listed ?? number.traits.label;
  // `DynamicNumber` has no place for a range.
  return [label === 'number' ? number : number.with({ label, common: undefined }), 'type', 'minimum', 'maximum'];
}

function url({ owner, name }: Place): PropType {
  if (/href|link|^open/i.test(name) || /^open|link/i.test(owner)) return t.url('open');
  return t.url(/image|img|icon|avatar|photo|picture|poster|thumb|logo/i.test(`${owner} ${name}`) ? 'image' : 'media');
}

function array(parts: readonly Keywords[], place: Place, builder: TypeBuilder): Shape {
  const typeAt = (index: number) =>
    builder.typeOf(
      parts.flatMap((part) => schemasAt(part, index)),
      place,
    );
  const length = Math.max(...parts.map(({ prefixItems = [] }) => prefixItems.length));
  const leading = Array.from({ length }, (_, i) => typeAt(i));
  const rest = typeAt(length);
  // One slot, as for a `ChildList`, is what a view expects of a prop of this name.
  if (place.name === 'children' && rest.traits.kind === 'slot' && !length) return [t.children(), 'type', 'items'];
  const list = t.array(rest, { minItems: merge(parts).minItems });
  if (!length) return [list, 'type', 'items', 'minItems'];
  const tuple = list.with({
    label: `[${leading.map(({ traits }) => traits.label).join(', ')}]`,
    common: undefined,
    schema: (common) => ({ ...list.traits.schema(common), prefixItems: leading.map((one) => schemaOf(one, common)) }),
    coerce: (value, ...context) =>
      Array.isArray(value) ? value.map((item, i) => (leading[i] ?? rest).convert(item, ...context)) : [],
    compile(this: PropTraits, raw, compiler) {
      if (!Array.isArray(raw)) mismatch(this, raw, compiler);
      return combine(raw.map((item, i) => compiler.at(i, () => (leading[i] ?? rest).read(item, compiler))));
    },
  });
  return [tuple, 'type', 'items', 'prefixItems'];
}

function object(parts: readonly Keywords[], place: Place, builder: TypeBuilder): PropType {
  const placeOf = (name: string): Place => ({ ...place, name, child: place.child && 'named' });
  const props = builder.propsOf(parts, placeOf);
  const { patternProperties, additionalProperties, unevaluatedProperties } = merge(parts);
  const others = additionalProperties ?? unevaluatedProperties ?? true;
  const closed = t.object(props);
  if (others === false && !patternProperties) return closed;

  // The keys of these entries are data, so the object's own name is the only one that says what they hold.
  const entryPlace = Object.keys(props).length ? placeOf('') : place;
  const otherType = builder.typeOf([others], entryPlace);
  const extrasOf = (value: unknown) =>
    Object.keys(isObject(value) ? value : {}).flatMap((key): [string, PropType][] => {
      if (Object.hasOwn(props, key)) return [];
      const schemas = parts.flatMap((part) => schemasAt(part, key));
      return [[key, builder.typeOf(schemas.length ? schemas : [unevaluatedProperties ?? true], entryPlace)]];
    });
  const open = others === true ? '…' : `[key]: ${otherType.traits.dynamic ? '~' : ''}${otherType.traits.label}`;
  return closed.with({
    label: `{${[signature(props), open].filter(Boolean).join(', ')}}`,
    schema: (common) => ({
      ...objectSchema(props, common),
      ...builder.document.detach({ patternProperties, additionalProperties: others }, common),
    }),
    coerce(value, ...context) {
      const result = closed.convert(value, ...context) as JsonObject;
      for (const [key, type] of extrasOf(value)) put(result, key, type.convert(own(value, key), ...context));
      return result;
    },
    compile(this: PropTraits, raw, compiler) {
      if (!isObject(raw)) mismatch(this, raw, compiler);
      const declared = mapValues(props, (_, name) => own(raw, name));
      const fields = compileFields(props, declared, compiler);
      for (const [key, type] of extrasOf(raw)) {
        compiler.at(key, () => put(fields, key, type.read(raw[key], compiler)));
      }
      return combine(fields);
    },
  });
}
