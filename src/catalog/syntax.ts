import type { JsonObject } from '../json.js';
import type { Path } from '../pointer.js';
import type { Compiler } from './compiler.js';

/** Checks one fixed protocol shape, and reports its faults to the compiler. */
export type Shape = (raw: unknown, compiler: Compiler) => void;

export type Mixin = 'accessibility' | 'checks' | 'catalogId' | 'metadata';

/** How a dialect spells what is inside a component. The compiler asks this, and never which version it reads. */
export interface Syntax {
  /** The key that makes `raw` a binding or a call, if it has one. */
  marker(raw: JsonObject, name: 'path' | 'call'): string | undefined;
  /** The key under which a component carries a common property, if it does. */
  mixin(raw: JsonObject, name: Mixin, compiler: Compiler): string | undefined;
  path(text: string): Path;
  /** Reports what this dialect's edition of a basic component or function lacks or demands. */
  amend(name: string, raw: JsonObject, compiler: Compiler): void;
  /** Decodes a key of a literal object. */
  literalKey?(key: string): string;
  readonly shapes: Record<'check' | 'call' | 'template', Shape> & {
    /** Returns the action without the keys that this dialect lacks. */
    action(raw: unknown, compiler: Compiler): unknown;
    metadata?: Shape;
    literal?: Shape;
  };
  /** `@index` exists. */
  readonly index?: boolean;
  /** A function that the renderer lacks goes to the agent. */
  readonly agentFunctions?: boolean;
  /** A dynamic value may be a literal object, and `accessibility` has `live` and `hidden`. */
  readonly richValues?: boolean;
  /** The basic validators return `{valid}` instead of a boolean. */
  readonly validationResults?: boolean;
  /** A template also repeats over the entries of an object. */
  readonly mapTemplates?: boolean;
}
