import type { Call, Environment, FunctionContext, UrlUse } from '../../catalog/expression.js';
import { PENDING, resolve } from '../../catalog/expression.js';
import { type Diagnostic, type Fault, toFault } from '../../shared/fault.js';
import { at, type JsonObject } from '../../shared/json.js';
import type { Limits } from '../../shared/limits.js';
import type { Path } from '../../shared/pointer.js';
import type { Settings } from '../../surface/settings.js';
import { toText } from '../../values/coerce.js';

/** The value at `path`, where `item` is what relative paths start from. */
export function valueAt({ keys, absolute, itemFirst }: Path, data: unknown, item: unknown): unknown {
  const inItem = !absolute || itemFirst ? at(item, ...keys) : undefined;
  return inItem === undefined && absolute ? at(data, ...keys) : inItem;
}

/**
 * Evaluates compiled values to learn what they read and what goes wrong, and changes nothing. It calls only the basic
 * functions: any other might ask a server or the agent, so it counts as one that has not answered yet.
 */
export class Probe implements Environment, FunctionContext {
  readonly paths = new Set<Path>();
  readonly faults: { fault: Fault; severity: Diagnostic['severity']; path?: Path }[] = [];
  readonly locale = undefined;
  /** What relative paths start from. */
  item: unknown;
  #lastPath: Path | undefined;

  constructor(
    readonly data: unknown,
    readonly settings: Settings,
  ) {}

  get limits(): Limits {
    return this.settings.limits;
  }

  read(path: Path): unknown {
    this.paths.add(path);
    this.#lastPath = path;
    return valueAt(path, this.data, this.item);
  }

  share(path: Path): unknown {
    return this.read(path);
  }

  writer(): () => void {
    return () => {};
  }

  interpolate(parts: readonly unknown[]): string {
    return parts.map((part) => toText(resolve(part, this))).join('');
  }

  index(): number {
    return 0;
  }

  invoke({ definition }: Call, evaluateArgs: () => JsonObject): unknown {
    const args = evaluateArgs();
    if (!definition?.basic || !definition.run) throw PENDING;
    return definition.run(args, this);
  }

  url(text: string, kind: UrlUse): string {
    return this.settings.url(text, kind);
  }

  openUrl(): void {}

  warn(message: string): void {
    this.report(message, 'warning');
  }

  report(error: unknown, severity: Diagnostic['severity'] = 'error'): void {
    this.faults.push({ fault: toFault(error, 'EXPRESSION_ERROR'), severity, path: this.#lastPath });
  }
}
