import { quote, toFault } from '../shared/fault.js';
import { isObject, type JsonObject } from '../shared/json.js';
import { pathText } from '../shared/pointer.js';
import { isBlank } from '../values/coerce.js';
import type { Compiler } from './compiler.js';
import {
  compileDynamic,
  contain,
  type Dynamic,
  type Environment,
  isDynamic,
  isExpression,
  resolve,
} from './expression.js';

/** Makes a reference to a definition in the protocol's `common_types.json`. */
export type CommonRef = (name: string) => JsonObject;

/** Says what is wrong with a value, given the other props, in words that continue "…, which". */
export type Misfit<T> = (value: T, prop: (name: string) => unknown) => string | undefined;

export interface PropTraits {
  /** The type as errors and prompt text write it. */
  readonly label: string;
  readonly schema: (common: CommonRef) => JsonObject;
  /** Validates a literal and compiles it, or throws. */
  readonly compile: (raw: unknown, compiler: Compiler) => unknown;
  /** Turns whatever a binding or call gave into this type. `path` is where it was read, or `''`. */
  readonly coerce?: (value: unknown, environment: Environment, path: string) => unknown;
  /** Is asked about each value that is not blank, and its answer is a warning. */
  readonly misfit?: Misfit<never>;
  /** A name that models write for this prop. */
  readonly misnamed?: string;
  /** Another name for this prop, which is as good as its own. */
  readonly alias?: string;
  /** Stands in for a binding or a call, where the type needs something other than a copy of its value. */
  readonly open?: (source: Dynamic) => Dynamic;
  /** Its value is a function that evaluates it. */
  readonly lazy?: boolean;
  /** The `returnType` that a call here may declare. */
  readonly returns?: string;
  /** The common type that stands for the dynamic form. */
  readonly common?: string;
  /** Set where the value is no data, but a place for children or the key of an action. */
  readonly kind?: 'slot' | 'action';
  readonly dynamic?: boolean;
  /** Its literal may be an object that has a `path` or a `call` among its keys. */
  readonly holdsData?: boolean;
  readonly twoWay?: boolean;
  /** A wrong value refuses the component even where the prop is optional, since dropping it would mislead. */
  readonly vital?: boolean;
  readonly optional?: boolean;
  readonly fallback?: unknown;
  readonly description?: string;
}

/** A binding may have no number or enum value yet; every other type has an empty value. */
type Bound<T> = T extends number ? T | undefined : string extends T ? T : T extends string ? T | undefined : T;

/** Describes one prop: its TypeScript type, its JSON Schema, and how an agent's value for it is read. */
export class PropType<T = unknown> {
  declare readonly type: T;

  /** @internal */
  readonly traits: PropTraits;

  /** @internal */
  constructor(traits: PropTraits) {
    this.traits = traits;
  }

  /** @internal */
  with<U = T>(traits: Partial<PropTraits>): PropType<NoInfer<U>> {
    return new PropType({ ...this.traits, ...traits });
  }

  optional(): PropType<T | undefined> {
    return this.with<T | undefined>({ optional: true });
  }

  default(value: NonNullable<T>): PropType<NonNullable<T>> {
    return this.with<NonNullable<T>>({ optional: true, fallback: value });
  }

  /** Tells the agent what the prop is for. */
  describe(description: string): PropType<T> {
    return this.with({ description });
  }

  /** Also accepts a binding or a call. */
  dynamic(): PropType<Bound<T>> {
    return this.with<Bound<T>>({ dynamic: true });
  }

  /** A dynamic prop that the component writes back with `set`. */
  twoWay(): PropType<Bound<T>> {
    return this.with<Bound<T>>({ dynamic: true, twoWay: true, vital: true });
  }

  /** Also reads the prop under another name. The agent is not told of that one. */
  alias(alias: string): PropType<T> {
    return this.with({ alias });
  }

  /**
   * Puts each value through `read`, which gives `undefined` for what it cannot read. Such a literal is refused, and such
   * a bound value gives a warning. `problem` continues "…, which".
   */
  parse<U>(read: (value: unknown) => U | undefined, problem: string): PropType<U | undefined> {
    return this.with<U | undefined>({
      coerce: reading(read, problem),
      compile(raw, compiler) {
        const value = read(raw);
        if (value === undefined) throw compiler.fault(`is ${quote(raw)}, which ${problem}.`);
        return value;
      },
    });
  }

  /** For an argument that is evaluated only if the function asks for it. */
  lazy(): PropType<() => T> {
    return this.with<() => T>({ lazy: true });
  }

  /** @internal Converts a value that was only known at run time. */
  convert(value: unknown, environment: Environment, path = ''): unknown {
    const { coerce, optional, fallback } = this.traits;
    if (value == null && optional) return fallback;
    return (coerce ? coerce(value, environment, path) : value) ?? fallback;
  }

  /** @internal Validates and compiles what the agent wrote. */
  read(raw: unknown, compiler: Compiler): unknown {
    const compiled = this.#compile(raw, compiler);
    return this.traits.lazy ? (environment: Environment) => () => resolve(compiled, environment) : compiled;
  }

  #compile(raw: unknown, compiler: Compiler): unknown {
    const { dynamic, returns, compile, holdsData, open } = this.traits;
    const mayBind = dynamic && isObject(raw) && (!holdsData || isExpression(raw, compiler));
    const source = mayBind && compileDynamic(raw, compiler, returns);
    if (!source) return compile.call(this.traits, raw, compiler);
    const path = pathOf(source);
    return contain(open?.(source) ?? source, compiler, (value, environment) => this.convert(value, environment, path));
  }
}

export type Props = Record<string, PropType>;

/** The values that a component or function gets for the props it described. */
export type Values<P extends Props> = { readonly [Name in keyof P]: P[Name]['type'] };

export function mismatch(traits: Pick<PropTraits, 'label' | 'dynamic'>, raw: unknown, compiler: Compiler): never {
  const key = compiler.syntax.marker({ path: '' }, 'path') ?? '@path';
  const others = traits.dynamic ? `, a binding {"${key}": "/…"} or a function call` : '';
  throw compiler.fault(`must be ${traits.label}${others}, but is ${quote(raw)}.`);
}

/** The path of a compiled binding, as the agent would write it. Anything else has `''`. */
export function pathOf(compiled: unknown): string {
  return isDynamic(compiled) && compiled.path ? pathText(compiled.path) : '';
}

/** Tells the page of a value that cannot be shown for what it is. `problem` continues "…, which". */
export function warnOfValue(environment: Environment, path: string, value: unknown, problem: string): void {
  if (isBlank(value)) return;
  environment.report(`${path ? `${quote(path)} holds` : 'A value is'} ${quote(value)}, which ${problem}.`, 'warning');
}

/** A `coerce` that warns of what `read` cannot read, and gives `empty` for it. */
export function reading<T>(read: (value: unknown) => T | undefined, problem: string, empty?: T): PropTraits['coerce'] {
  return (value, environment, path) => {
    const result = read(value);
    if (result === undefined) warnOfValue(environment, path, value, problem);
    return result ?? empty;
  };
}

/** Makes a compiled prop warn of each value that does not fit the other `props`. */
function withMisfit(compiled: unknown, misfit: Misfit<never>, props: JsonObject, compiler: Compiler): unknown {
  const path = pathOf(compiled);
  return contain(isDynamic(compiled) ? compiled : () => compiled, compiler, (value, environment) => {
    const problem = !isBlank(value) && misfit(value as never, (name) => resolve(props[name], environment));
    if (problem) warnOfValue(environment, path, value, problem);
    return value;
  });
}

/** Names that models write for a prop that has another name. */
const MISNAMED: Record<string, string | undefined> = {
  children: 'child',
  child: 'children',
  align: 'alignment',
  justify: 'distribution',
  variant: 'usageHint',
  value: 'text',
};

/** Reads an object against its described props. The keys in `skip` are the caller's to read. */
export function compileFields(
  props: Props,
  raw: JsonObject,
  compiler: Compiler,
  skip?: readonly unknown[],
): JsonObject {
  const values: JsonObject = {};
  const misnamed: string[] = [];
  for (const name in props) {
    const type = props[name]!;
    const { optional, fallback, vital, label, misfit } = type.traits;
    let key = name;
    let value = raw[name];
    const alias = type.traits.alias ?? type.traits.misnamed ?? MISNAMED[name];
    if (value === undefined && alias && alias in raw && !(alias in props)) {
      if (!type.traits.alias) compiler.repair(compiler.fault(`should be "${name}".`, alias), 'It is read as that.');
      key = alias;
      misnamed.push(alias);
      value = name === 'children' && typeof raw[alias] === 'string' ? [raw[alias]] : raw[alias];
    }
    if (value === undefined) {
      if (!optional) throw compiler.fault(`is missing. It must be ${label}.`, name);
      if (fallback !== undefined) values[name] = fallback;
      continue;
    }
    const links = compiler.links.length;
    try {
      const compiled = compiler.at(key, () => type.read(value, compiler));
      values[name] = misfit ? withMisfit(compiled, misfit, values, compiler) : compiled;
    } catch (error) {
      // Only a plain value of the wrong type is dropped: a broken binding or call must reach the agent.
      const fault = toFault(error);
      const droppable = value === null || !(vital || compiler.nested || (isObject(value) && type.traits.dynamic));
      if (!optional || !droppable || fault.code !== 'VALIDATION_FAILED') throw fault;
      compiler.repair(fault, 'It is ignored.');
      compiler.links.length = links;
      values[name] = fallback;
    }
  }
  for (const key in raw) {
    if (Object.hasOwn(props, key) || skip?.includes(key) || misnamed.includes(key)) continue;
    compiler.repair(compiler.fault(`is unknown. Known: ${Object.keys(props).join(', ')}.`, key), 'It is ignored.');
  }
  return values;
}
