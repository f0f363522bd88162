import type { Environment } from './environment.js';

/** A check that does not pass. Only the severity `error` makes the component invalid. */
export interface Failure {
  readonly message: string;
  readonly severity: 'error' | 'warning' | 'info';
}

/** A component's compiled checks. */
export type Checks = (environment: Environment) => Failure[];

export const isInvalid = (failures: readonly Failure[]): boolean => failures.some((f) => f.severity === 'error');
