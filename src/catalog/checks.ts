import { isObject, type JsonObject } from '../json.js';
import { toBoolean, toText } from './coerce.js';
import type { Compiler } from './compiler.js';
import { requireDynamic } from './dynamic.js';
import { type Environment, isDynamic, PENDING, resolve } from './environment.js';

/** A check that does not pass. Only the severity `error` makes the component invalid. */
export interface Failure {
  readonly message: string;
  readonly severity: 'error' | 'warning' | 'info';
}

export interface Check {
  readonly condition: unknown;
  readonly message: string | undefined;
}

export function compileChecks(raw: unknown, compiler: Compiler): Check[] {
  if (!Array.isArray(raw)) throw compiler.fault('must be an array of {"condition", "message"}.');
  return raw.flatMap((rule, i) => compiler.at(i, () => compileCheck(rule, compiler)));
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
export function runChecks(checks: readonly Check[], environment: Environment): Failure[] {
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

export const isInvalid = (failures: readonly Failure[]): boolean => failures.some((f) => f.severity === 'error');
