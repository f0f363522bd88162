/** The `detail` of an `a2ui-error` event. */
export interface Diagnostic {
  /** `error`: something was refused. `warning`: it was repaired, or is harmless. */
  severity: 'error' | 'warning';
  code: string;
  message: string;
  surfaceId?: string;
  /** A JSON Pointer into the message's payload, such as `/components/2/text`. */
  path?: string;
  /** For input that is text, where the fault is in the whole of it. Both count from 1. */
  line?: number;
  column?: number;
  /** In an explanation, the component that it is about. */
  componentId?: string;
}

/** The reason for a refusal, in words that a model can act on. */
export class Fault extends Error {
  override readonly name = 'A2uiFault';

  constructor(
    readonly code: string,
    message: string,
    public path?: string,
  ) {
    super(message);
  }
}

export const invalid = (message: string, path?: string): Fault => new Fault('VALIDATION_FAILED', message, path);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Goes by name, because a page that loads the script under two URLs has two `Fault` classes. */
export const isFault = (error: unknown): error is Fault => (error as Fault | undefined)?.name === 'A2uiFault';

export const toFault = (error: unknown, code = 'INTERNAL_ERROR'): Fault =>
  isFault(error) ? error : new Fault(code, messageOf(error));

/** For an exception that is nobody's to handle, such as one from a listener of the page. */
export const logException = (error: unknown): void => console.error('[a2ui-host]', error);

/** Shows an agent's value inside a diagnostic, cut so that a huge value cannot make a huge error. */
export function quote(value: unknown): string {
  const text = JSON.stringify(typeof value === 'string' ? value.slice(0, 121) : value) ?? 'nothing';
  return text.length > 120 ? `${text.slice(0, 120)}…` : text;
}
