import { isObject, type JsonObject } from '../shared/json.js';
import { toBoolean, toText } from '../values/coerce.js';
import type { Compiler } from './compiler.js';
import { type Environment, isDynamic, PENDING, requireDynamic, resolve } from './expression.js';

/** A check that does not pass. Only the severity `error` makes the component invalid. */
export interface Failure {
  readonly message: string;
  readonly severity: 'error' | 'warning' | 'info';
}

/** A component's compiled checks. */
export type Checks = (environment: Environment) => Failure[];

export const isInvalid = (failures: readonly Failure[]): boolean => failures.some((f) => f.severity === 'error');

interface Check {
  readonly condition: unknown;
  readonly message: string | undefined;
}

export function compileChecks(raw: unknown, compiler: Compiler): Checks {
  if (!Array.isArray(raw)) throw compiler.fault('must be an array of {"condition", "message"}.');
  const checks = raw.flatMap((rule, i) => compiler.at(i, () => compileCheck(rule, compiler)));
  return (environment) => runChecks(checks, environment);
}

function compileCheck(rule: unknown, compiler: Compiler): Check[] {
  if (isObject(rule) && !('condition' in rule)) {
    const { message, ...condition } = rule;
    const usable = compiler.syntax.marker(rule, 'call') ?? compiler.syntax.marker(rule, 'path');
    const fault = compiler.fault('is missing. Write {"condition": <call or binding>, "message": …}.', 'condition');
    compiler.repair(fault, usable ? 'The check itself is read as the condition.' : 'The check is ignored.');
    if (!usable) return [];
    rule = { condition, message: message ?? '' };
  }
  compiler.syntax.shapes.check(rule, compiler);
  const { condition, message } = rule as JsonObject & { message?: string };
  if (typeof condition === 'boolean') return [{ condition, message }];
  const read = () => requireDynamic(condition as JsonObject, compiler, 'boolean');
  return [{ condition: compiler.at('condition', read), message }];
}

/** A check that throws fails; one that is still waiting passes. */
function runChecks(checks: readonly Check[], environment: Environment): Failure[] {
  const failures: Failure[] = [];
  for (const { condition, message } of checks) {
    let value: unknown;
    try {
      value = resolve(condition, environment);
    } catch (error) {
      if (error === PENDING) continue;
      environment.report(error);
    }
    if (toBoolean(value)) continue;
    const result = isObject(value) ? value : {};
    const isBound = isDynamic(condition) && condition.path;
    failures.push({
      message: toText(isBound ? (result.message ?? message) : (message ?? result.message)),
      severity: result.severity === 'warning' || result.severity === 'info' ? result.severity : 'error',
    });
  }
  return failures;
}
