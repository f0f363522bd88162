import type { EventSourceMessage } from 'eventsource-parser';
import { Fault, isFault, messageOf, quote } from '../shared/fault.js';
import { tryJson } from '../shared/json.js';
import { overLimit } from '../shared/limits.js';
import { readPieces } from '../stream/bytes.js';
import { readServerEvents } from '../stream/server-events.js';
import type { Link } from './transport.js';

/** A fault of the wire, as opposed to one in what the agent said. */
export interface WireFault extends Fault {
  /** The connection broke or the server was unavailable, so trying again may help. */
  transient?: boolean;
}

export const failure = (message: string, transient?: boolean): WireFault =>
  Object.assign(new Fault('TRANSPORT_ERROR', message), { transient });

export const isTransient = (error: unknown): boolean => (error as WireFault | undefined)?.transient === true;

/** A URL for a diagnostic. The query is left out because it often holds a token. */
export const place = (url: string): string => url.replace(/[?#].*/, '');

export const post = (body: unknown, headers: Record<string, string>): RequestInit => ({
  method: 'POST',
  headers: { 'Content-Type': 'application/json', ...headers },
  body: JSON.stringify(body),
});

/** Frees the connection behind a response that will not be read. */
export const discard = (response: Response): void => void response.body?.cancel().catch(() => {});

export function httpFailure(url: string, response: Response, detail = ''): WireFault {
  const { status } = response;
  discard(response);
  return failure(`${place(url)} answered HTTP ${status}${detail}.`, status >= 500 || status === 408 || status === 429);
}

/** Fetches, whatever the status. A browser does not say why a request failed, so the error lists the usual causes. */
export async function reach(link: Pick<Link, 'fetch'>, url: string, init?: RequestInit): Promise<Response> {
  try {
    return await link.fetch(url, init);
  } catch (error) {
    throw failure(`Could not reach ${place(url)} (${messageOf(error)}). Is it running, and does CORS allow it?`, true);
  }
}

export async function request(link: Link, url: string, init?: RequestInit): Promise<Response> {
  const response = await reach(link, url, init);
  if (!response.ok) throw httpFailure(url, response);
  return response;
}

export const cut = (url: string, error: unknown): WireFault =>
  failure(`The stream from ${place(url)} was cut (${messageOf(error)}).`, true);

/** Reports a body that breaks off as a cut of the stream from `url`. */
async function* orCut<T>(url: string, pieces: AsyncGenerator<T>): AsyncGenerator<T> {
  try {
    yield* pieces;
  } catch (error) {
    throw isFault(error) ? error : cut(url, error);
  }
}

export function parseJson(url: string, text: string): unknown {
  const value = tryJson(text);
  if (value === undefined) throw failure(`${place(url)} sent ${quote(text)}, which is not JSON.`);
  return value;
}

export async function readJson({ limits }: Link, url: string, response: Response): Promise<unknown> {
  let text = '';
  for await (const piece of orCut(url, readPieces<string>(response.body ?? response))) {
    text += piece;
    if (text.length > limits.messageSize) {
      throw overLimit(limits, 'messageSize', `A message from ${place(url)} is too large`);
    }
  }
  return parseJson(url, text);
}

/** The server-sent events of a response from `url`. `onRetry` hears the server's `retry:` field. */
export const readEvents = (
  link: Link,
  url: string,
  response: Response,
  onRetry?: (milliseconds: number) => void,
): AsyncGenerator<EventSourceMessage> => orCut(url, readServerEvents(response, link, onRetry));

/** The UTF-8 bytes of `text`, one to a character, as headers and `btoa` take them. */
export const toBytes = (text: string): string =>
  Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('');

/** The header that asks for the events after `id`. */
export const resumeFrom = (id: string): Record<string, string> => (id ? { 'Last-Event-ID': toBytes(id) } : {});
