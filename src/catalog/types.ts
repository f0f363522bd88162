import { Fault, quote } from '../shared/fault.js';
import { isObject, type JsonObject, mapValues, own } from '../shared/json.js';
import { fold, readBoolean, toNumber, toText } from '../values/coerce.js';
import { compileAction } from './action.js';
import type { ChildOptions, Compiler } from './compiler.js';
import {
  combine,
  compileJson,
  compileValue,
  contain,
  type Environment,
  isDynamic,
  nest,
  type UrlUse,
} from './expression.js';
import { isList, Items } from './items.js';
import {
  type CommonRef,
  compileFields,
  mismatch,
  pathOf,
  type Props,
  type PropTraits,
  PropType,
  reading,
  type Values,
  warnOfValue,
} from './prop-type.js';

/** Where a component shows its children: `<slot name=${props.header.slot}>`. */
export interface Slot {
  /** `''` for a prop named `child` or `children`. */
  readonly slot: string;
  /** The child's id, for a single child. */
  readonly id?: string;
}

/** What models write for an enum value that the catalog spells otherwise. */
const SYNONYMS: Record<string, string> = {
  leading: 'start',
  left: 'start',
  top: 'start',
  flexstart: 'start',
  trailing: 'end',
  right: 'end',
  bottom: 'end',
  flexend: 'end',
  middle: 'center',
  label: 'caption',
  h6: 'h5',
  circle: 'avatar',
  password: 'obscured',
  multiline: 'longtext',
  multiple: 'multipleselection',
  error: 'danger',
  column: 'bar',
  donut: 'pie',
  doughnut: 'pie',
};

export const objectSchema = (props: Props, common: CommonRef): JsonObject => ({
  type: 'object',
  properties: mapValues(props, (type, name) => schemaOf(type, common, name)),
  required: Object.keys(props).filter((name) => !props[name]!.traits.optional),
});

/** Few schemas mark their URLs, so a name may have to tell. */
export const isUrlName = (name: string): boolean => /(?:^|_)urls?$|U(?:rl|RL)s?$|^(?:src|href)$/.test(name);

function schemaOf({ traits }: PropType, common: CommonRef, name = ''): JsonObject {
  const { dynamic, description, fallback } = traits;
  let schema = traits.schema(common);
  if (dynamic && traits.common) schema = common(traits.common);
  else if (dynamic) schema = { anyOf: [schema, common('DataBinding'), common('FunctionCall')] };
  // Without this, a catalog that is loaded from its JSON would lose the URL policy.
  if (traits.label === 'URL' && !isUrlName(name)) schema = { ...schema, format: 'uri-reference' };
  return { ...schema, ...(description && { description }), ...(fallback !== undefined && { default: fallback }) };
}

export const signature = (props: Props): string =>
  Object.entries(props)
    .map(([name, { traits }]) => `${name}${traits.optional ? '?' : ''}: ${traits.dynamic ? '~' : ''}${traits.label}`)
    .join(', ');

function primitive<T>(type: string, traits: Partial<PropTraits>, accepts = (raw: unknown) => typeof raw === type) {
  return new PropType<T>({
    label: type,
    returns: type,
    schema: () => ({ type }),
    compile(this: PropTraits, raw, compiler) {
      return accepts(raw) ? raw : mismatch(this, raw, compiler);
    },
    ...traits,
  });
}

export const NO_NUMBER = 'is no number, or could be two. Write it as in 1234.5';

/** Converts one member of a bound array or object. A failure, such as a refused URL, costs only that member. */
function convertMember(type: PropType, value: unknown, environment: Environment, path: string, key: string | number) {
  try {
    return type.convert(value, environment, path && `${path === '/' ? '' : path}/${key}`);
  } catch (error) {
    environment.report(error);
    return type.convert(undefined, environment);
  }
}

const string = () => primitive<string>('string', { coerce: toText, common: 'DynamicString' });

/** A record or a row of any shape. */
const entry = new PropType({ label: 'any', schema: () => ({}), compile: compileJson });

const jsonType = (value: unknown) => (Array.isArray(value) ? 'array' : typeof value);

function link(compiler: Compiler, ids: string[], path?: string, options?: ChildOptions): string {
  const name = compiler.place.join('-');
  const slot = name === 'child' || name === 'children' ? '' : name;
  const { syntax } = compiler;
  const template = path !== undefined && { path: syntax.path(path), overMaps: syntax.mapTemplates };
  compiler.links.push({ slot, ids, ...template, ...options });
  return slot;
}

const isIdList = (raw: unknown): raw is string[] => Array.isArray(raw) && raw.every((id) => typeof id === 'string');

function childList(this: PropTraits, raw: unknown, compiler: Compiler, options?: ChildOptions): Slot {
  if (isIdList(raw)) return { slot: link(compiler, raw, undefined, options) };
  if (!isObject(raw)) mismatch(this, raw, compiler);
  compiler.syntax.shapes.template(raw, compiler);
  return { slot: link(compiler, [raw.componentId as string], raw.path as string, options) };
}

/**
 * The types that describe the props of a component and the arguments of a function.
 *
 * @example
 * const props = { label: t.string().dynamic(), value: t.number().twoWay(), max: t.number().default(5) };
 */
export const t = {
  string,

  boolean: () =>
    primitive<boolean>('boolean', {
      coerce: reading(readBoolean, 'is neither true nor false', false),
      common: 'DynamicBoolean',
    }),

  number(range: { integer?: boolean; minimum?: number; maximum?: number } = {}): PropType<number> {
    const { integer, ...bounds } = range;
    const { minimum = -Infinity, maximum = Infinity } = bounds;
    const type = integer ? 'integer' : 'number';
    const label = `${type}${minimum > -Infinity ? ` ≥ ${minimum}` : ''}${maximum < Infinity ? ` ≤ ${maximum}` : ''}`;
    return primitive(
      'number',
      { label, coerce: reading(toNumber, NO_NUMBER), common: 'DynamicNumber', schema: () => ({ type, ...bounds }) },
      (raw) => typeof raw === 'number' && raw >= minimum && raw <= maximum && (!integer || Number.isInteger(raw)),
    );
  },

  enum<const V extends string>(...values: [V, ...V[]]): PropType<V> {
    const nearest = (raw: unknown) => {
      const name = fold(toText(raw));
      return values.find((v) => fold(v) === name) ?? values.find((v) => fold(v) === own(SYNONYMS, name));
    };
    const label = values.map((value) => `"${value}"`).join(' | ');
    return new PropType({
      label,
      returns: 'string',
      schema: () => ({ type: 'string', enum: values }),
      coerce: reading(nearest, `is not ${label}`),
      compile(this: PropTraits, raw, compiler) {
        if (values.includes(raw as V)) return raw;
        const value = (typeof raw === 'string' && nearest(raw)) || mismatch(this, raw, compiler);
        compiler.repair(compiler.fault(`must be ${this.label}, but is ${quote(raw)}.`), `It is read as "${value}".`);
        return value;
      },
    });
  },

  /** A string that has passed the URL policy, made absolute; `''` if it was refused or has not arrived. */
  url: (kind: UrlUse = 'media'): PropType<string> =>
    string().with({
      label: 'URL',
      coerce: (value, environment) => environment.url(toText(value), kind),
      compile(this: PropTraits, raw, compiler) {
        return typeof raw === 'string' ? compiler.policy.url(raw, kind) : mismatch(this, raw, compiler);
      },
    }),

  /** Any JSON. Bindings and calls are resolved wherever they sit in it. */
  any: <T = unknown>() =>
    new PropType<T>({
      label: 'any',
      holdsData: true,
      schema: (common) => common('DynamicValue'),
      compile(this: PropTraits, raw, compiler) {
        const value = nest(compiler, () => compileValue(raw, compiler, this.holdsData));
        if (!isDynamic(value)) return value;
        const { coerce = (result) => result } = this;
        const path = pathOf(value);
        return contain(value, compiler, (result, environment) => coerce(result, environment, path));
      },
    }),

  array<T>(item: PropType<T>, { minItems = 0 } = {}): PropType<T[]> {
    const { label, dynamic, vital } = item.traits;
    return new PropType({
      label: `[${dynamic ? '~' : ''}${label}, …]${minItems ? ` (at least ${minItems})` : ''}`,
      returns: 'array',
      vital,
      common: label === 'string' && !dynamic ? 'DynamicStringList' : undefined,
      schema: (common) => ({ type: 'array', items: schemaOf(item, common), ...(minItems && { minItems }) }),
      // A lone value stands for a list of one, as in a single choice that the agent stored as a string.
      coerce(value, environment, path) {
        if (Array.isArray(value)) return value.map((entry, i) => convertMember(item, entry, environment, path, i));
        return value == null || value === '' ? [] : [item.convert(value, environment, path)];
      },
      compile(this: PropTraits, raw, compiler) {
        if (!Array.isArray(raw) || raw.length < minItems) mismatch(this, raw, compiler);
        return combine(raw.map((entry, i) => compiler.at(i, () => item.read(entry, compiler))));
      },
    });
  },

  /**
   * A list that may be long, as a literal, a binding or a call. It is not copied, so only a literal is held to `item`,
   * and a bound list's items are as the agent sent them.
   */
  items(item: PropType = entry): PropType<Items> {
    const list = t.array(item);
    return list.with<Items>({
      dynamic: true,
      open(source) {
        const { path } = source;
        const open = (environment: Environment) => {
          const value = path ? environment.share(path) : source(environment);
          return isList(value) ? new Items(value, path) : value;
        };
        return Object.assign(open, { path });
      },
      coerce: reading((value) => (value instanceof Items ? value : undefined), 'is not a list', new Items([])),
      compile(this: PropTraits, raw, compiler) {
        const values = list.traits.compile.call(this, raw, compiler);
        return isDynamic(values) ? (environment: Environment) => new Items(values(environment)) : new Items(values);
      },
    });
  },

  /** Whichever of these has the value's JSON type, or else the first. */
  oneOf<Types extends [PropType, ...PropType[]]>(...types: Types): PropType<Types[number]['type']> {
    const typeOf = (value: unknown) => types.find(({ traits }) => traits.returns === jsonType(value));
    return new PropType({
      label: types.map(({ traits }) => traits.label).join(' | '),
      schema: (common) => ({ anyOf: types.map((type) => schemaOf(type, common)) }),
      coerce: (value, environment, path) => (typeOf(value) ?? types[0]).convert(value, environment, path),
      compile(this: PropTraits, raw, compiler) {
        return (typeOf(raw) ?? mismatch(this, raw, compiler)).read(raw, compiler);
      },
    });
  },

  /** For a function that is an action: a binding, which it gets as a function that writes there for the person. */
  target: () =>
    new PropType<(value: unknown) => void>({
      label: 'binding',
      schema: (common) => common('DataBinding'),
      open: (source) => (environment) => {
        if (!source.path) throw new Fault('EXPRESSION_ERROR', 'Only a binding can be written to.');
        return environment.writer(source.path);
      },
      compile(this: PropTraits, raw, compiler) {
        const binding = compileValue(raw, compiler);
        return isDynamic(binding) && binding.path ? this.open!(binding) : mismatch(this, raw, compiler);
      },
    }),

  object: <P extends Props>(props: P) =>
    new PropType<Values<P>>({
      label: `{${signature(props)}}`,
      returns: 'object',
      holdsData: 'path' in props || 'call' in props,
      vital: Object.values(props).some((type) => type.traits.vital),
      schema: (common) => ({ ...objectSchema(props, common), additionalProperties: false }),
      coerce(value, environment, path) {
        if (!isObject(value)) warnOfValue(environment, path, value, 'is not an object');
        return mapValues(props, (type, name) => {
          const member = own(value, name) ?? own(value, type.traits.alias ?? name);
          return convertMember(type, member, environment, path, name);
        });
      },
      compile(this: PropTraits, raw, compiler) {
        return isObject(raw) ? combine(compileFields(props, raw, compiler)) : mismatch(this, raw, compiler);
      },
    }),

  /** One child, by id. */
  child: (options?: ChildOptions) =>
    new PropType<Slot>({
      label: 'component id',
      kind: 'slot',
      schema: (common) => common('ComponentId'),
      compile(this: PropTraits, raw, compiler) {
        if (typeof raw === 'string') return { slot: link(compiler, [raw], undefined, options), id: raw };
        // Only a misnamed "children" may bring several.
        if (compiler.keys.at(-1) !== 'children') mismatch(this, raw, compiler);
        return childList.call(this, raw, compiler, options);
      },
    }),

  /** Children by id, or one child repeated for each item of an array. */
  children: () =>
    new PropType<Slot>({
      label: '[component id, …] | {componentId, path}',
      kind: 'slot',
      schema: (common) => common('ChildList'),
      compile: childList,
    }),

  /** An event for the agent or a local function call. Pass the prop's value to `act`. */
  action: () =>
    new PropType<string>({
      label: 'action',
      kind: 'action',
      vital: true,
      schema: (common) => common('Action'),
      compile: compileAction,
    }),
};
