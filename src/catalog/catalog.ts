import type { JsonObject } from '../shared/json.js';
import type { Compiler } from './compiler.js';
import type { Call, Dynamic, FunctionContext } from './expression.js';
import type { CommonRef, Props, PropType, Values } from './prop-type.js';

export interface ComponentDefinition<P extends Props = Props> {
  readonly name: string;
  /** Tells the agent what the component is for. */
  readonly description?: string;
  readonly props: P;
  /** Takes `checks`. */
  readonly checks?: boolean;
  /** The only types that it may sit in. `Surface` stands for being the root. */
  readonly allowedParents?: readonly string[];
  readonly allowedChildren?: readonly string[];
  /** Lays its default slot out in one line or column, so that a long list of children can be windowed. */
  readonly windowed?: boolean;
  /** @internal Has the props of the basic component of this name. */
  readonly basic?: boolean;
  /** @internal Set if its props come from a JSON Schema, which then has the last word in every version. */
  readonly imported?: Imported;
  /** @internal Holds a basic component to a v0.8 schema. It gets the unwrapped values, under their v0.8 names. */
  readonly verifyNested?: Imported['verify'];
}

/** What a schema says of a component besides the types of its props. */
export interface Imported {
  /** Throws if the component as a whole breaks a rule. */
  readonly verify: (raw: JsonObject, compiler: Compiler) => void;
  /** Those rules, as JSON Schema. */
  readonly rules: (common: CommonRef) => JsonObject[];
  /** What a built-in view gets for the props that the schema leaves out. */
  readonly defaults?: JsonObject;
}

export const takesInput = ({ props }: ComponentDefinition): boolean =>
  Object.values(props).some(({ traits }) => traits.twoWay);

/** At any depth, which only the label tells, since it spells out nested types. */
export const holdsChildren = (type: PropType): boolean => type.traits.label.includes('component id');

export type ReturnKind = 'string' | 'number' | 'boolean' | 'array' | 'object' | 'validationResult' | 'any' | 'void';

export interface FunctionDefinition<P extends Props = Props> {
  readonly name: string;
  readonly description?: string;
  readonly args: P;
  readonly returns: ReturnKind;
  /** Who may call it. The default is `rendererOnly`: the UI may, and the agent may not. */
  readonly allowedCallers?: 'rendererOnly' | 'agentOnly' | 'rendererOrAgent';
  /** Runs only as the action of a person's gesture: never in a binding or a check, and never for the agent. */
  readonly requiresUserActivation?: boolean;
  /** May return a promise. Leave it out to declare a function that the agent runs. */
  run?(args: Values<P>, context: FunctionContext): unknown;
  /** @internal */
  readonly basic?: boolean;
  /** @internal Optional arguments of which at least one is needed. */
  readonly needsOneOf?: readonly string[];
  /** @internal Compiles the call into something cheaper than `run`. */
  readonly inline?: (args: JsonObject, call: Call, compiler: Compiler) => Dynamic;
}

/**
 * @example
 * const shout = defineFunction({
 *   name: 'shout',
 *   args: { value: t.string().dynamic() },
 *   returns: 'string',
 *   run: ({ value }) => value.toUpperCase(),
 * });
 */
export const defineFunction = <P extends Props>(definition: FunctionDefinition<P>): FunctionDefinition<P> => definition;

export interface CatalogOptions {
  /** The `catalogId` that agents name. It is never fetched. */
  id: string;
  /** Other ids that it answers to, unless another catalog has them. `basic` stands for every id of the basic catalog. */
  aliases?: readonly string[];
  components?: readonly ComponentDefinition[];
  functions?: readonly FunctionDefinition[];
  /** Sends the catalog's JSON to the agent with the capabilities, as one of `inlineCatalogs`. */
  inline?: boolean;
  /** Guidance for the model, which `systemPrompt` and the JSON of 1.x carry. */
  instructions?: string;
}

const byName = <T extends { name: string }>(entries: readonly T[] = []) => new Map(entries.map((e) => [e.name, e]));

/** The components and functions that a surface may use. A later entry replaces an earlier one of the same name. */
export class Catalog {
  readonly id: string;
  readonly aliases: readonly string[];
  readonly inline: boolean;
  readonly instructions: string | undefined;
  readonly components: ReadonlyMap<string, ComponentDefinition>;
  readonly functions: ReadonlyMap<string, FunctionDefinition>;

  constructor({ id, aliases = [], components, functions, inline = false, instructions }: CatalogOptions) {
    this.id = id;
    this.aliases = aliases;
    this.inline = inline;
    this.instructions = instructions;
    this.components = byName(components);
    this.functions = byName(functions);
  }

  /** A copy with entries added or replaced, under the same id unless one is given. */
  extend(options: Partial<CatalogOptions>): Catalog {
    const {
      id = this.id,
      aliases = id === this.id ? this.aliases : [],
      inline = this.inline,
      instructions = this.instructions,
      components = [],
      functions = [],
    } = options;
    return new Catalog({
      id,
      aliases,
      inline,
      instructions,
      components: [...this.components.values(), ...components],
      functions: [...this.functions.values(), ...functions],
    });
  }

  /** A copy with only these components, and all of the functions. */
  only(...names: string[]): Catalog {
    return this.without(...this.without(...names).components.keys());
  }

  /** A copy without these components and functions. */
  without(...names: string[]): Catalog {
    const unknown = names.find((name) => !this.components.has(name) && !this.functions.has(name));
    if (unknown) throw new RangeError(`The catalog has no entry "${unknown}".`);
    const keep = <T extends { name: string }>(entries: ReadonlyMap<string, T>) =>
      [...entries.values()].filter(({ name }) => !names.includes(name));
    return new Catalog({ ...this, components: keep(this.components), functions: keep(this.functions) });
  }
}
