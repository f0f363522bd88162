import type { JsonObject } from '../json.js';
import type { Limits } from '../limits.js';
import type { Path } from '../pointer.js';
import type { Catalog, FunctionDefinition } from './catalog.js';

export type UrlKind = 'image' | 'media' | 'open';

/** What a catalog function can see besides its arguments. */
export interface FunctionContext {
  readonly locale: string | undefined;
  readonly limits: Limits;
  /** Opens a URL in a new tab, if the URL policy allows it. */
  openUrl(url: string): void;
}

export interface Call {
  readonly name: string;
  readonly catalog: Catalog | undefined;
  /** As the agent spelt it, if the call names a catalog of its own. */
  readonly catalogId: string | undefined;
  /** Absent for a function that the renderer does not know and passes to the agent. */
  readonly definition: FunctionDefinition | undefined;
}

/** What a compiled value needs from the place where it is evaluated. */
export interface Environment {
  read(path: Path): unknown;
  /** The position in the innermost template. */
  index(): number;
  /** Checks the caller's right to `call`, then evaluates `args` and runs it. Throws `PENDING` while it waits. */
  invoke(call: Call, args: () => JsonObject): unknown;
  /** The absolute URL, or throws if the policy refuses it. */
  url(text: string, kind: UrlKind): string;
  report(error: unknown, severity?: 'error' | 'warning'): void;
}

/** A compiled binding or call. JSON has no functions, so anything else in a compiled value is a literal. */
export type Dynamic = ((environment: Environment) => unknown) & { path?: Path };

export const isDynamic = (value: unknown): value is Dynamic => typeof value === 'function';

export const resolve = (value: unknown, environment: Environment): unknown =>
  isDynamic(value) ? value(environment) : value;

/** Thrown through an expression whose asynchronous call has no result yet. */
export const PENDING = Symbol.for('a2ui-host.pending');
