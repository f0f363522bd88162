import { type Call, type Environment, PENDING, type UrlKind } from '../catalog/expression.js';
import type { Scope } from '../model/scope.js';
import { Fault, quote, toFault } from '../shared/fault.js';
import { clone, type JsonObject } from '../shared/json.js';
import { type Path, toPointer } from '../shared/pointer.js';
import { Invoker } from './invoker.js';
import type { Host } from './parties.js';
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
    readonly host: Host | undefined = surface.agent.host,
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
    return this.surface.state.settings.url(text, kind);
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
    this.#invoker ??= new Invoker(this);
    return this.#invoker.invoke(call, evaluateArgs);
  }

  /** Runs `evaluate` to its end, starting over after each wait. It is synchronous if nothing waits. */
  complete<T>(evaluate: () => T, fail: (error: unknown) => void, done?: (value: T) => void): void {
    let value: T;
    try {
      value = evaluate();
    } catch (error) {
      if (error === PENDING) void this.#invoker?.waiting?.then(() => this.complete(evaluate, fail, done));
      else fail(error);
      return;
    }
    done?.(value);
  }
}
