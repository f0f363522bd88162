import { ERROR_BODY_WAIT } from '../shared/budgets.js';
import { failure, saying, type WireFault } from '../shared/failure.js';
import { at, own, textOf, tryJson } from '../shared/json.js';
import { readPieces } from './bytes.js';

const LONGEST_BODY = 16_384;

/** The words of an error, from where model APIs, JSON-RPC and web frameworks put them. */
export const errorTextOf = (value: unknown): string =>
  [value, at(value, 'error', 'message'), ...['error', 'errorText', 'message', 'detail'].map((key) => own(value, key))]
    .map(textOf)
    .find(Boolean) ?? '';

/** Whether an object in a stream is the server's report of an error. */
export const isError = (value: unknown): boolean =>
  !own(value, 'version') && (own(value, 'type') === 'error' || !!own(value, 'error'));

export function agentFailure(value: unknown): WireFault {
  const code = at(value, 'error', 'code');
  const status = typeof code === 'number' && code >= 400 && code < 600 ? code : undefined;
  return failure(`The agent reported an error${saying(errorTextOf(value) || JSON.stringify(value))}`, 'agent', status);
}

/** The failure for a response that is not OK, with its JSON `body` if it has one. `who` names the server. */
export async function httpFailure(who: string, response: Response): Promise<WireFault & { body: unknown }> {
  let text = '';
  try {
    for await (const piece of readPieces<string>(response, { signal: AbortSignal.timeout(ERROR_BODY_WAIT) })) {
      text += piece;
      if (text.length > LONGEST_BODY) break;
    }
  } catch {
    // The status is enough.
  }
  // Google's APIs put the error into an array.
  const [body] = [tryJson(text)].flat();
  const { status } = response;
  return Object.assign(failure(`${who} answered HTTP ${status}${saying(errorTextOf(body))}`, 'http', status), { body });
}
