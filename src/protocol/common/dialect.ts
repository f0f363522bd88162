import type { Compiler, Syntax } from '../../catalog/compiler.js';
import type { Component } from '../../catalog/component.js';
import type { JsonObject } from '../../shared/json.js';

export interface Theme {
  readonly primaryColor?: string;
  readonly font?: string;
  readonly iconUrl?: string;
  readonly agentDisplayName?: string;
}

export interface SurfaceSettings {
  readonly catalogId?: string;
  readonly theme?: Theme;
  readonly sendDataModel?: boolean;
  /** The component to show. Until there is one, nothing shows. */
  readonly root?: string;
}

export interface Write {
  readonly keys: readonly string[];
  /** `undefined` deletes. */
  readonly value: unknown;
}

export type Outcome = { value: unknown } | { error: { code: string; message: string } };

/** What one message asks for, in terms that are the same for every version. The parts apply in this order. */
export interface Operation {
  /** The surface must not exist yet. */
  readonly create?: boolean;
  /** The surface comes into being if it does not exist. */
  readonly implicit?: boolean;
  readonly settings?: SurfaceSettings;
  readonly write?: Write;
  readonly components?: readonly unknown[];
  readonly delete?: boolean;
  /** The agent calls a function. `reply` gives the message owed for the outcome, if one is owed. */
  readonly call?: { raw: unknown; reply(outcome: Outcome): JsonObject | undefined };
  /** The agent answers an action or a call. */
  readonly response?: { id: string; outcome: Outcome };
}

/** A compiled component, with the data that its definition seeds. */
export type ReadComponent = Component & { readonly seeds?: readonly Write[] };

/** Translates one version of the protocol, in both directions. */
export interface Dialect {
  /** As diagnostics call it. Dialects of one name can follow each other on a surface. */
  readonly name: string;
  /** The `version` of its messages. v0.8 has none. */
  readonly version?: string;
  readonly syntax: Syntax;
  /** Top-level fields that this kind of message may have besides its key and `version`. */
  readonly extraFields?: Readonly<Record<string, readonly string[]>>;
  /** How its metadata keys name our side, as in `a2uiClientDataModel`. */
  readonly roles: readonly ('Client' | 'Renderer')[];
  /** The key of the message that defines components. */
  readonly componentsKey: string;
  /** The key of the message that names a surface's root and catalog, where that comes after its components. */
  readonly beginKey?: string;
  /** The key of an action going back. */
  readonly actionKey: string;
  /** The key that names the function in our calls to the agent, if not `call`. */
  readonly callKey?: string;
  /** Error codes whose form includes a `path`. */
  readonly located: readonly string[];
  /** Validates a message whose one key is `key`. `undefined` means that the dialect has no such message. */
  read(key: string, message: JsonObject, compiler: Compiler): Operation | undefined;
  component(raw: unknown, compiler: Compiler): ReadComponent;
  /** Messages that rebuild a surface, for snapshots. */
  readonly write: {
    surface(surfaceId: string, settings: SurfaceSettings, content: JsonObject[]): JsonObject[];
    components(surfaceId: string, components: unknown[]): JsonObject;
    data(surfaceId: string, write: Write): JsonObject;
  };
}

/** The dialects that share one chunk. It picks by what the message holds and what its surface has spoken so far. */
export type Family = (
  version: string | undefined,
  message: JsonObject,
  previous: Dialect | undefined,
  strict: boolean,
) => Dialect;

/** Today's name for a basic component of v0.8. */
export const currentName = (type: string): string => (type === 'MultipleChoice' ? 'ChoicePicker' : type);

/** The props of the basic components that one version of the catalog does not have. */
export type Lacks = Readonly<Record<string, readonly string[] | undefined>>;

const unofficial = { List: ['listStyle'], ChoicePicker: ['maxSelections'] };

export const lacksInV0_9: Lacks = {
  ...unofficial,
  Video: ['posterUrl'],
  TextField: ['placeholder'],
  Slider: ['steps'],
};

export const lacksInV1: Lacks = { ...unofficial, TextField: ['validationRegexp'] };

export function reportLacking(lacks: Lacks, name: string, raw: JsonObject, compiler: Compiler): void {
  lacks[name]?.forEach((prop) => {
    if (!(prop in raw)) return;
    compiler.repair(compiler.fault('is not in this version of the catalog.', prop), 'It is used anyway.');
  });
}
