import { type Fault, invalid, quote, toFault } from '../shared/fault.js';
import type { JsonObject } from '../shared/json.js';
import type { Limits } from '../shared/limits.js';
import { type Path, toPointer } from '../shared/pointer.js';
import { type Format, FORMATS } from '../values/formats.js';
import type { Action } from './action.js';
import type { Catalog } from './catalog.js';
import type { UrlUse } from './expression.js';

export type ValidationLevel = 'strict' | 'standard' | 'lenient';

/** The page's settings, as the compiler needs them. */
export interface Policy {
  readonly validation: ValidationLevel;
  readonly limits: Limits;
  readonly defaultCatalog: Catalog | undefined;
  /** Throws if the id is unknown. */
  catalog(id: string): Catalog;
  /** Throws if the URL is refused. */
  url(text: string, kind: UrlUse): string;
  /** Throws if the action is refused. */
  action(name: string): void;
}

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
  /** Reports what this dialect's version of a basic component or function lacks or demands. */
  amend(name: string, raw: JsonObject, compiler: Compiler): void;
  /** Turns the other spellings of a child reference, anywhere in a prop's value, into ids and templates. */
  children?(value: unknown, compiler: Compiler): unknown;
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

/** For a child that is not simply there. */
export interface ChildOptions {
  /** It exists only while this holds for the component's props. What was typed into it stays. */
  readonly when?: (props: JsonObject) => unknown;
  /** The name of a `t.items()` prop. It exists once for each item that the component passes to `showItems`. */
  readonly each?: string;
}

/** Children under one slot: listed by id, or one id repeated for each item at `path`. */
export interface ChildLink extends ChildOptions {
  readonly slot: string;
  readonly ids: readonly string[];
  readonly path?: Path;
  readonly overMaps?: boolean;
}

export interface Note {
  readonly fault: Fault;
  readonly severity: 'error' | 'warning';
}

/** The state of reading one message: where we are in it, and what we have found on the way. */
export class Compiler {
  readonly keys: (string | number)[] = [];
  /** Faults that did not refuse anything. */
  readonly notes: Note[] = [];
  /** Names the component being read, at the start of each diagnostic. */
  subject = '';
  /** How many of `keys` lead to that component. */
  base = 0;
  /** The surface's own catalog. */
  catalog: Catalog | undefined;
  links: ChildLink[] = [];
  actions: Map<string, Action> | undefined;
  /** Collects the paths that an action reads. */
  reads: { paths: Path[]; carried: Path[] } | undefined;
  /** Inside a call or an action, where a failure stops the whole expression. */
  nested = false;
  /** Reading a call that the agent makes itself. */
  forAgent = false;

  constructor(
    readonly policy: Policy,
    readonly syntax: Syntax,
  ) {}

  get strict(): boolean {
    return this.policy.validation === 'strict';
  }

  /** The keys from the component down to here. */
  get place(): (string | number)[] {
    return this.keys.slice(this.base);
  }

  leaveComponent(): void {
    this.subject = '';
    this.base = 0;
  }

  /** Runs `read` one key deeper. A fault that has no path yet gets this one. */
  at<T>(key: string | number, read: () => T): T {
    this.keys.push(key);
    try {
      return read();
    } catch (error) {
      throw this.#locate(toFault(error));
    } finally {
      this.keys.pop();
    }
  }

  /** `problem` continues a sentence that starts with the place, as in `must be a string`. */
  fault(problem: string, ...keys: (string | number)[]): Fault {
    const place = [...this.place, ...keys].join('/').slice(0, 200);
    return invalid(`${this.subject}${place ? `"${place}"` : 'it'} ${problem}`, toPointer([...this.keys, ...keys]));
  }

  /** A fault that `strict` refuses, and that the other levels mend as `remedy` says. */
  repair(fault: Fault, remedy: string): void {
    if (this.strict) throw fault;
    fault.message += ` ${remedy}`;
    this.notes.push({ fault, severity: 'warning' });
  }

  /** The catalog of this id. At `lenient`, the default one stands in for one that is unknown. */
  catalogNamed(id: string): Catalog {
    const { policy } = this;
    try {
      return policy.catalog(id);
    } catch (error) {
      const fallback = policy.validation === 'lenient' && policy.defaultCatalog;
      if (!fallback) throw error;
      this.repair(this.#locate(toFault(error)), `"${fallback.id}" is used instead.`);
      return fallback;
    }
  }

  /** Against the official schema, but clear enough that the other levels take it as it is. */
  pedantic(problem: string, ...keys: (string | number)[]): void {
    if (this.strict) throw this.fault(problem, ...keys);
  }

  /** As `pedantic`, for a string that the official schema gives a format. */
  format(format: Format, text: string): void {
    const { matches, name } = FORMATS[format];
    if (this.strict && !matches(text)) throw this.fault(`must be ${name}, but is ${quote(text)}.`);
  }

  /** An error that leaves the component on screen. */
  note(error: unknown): void {
    this.notes.push({ fault: this.#locate(toFault(error)), severity: 'error' });
  }

  #locate(fault: Fault): Fault {
    if (fault.path === undefined) {
      fault.path = toPointer(this.keys);
      fault.message = this.subject + fault.message;
    }
    return fault;
  }
}
