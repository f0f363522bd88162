import { Signal } from '@lit-labs/signals';
import { type Call, type Environment, PENDING, type UrlKind } from '../catalog/environment.js';
import { Fault, quote, toFault } from '../fault.js';
import type { Invoker } from '../functions/invoker.js';
import { clone, type JsonObject } from '../json.js';
import { type Path, toPointer } from '../pointer.js';
import type { Audience } from './peer.js';
import type { Scope } from './scope.js';
import type { Surface } from './surface.js';

/** On whose behalf an expression runs, which decides what it may call. */
export type Caller = 'binding' | 'action' | 'agent';

/** Evaluates compiled values in one scope. */
export class Evaluation implements Environment {
  /** Outside bindings, what has been read, so that starting over after a wait reads the same. */
  readonly values: Map<Path, unknown> | undefined;
  #invoker: Invoker | undefined;

  constructor(
    readonly surface: Surface,
    readonly scope: Scope,
    readonly caller: Caller,
    readonly componentId = '',
    readonly audience: Audience | undefined = surface.peer.audience,
  ) {
    if (caller !== 'binding') this.values = new Map();
  }

  read(path: Path): unknown {
    const { scope, values } = this;
    if (values?.has(path)) return values.get(path);
    const value = clone(scope.model.read(path.keys, scope.origin(path)));
    values?.set(path, value);
    if (value === undefined && path.absolute && scope.parent && scope.model.peek(path.keys, scope.cell) !== undefined) {
      const pointer = toPointer(path.keys);
      const message = `${quote(pointer)} is absolute and has no value. For the template item, write ${quote(pointer.slice(1))}.`;
      this.report(new Fault('ABSOLUTE_PATH', message), 'warning');
    }
    return value;
  }

  index(): number {
    if (!this.scope.parent) throw new Fault('EXPRESSION_ERROR', '@index works only inside a template.');
    return this.scope.index();
  }

  url(text: string, kind: UrlKind): string {
    return this.surface.context.settings.url(text, kind);
  }

  report(error: unknown, severity?: 'error' | 'warning'): void {
    const { surface, componentId } = this;
    if (surface.preview.has(componentId)) return;
    const { code, message } = toFault(error, 'EXPRESSION_ERROR');
    // An argument that is wrong only once it is evaluated has no place in any message.
    const fault = new Fault(
      code === 'VALIDATION_FAILED' ? 'EXPRESSION_ERROR' : code,
      `Component ${quote(componentId)}: ${message}`,
    );
    surface.reportOnce(fault, severity);
  }

  invoke(call: Call, evaluateArgs: () => JsonObject): unknown {
    this.#invoker ??= new this.surface.context.functions.Invoker(this, Signal);
    return this.#invoker.invoke(call, evaluateArgs);
  }

  /** Runs `evaluate` to its end, starting over after each wait. It is synchronous if nothing waits. */
  complete<T>(evaluate: () => T, done: (value: T) => void, fail: (error: unknown) => void): void {
    let value: T;
    try {
      value = evaluate();
    } catch (error) {
      if (error === PENDING) void this.#invoker?.waiting?.then(() => this.complete(evaluate, done, fail));
      else fail(error);
      return;
    }
    done(value);
  }
}
