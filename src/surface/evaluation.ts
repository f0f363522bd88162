import { type Call, type Environment, PENDING, resolve, type UrlUse } from '../catalog/expression.js';
import { Rows, type Scope } from '../model/scope.js';
import { Fault, quote, toFault } from '../shared/fault.js';
import { adopt, clone, isContainer, type JsonObject } from '../shared/json.js';
import { overLimit } from '../shared/limits.js';
import { type Path, pathText, toPointer } from '../shared/pointer.js';
import { isBlank, toText } from '../values/coerce.js';
import { Invoker } from './invoker.js';
import type { Host } from './parties.js';
import type { Surface } from './surface.js';

/** On whose behalf an expression runs, which decides what it may call and whether it sees secrets. */
export type Caller = 'binding' | 'check' | 'action' | 'agent';

export type Range = readonly [start: number, end: number];

export function notAList(path: Path, value: unknown): Fault {
  const kind = isContainer(value) ? 'an object' : `a ${typeof value}`;
  return new Fault('NOT_A_LIST', `${quote(pathText(path))} holds ${kind}, not a list, so there are no rows.`);
}

/** Evaluates compiled values in one scope. */
export class Evaluation implements Environment {
  /** For an action or an agent's call, what has been read, so that starting over after a wait reads the same. */
  readonly values: Map<Path, unknown> | undefined;
  /** For each text that a format string gave, the parts that the person typed. */
  typedRanges: Map<string, Range[]> | undefined;
  #typedReads = 0;
  #seesSecrets: boolean;
  /** The paths at which it has read a secret. */
  #secretPaths: Set<Path> | undefined;
  /** The paths that it has set out to write to. */
  readonly #targets: Path[] = [];
  #invoker: Invoker | undefined;

  constructor(
    readonly surface: Surface,
    readonly scope: Scope,
    readonly caller: Caller,
    readonly componentId = '',
    readonly host: Host | undefined = surface.agent.host,
  ) {
    if (caller === 'action' || caller === 'agent') this.values = new Map();
    this.#seesSecrets = caller === 'action' || caller === 'check';
  }

  /** Whatever it computes from here on may depend on a secret. */
  get hasReadSecret(): boolean {
    return !!this.#secretPaths;
  }

  read(path: Path): unknown {
    const value = this.share(path);
    return this.values ? value : clone(value);
  }

  share(path: Path): unknown {
    const { secrets, typed } = this.scope.modelOf(path);
    let value = this.#readPlain(path);
    if (secrets.any) {
      const keys = this.scope.absolute(path);
      if (!this.#seesSecrets) value = secrets.hide(keys, value);
      else if (secrets.covers(keys) || secrets.under(keys).length) this.#noteSecretRead(path);
    }
    if (typed.has(value)) this.#typedReads++;
    return value;
  }

  /**
   * What is computed from a secret is one too. Not even whether a write happens may show what the secret is, so no write
   * may begin after one was read, and a place becomes secret as soon as its value reads one, even if that then fails.
   */
  writer(path: Path): (value: unknown) => void {
    const { scope, surface } = this;
    if (this.caller !== 'action' || (this.hasReadSecret && !this.#targets.includes(path))) {
      throw new Fault('EXPRESSION_ERROR', 'Only an action may write to the data.');
    }
    this.#targets.push(path);
    return (value) => {
      const copy = adopt(value, surface.state.settings.limits, scope.absolute(path).length);
      if (this.hasReadSecret) this.#writeSecret(path, copy);
      else scope.modelOf(path).replace(path.keys, copy, scope.origin(path));
    };
  }

  #writeSecret(path: Path, value: unknown): void {
    this.scope.modelOf(path).edit(path.keys, value, this.scope.origin(path), true);
  }

  #noteSecretRead(path: Path): void {
    if (!this.hasReadSecret)
      for (const target of this.#targets) this.#writeSecret(target, this.scope.peek(target) ?? null);
    (this.#secretPaths ??= new Set()).add(path);
  }

  /** Runs `evaluate` as if no secret had been typed. */
  withoutSecrets<T>(evaluate: () => T): T {
    const seesSecrets = this.#seesSecrets;
    this.#seesSecrets = false;
    try {
      return evaluate();
    } finally {
      this.#seesSecrets = seesSecrets;
    }
  }

  /** What it has read is on its way to the agent. */
  noteSecretsSent(): void {
    for (const path of this.#secretPaths ?? []) this.scope.modelOf(path).noteSecretsSent(this.scope.absolute(path));
  }

  interpolate(parts: readonly unknown[]): string {
    const { limits } = this.surface.state.settings;
    const ranges: Range[] = [];
    let result = '';
    for (const part of parts) {
      const typedReads = this.#typedReads;
      const text = toText(resolve(part, this));
      if (this.#typedReads > typedReads) {
        const inner = this.typedRanges?.get(text) ?? [[0, text.length]];
        for (const [start, end] of inner) ranges.push([result.length + start, result.length + end]);
      }
      result += text;
      if (result.length > limits.messageSize) throw overLimit(limits, 'messageSize', 'The formatted text is too long');
    }
    if (ranges.length) (this.typedRanges ??= new Map()).set(result, ranges);
    return result;
  }

  /** The fault for an error of this evaluation. Its message may quote a value, so none is given after a secret was read. */
  faultOf(error: unknown, code: string): Fault {
    const fault = toFault(error, code);
    if (!this.hasReadSecret) return fault;
    return new Fault(fault.code, 'An expression on an obscured value failed. No URL or message may hold that value.');
  }

  #readPlain(path: Path): unknown {
    const { scope, values } = this;
    if (values?.has(path)) return values.get(path);
    const live = scope.modelOf(path).read(path.keys, scope.origin(path));
    const value = values ? clone(live) : live;
    values?.set(path, value);
    if (value === undefined && path.absolute && scope.parent && scope.model.peek(path.keys, scope.cell) !== undefined) {
      const pointer = toPointer(path.keys);
      const message = `${quote(pointer)} is absolute and has no value. For the template item, write ${quote(pointer.slice(1))}.`;
      this.report(new Fault('ABSOLUTE_PATH', message), 'warning');
    }
    return value;
  }

  /** The items of a template. A value that is there and is no list would leave it empty for good, so that is told. */
  rows(path: Path, overMaps?: boolean): Rows {
    const rows = new Rows(this.scope, path, overMaps);
    const value = rows.count ? undefined : this.read(path);
    const isEmpty = isContainer(value) && (Array.isArray(value) || !Object.keys(value).length);
    if (!isBlank(value) && !isEmpty) this.report(notAList(path, value), 'warning');
    return rows;
  }

  index(): number {
    if (!this.scope.parent) throw new Fault('EXPRESSION_ERROR', '@index works only inside a template.');
    return this.scope.index();
  }

  url(text: string, kind: UrlUse): string {
    if (this.hasReadSecret) throw new Fault('UNSAFE_URL', 'The URL depends on an obscured value.');
    return this.surface.state.settings.url(text, kind);
  }

  report(error: unknown, severity?: 'error' | 'warning'): void {
    const { surface, componentId } = this;
    if (surface.preview.has(componentId)) return;
    const { code, message } = this.faultOf(error, 'EXPRESSION_ERROR');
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
