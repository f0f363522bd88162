import { Fault } from './fault.js';

/**
 * Why a turn failed, for a page that wants to say so in its own words.
 *
 * - `unreachable`: no connection came about.
 * - `http`: the server answered with an HTTP error.
 * - `cut`: the answer broke off.
 * - `silence`: nothing came for as long as the limit `silence`.
 * - `agent`: the agent or the model reported an error of its own.
 * - `refusal`: the model declined to answer.
 * - `length`: the answer ran into the model's limit on tokens.
 * - `tool-call`: the model answered only with a call to a tool, which nobody ran.
 * - `other`: anything else, such as a wrong setting.
 */
export type FailureReason =
  'unreachable' | 'http' | 'cut' | 'silence' | 'agent' | 'refusal' | 'length' | 'tool-call' | 'other';

/** A fault of the wire or of the agent itself, as opposed to one in a message. */
export interface WireFault extends Fault {
  reason?: FailureReason;
  /** The HTTP status. */
  status?: number;
}

export const failure = (message: string, reason?: FailureReason, status?: number): WireFault =>
  Object.assign(new Fault('TRANSPORT_ERROR', message), { reason, status });

/** Another's words as the end of a sentence of ours. They may be of any length, so they are cut. */
export const saying = (words: string): string => (words ? `: ${JSON.stringify(words.slice(0, 500))}.` : '.');
