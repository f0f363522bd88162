import { Signal } from '@lit-labs/signals';
import { type Call, type FunctionContext, PENDING } from '../catalog/expression.js';
import { isTracking } from '../model/data-model.js';
import { Fault, quote } from '../shared/fault.js';
import { adopt, type JsonObject } from '../shared/json.js';
import type { Limits } from '../shared/limits.js';
import { withTimeout } from '../shared/time.js';
import type { Evaluation } from './evaluation.js';
import type { Surface } from './surface.js';

/** The result of one call. `ready` is a signal where bindings share it. */
interface Result {
  state?: { value: unknown } | { error: unknown };
  promise?: Promise<void>;
  ready?: Signal.State<boolean>;
}

/** The functions that have returned a promise, whose results bindings therefore look up before calling. */
const asynchronous = new WeakSet<object>();

/** The asynchronous results that each surface's bindings share, by call and arguments. */
const sharedResults = new WeakMap<Surface, Map<string, Result>>();

/** Runs the calls of one evaluation, and is the context that their functions see. */
export class Invoker implements FunctionContext {
  /** Settles when the call that last threw `PENDING` has its result. */
  waiting: Promise<void> | undefined;
  /** Outside bindings, what has been called, so that starting over after a wait does not repeat it. */
  #results: Map<Call, Result> | undefined;

  constructor(readonly evaluation: Evaluation) {}

  get locale(): string | undefined {
    return this.evaluation.host?.locale;
  }

  get limits(): Limits {
    return this.evaluation.surface.state.settings.limits;
  }

  get #isGesture(): boolean {
    const { caller, host } = this.evaluation;
    return caller === 'action' && !!host?.activated;
  }

  get #shared(): Map<string, Result> {
    const { surface } = this.evaluation;
    if (!sharedResults.has(surface)) sharedResults.set(surface, new Map());
    return sharedResults.get(surface)!;
  }

  warn(message: string): void {
    this.evaluation.report(message, 'warning');
  }

  openUrl(text: string): void {
    if (!this.#isGesture) throw this.#forbid('openUrl', "needs a person's gesture");
    const { evaluation } = this;
    const url = evaluation.url(text, 'open');
    if (url && !evaluation.surface.agent.channel?.openUrl(url)) evaluation.host!.openUrl(url);
  }

  invoke(call: Call, evaluateArgs: () => JsonObject): unknown {
    this.#permit(call);
    const { definition } = call;
    const known = this.#results?.get(call);
    if (known) return this.#unwrap(known);
    const args = evaluateArgs();
    const isShared = !this.evaluation.values;
    const key = () => JSON.stringify([call.catalogId, call.name, args]);
    const shared = isShared && (!definition?.run || asynchronous.has(definition)) && this.#shared.get(key());
    if (shared) return this.#unwrap(shared);

    const value = this.#start(call, args);
    if (isShared && !(value instanceof Promise)) return value;
    const result = value instanceof Promise ? this.#follow(value, !!definition?.run) : { state: { value } };
    if (isShared) this.#share(key(), result);
    else (this.#results ??= new Map()).set(call, result);
    if (result.promise && definition) asynchronous.add(definition);
    return this.#unwrap(result);
  }

  #permit({ name, definition }: Call): void {
    const { allowedCallers = 'rendererOnly', requiresUserActivation, run } = definition ?? {};
    if (this.evaluation.caller === 'agent') {
      const isOpen = allowedCallers !== 'rendererOnly' && !requiresUserActivation && run;
      if (!isOpen) throw this.#forbid(name, 'is not for the agent to call');
    } else if (allowedCallers === 'agentOnly' && run) throw this.#forbid(name, 'is only for the agent to call');
    if (requiresUserActivation && !this.#isGesture) {
      throw this.#forbid(name, "runs only as the action of a person's gesture");
    }
  }

  #forbid(name: string, why: string): Fault {
    return new Fault(
      this.evaluation.caller === 'agent' ? 'INVALID_FUNCTION_CALL' : 'EXPRESSION_ERROR',
      `The function ${quote(name)} ${why}.`,
    );
  }

  #start({ name, catalogId, definition }: Call, args: JsonObject): unknown {
    const { surface } = this.evaluation;
    if (definition?.run) return definition.run(args, this);
    if (!surface.dialect.syntax.agentFunctions) {
      throw this.#forbid(name, 'runs on the agent, which this version cannot call');
    }
    // A half-received message must not reach the agent.
    if (surface.preview.has(this.evaluation.componentId)) throw PENDING;
    catalogId ??= surface.settings.catalogId;
    this.evaluation.noteSecretsSent();
    const ask = () => surface.state.calls.callAgent(surface, name, catalogId, adopt(args, this.limits) as JsonObject);
    // A listener may answer at once, which it cannot do in the middle of a computation.
    return isTracking() ? Promise.resolve().then(ask) : ask();
  }

  /** A function of our own that never settles must not hang its caller. A call to the agent times out by itself. */
  #follow(promise: Promise<unknown>, isOwn: boolean): Result {
    const result: Result = {};
    const settle = (state: Result['state']) => {
      result.state = state;
      result.ready?.set(true);
    };
    result.promise = (isOwn ? withTimeout(promise, this.limits.timeout) : promise).then(
      (value) => settle({ value }),
      (error: unknown) => settle({ error }),
    );
    return result;
  }

  /** Bindings share a result for as long as one of them watches it. */
  #share(key: string, result: Result): void {
    const results = this.#shared;
    if (!isTracking()) return;
    results.set(key, result);
    const forget = () => queueMicrotask(() => Signal.subtle.hasSinks(result.ready!) || results.delete(key));
    result.ready = new Signal.State(false, { [Signal.subtle.unwatched]: forget });
  }

  #unwrap({ state, promise, ready }: Result): unknown {
    ready?.get();
    this.waiting = promise;
    if (!state) throw PENDING;
    if ('error' in state) throw state.error;
    return state.value;
  }
}
