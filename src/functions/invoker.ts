import type { Signal } from '@lit-labs/signals';
import { type Call, type FunctionContext, PENDING } from '../catalog/environment.js';
import { Fault, quote } from '../fault.js';
import { adopt, type JsonObject } from '../json.js';
import type { Limits } from '../limits.js';
import type { Evaluation } from '../state/evaluation.js';
import type { Surface } from '../state/surface.js';
import { basics } from './basic/run.js';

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

  /** `signals` are those of the evaluation's own copy of the script. */
  constructor(
    readonly evaluation: Evaluation,
    readonly signals: typeof Signal,
  ) {}

  get locale(): string | undefined {
    return this.evaluation.audience?.locale;
  }

  get limits(): Limits {
    return this.evaluation.surface.context.settings.limits;
  }

  get #isGesture(): boolean {
    const { caller, audience } = this.evaluation;
    return caller === 'action' && !!audience?.activated;
  }

  get #tracking(): boolean {
    return !!this.signals.subtle.currentComputed();
  }

  get #shared(): Map<string, Result> {
    const { surface } = this.evaluation;
    if (!sharedResults.has(surface)) sharedResults.set(surface, new Map());
    return sharedResults.get(surface)!;
  }

  runBasic(name: string, args: JsonObject): unknown {
    return basics[name as keyof typeof basics](args as never, this);
  }

  openUrl(text: string): void {
    if (!this.#isGesture) throw this.#forbid('openUrl', "needs a person's gesture");
    const { evaluation } = this;
    const url = evaluation.url(text, 'open');
    if (url && !evaluation.surface.peer.outbox?.openUrl(url)) evaluation.audience!.openUrl(url);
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
    const result = value instanceof Promise ? this.#follow(value) : { state: { value } };
    if (isShared) this.#share(key(), result);
    else (this.#results ??= new Map()).set(call, result);
    if (result.promise && definition) asynchronous.add(definition);
    return this.#unwrap(result);
  }

  #permit({ name, definition }: Call): void {
    const { allowedCallers = 'rendererOnly', requiresUserActivation, run } = definition ?? {};
    if (this.evaluation.caller === 'agent') {
      if (allowedCallers === 'rendererOnly' || requiresUserActivation || !run)
        throw this.#forbid(name, 'is not for the agent to call');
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
    if (!surface.dialect.syntax.agentFunctions)
      throw this.#forbid(name, 'runs on the agent, which this version cannot call');
    // A half-received message must not reach the agent.
    if (surface.preview.has(this.evaluation.componentId)) throw PENDING;
    catalogId ??= surface.settings.catalogId;
    const ask = () =>
      surface.context.questions.callAgent(surface, name, catalogId, adopt(args, this.limits) as JsonObject);
    // A listener may answer at once, which it cannot do in the middle of a computation.
    return this.#tracking ? Promise.resolve().then(ask) : ask();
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
    const results = this.#shared;
    if (!this.#tracking) return;
    results.set(key, result);
    const forget = () => queueMicrotask(() => this.signals.subtle.hasSinks(result.ready!) || results.delete(key));
    result.ready = new this.signals.State(false, { [this.signals.subtle.unwatched]: forget });
  }

  #unwrap({ state, promise, ready }: Result): unknown {
    ready?.get();
    this.waiting = promise;
    if (!state) throw PENDING;
    if ('error' in state) throw state.error;
    return state.value;
  }
}
