import type { Diagnostic } from '../../shared/fault.js';

/** One reason why the screen is not what the messages meant. */
export interface Finding extends Diagnostic {
  /** The id or path in the component that is at fault, by which its place in a text is found. */
  mention?: string;
}

export const warning = (code: string, message: string, about: Partial<Finding> = {}): Finding => ({
  severity: 'warning',
  code,
  message,
  ...about,
});

/** A search for the nearest match looks at every candidate, so only this many findings of a kind get one. */
export const MOST_HINTS = 100;
