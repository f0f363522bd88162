import { failure, type WireFault } from '../shared/failure.js';
import { isFault, messageOf, quote } from '../shared/fault.js';
import { tryJson } from '../shared/json.js';
import { defaultLimits, overLimit } from '../shared/limits.js';
import { type Reading, readPieces } from '../stream/bytes.js';
import { httpFailure } from '../stream/errors.js';
import { hasType, readServerEvents, type ServerEvent } from '../stream/server-events.js';
import type { Link } from './transport.js';

/** The connection broke or the server was unavailable, so trying again may help. */
export function isTransient(error: unknown): boolean {
  const { reason, status = 0 } = (error ?? {}) as WireFault;
  if (reason === 'http') return status >= 500 || status === 408 || status === 429;
  return reason === 'unreachable' || reason === 'cut';
}

/** A URL for a diagnostic. The query is left out because it often holds a token. */
export const place = (url: string): string => url.replace(/[?#].*/, '');

export const post = (body: unknown, headers: Record<string, string>): RequestInit => ({
  method: 'POST',
  headers: { 'Content-Type': 'application/json', ...headers },
  body: JSON.stringify(body),
});

/** For a last word to the agent, which is sent although the turn, the connection or even the page has ended. */
export const parting = ({ limits }: Link): RequestInit => ({
  signal: AbortSignal.timeout(Math.min(limits.timeout, defaultLimits.timeout)),
  keepalive: true,
});

/** Frees the connection behind a response that will not be read. */
export const discard = (response: Response): void => void response.body?.cancel().catch(() => {});

/** Fetches, whatever the status. A browser does not say why a request failed, so the error lists the usual causes. */
export async function reach(link: Pick<Link, 'fetch'>, url: string, init?: RequestInit): Promise<Response> {
  try {
    return await link.fetch(url, init);
  } catch (error) {
    const hint = 'Is it running, and does CORS allow it?';
    throw failure(`Could not reach ${place(url)} (${messageOf(error)}). ${hint}`, 'unreachable');
  }
}

export async function request(link: Link, url: string, init?: RequestInit): Promise<Response> {
  const response = await reach(link, url, init);
  if (!response.ok) throw await httpFailure(place(url), response);
  return response;
}

export const cut = (url: string, error: unknown): WireFault =>
  failure(`The stream from ${place(url)} was cut (${messageOf(error)}).`, 'cut');

/** A fault says what went wrong. Anything else that reading a body throws means that it broke off. */
export const orCut = (url: string, error: unknown): WireFault => (isFault(error) ? error : cut(url, error));

export const isEmpty = ({ body, status, headers }: Response): boolean =>
  !body || status === 204 || headers.get('content-length') === '0';

/** Has `read` read a body of messages or of a model's answer, unless it is a web page. */
export async function readBody(url: string, response: Response, read: () => Promise<void>): Promise<void> {
  if (isEmpty(response)) return;
  if (hasType(response, 'text/html')) {
    discard(response);
    throw failure(`${place(url)} answered with an HTML page, not A2UI. Check the URL, the login and the Content-Type.`);
  }
  await read().catch((error: unknown) => {
    throw orCut(url, error);
  });
}

export function parseJson(url: string, text: string): unknown {
  const value = tryJson(text);
  if (value === undefined) throw failure(`${place(url)} sent ${quote(text)}, which is not JSON.`);
  return value;
}

export async function readJson(reading: Reading, url: string, response: Response): Promise<unknown> {
  const { limits } = reading;
  let text = '';
  try {
    for await (const piece of readPieces<string>(response, reading)) {
      text += piece;
      if (text.length > limits.messageSize) {
        throw overLimit(limits, 'messageSize', `A message from ${place(url)} is too large`);
      }
    }
  } catch (error) {
    throw orCut(url, error);
  }
  return parseJson(url, text);
}

/** The server-sent events of a response from `url`. */
export async function* readEvents(reading: Reading, url: string, response: Response): AsyncGenerator<ServerEvent> {
  try {
    yield* readServerEvents(response, reading);
  } catch (error) {
    throw orCut(url, error);
  }
}

/** The UTF-8 bytes of `text`, one to a character, as headers and `btoa` take them. */
export const toBytes = (text: string): string =>
  Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('');

/** The header that asks for the events after `id`. */
export const resumeFrom = (id: string): Record<string, string> => (id ? { 'Last-Event-ID': toBytes(id) } : {});
