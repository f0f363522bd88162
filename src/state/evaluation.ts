import { Signal } from '@lit-labs/signals';
import { type Call, type Environment, PENDING, type UrlKind } from '../catalog/environment.js';
import { Fault, quote, toFault } from '../fault.js';
import { adopt, clone, type JsonObject } from '../json.js';
import type { Limits } from '../limits.js';
import { type Path, toPointer } from '../pointer.js';
import { isTracking } from './data-model.js';
import type { Audience } from './peer.js';
import type { Scope } from './scope.js';
import type { Surface } from './surface.js';

/** On whose behalf an expression runs, which decides what it may call. */
export type Caller = 'binding' | 'action' | 'agent';

/** The result of one call. `ready` is a signal where bindings share it. */
interface Result {
  state?: { value: unknown } | { error: unknown };
  promise?: Promise<void>;
  ready?: Signal.State<boolean>;
}

/** The functions that have returned a promise, whose results bindings therefore look up before calling. */
const asynchronous = new WeakSet<object>();

/** Evaluates compiled values in one scope. */
export class Evaluation implements Environment {
  /** Outside bindings, what has been read and called, so that starting over after a wait repeats neither. */
  readonly values: Map<Path, unknown> | undefined;
  #results: Map<Call, Result> | undefined;
  #waiting: Promise<void> | undefined;

  constructor(
    readonly surface: Surface,
    readonly scope: Scope,
    readonly caller: Caller,
    readonly componentId = '',
    readonly audience: Audience | undefined = surface.peer.audience,
  ) {
    if (caller !== 'binding') this.values = new Map();
  }

  get locale(): string | undefined {
    return this.audience?.locale;
  }

  get limits(): Limits {
    return this.surface.context.settings.limits;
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

  openUrl(text: string): void {
    if (this.caller !== 'action' || !this.audience?.activated)
      throw this.#forbid('openUrl', "needs a person's gesture");
    const url = this.url(text, 'open');
    if (url && !this.surface.peer.outbox?.openUrl(url)) this.audience.openUrl(url);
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
    this.#permit(call);
    const { definition } = call;
    const known = this.#results?.get(call);
    if (known) return this.#unwrap(known);
    const args = evaluateArgs();
    const isShared = !this.values;
    const key = () => JSON.stringify([call.catalogId, call.name, args]);
    const shared = isShared && (!definition?.run || asynchronous.has(definition)) && this.surface.results.get(key());
    if (shared) return this.#unwrap(shared as Result);

    const value = this.#start(call, args);
    if (isShared && !(value instanceof Promise)) return value;
    const result = value instanceof Promise ? this.#follow(value) : { state: { value } };
    if (isShared) this.#share(key(), result);
    else (this.#results ??= new Map()).set(call, result);
    if (result.promise && definition) asynchronous.add(definition);
    return this.#unwrap(result);
  }

  /** Runs `evaluate` to its end, starting over after each wait. It is synchronous if nothing waits. */
  complete<T>(evaluate: () => T, done: (value: T) => void, fail: (error: unknown) => void): void {
    let value: T;
    try {
      value = evaluate();
    } catch (error) {
      if (error === PENDING) void this.#waiting?.then(() => this.complete(evaluate, done, fail));
      else fail(error);
      return;
    }
    done(value);
  }

  #permit({ name, definition }: Call): void {
    const { allowedCallers = 'rendererOnly', requiresUserActivation, run } = definition ?? {};
    if (this.caller === 'agent') {
      if (allowedCallers === 'rendererOnly' || requiresUserActivation || !run)
        throw this.#forbid(name, 'is not for the agent to call');
    } else if (allowedCallers === 'agentOnly' && run) throw this.#forbid(name, 'is only for the agent to call');
    if (requiresUserActivation && (this.caller !== 'action' || !this.audience?.activated)) {
      throw this.#forbid(name, "runs only as the action of a person's gesture");
    }
  }

  #forbid(name: string, why: string): Fault {
    return new Fault(
      this.caller === 'agent' ? 'INVALID_FUNCTION_CALL' : 'EXPRESSION_ERROR',
      `The function ${quote(name)} ${why}.`,
    );
  }

  #start({ name, catalogId = this.surface.settings.catalogId, definition }: Call, args: JsonObject): unknown {
    const { surface } = this;
    if (definition?.run) return definition.run(args, this);
    if (!surface.dialect.syntax.agentFunctions)
      throw this.#forbid(name, 'runs on the agent, which this version cannot call');
    // A half-received message must not reach the agent.
    if (surface.preview.has(this.componentId)) throw PENDING;
    const ask = () => surface.context.calls.callAgent(surface, name, catalogId, adopt(args, this.limits) as JsonObject);
    // A listener may answer at once, which it cannot do in the middle of a computation.
    return isTracking() ? Promise.resolve().then(ask) : ask();
  }

  /** A function that never settles must not hang its caller. */
  #follow(promise: Promise<unknown>): Result {
    const { timeout } = this.limits;
    const result: Result = {};
    result.promise = new Promise<Result['state']>((resolve) => {
      const late = () => resolve({ error: new Error(`No result came within the limit "timeout", ${timeout} ms.`) });
      const timer = setTimeout(late, timeout + 1);
      void promise
        .then(
          (value) => resolve({ value }),
          (error: unknown) => resolve({ error }),
        )
        .then(() => clearTimeout(timer));
    }).then((state) => {
      result.state = state;
      result.ready?.set(true);
    });
    return result;
  }

  /** Bindings share a result for as long as one of them watches it. */
  #share(key: string, result: Result): void {
    const { results } = this.surface;
    if (!isTracking()) return;
    results.set(key, result);
    const forget = () => queueMicrotask(() => Signal.subtle.hasSinks(result.ready!) || results.delete(key));
    result.ready = new Signal.State(false, { [Signal.subtle.unwatched]: forget });
  }

  #unwrap({ state, promise, ready }: Result): unknown {
    ready?.get();
    this.#waiting = promise;
    if (!state) throw PENDING;
    if ('error' in state) throw state.error;
    return state.value;
  }
}
