import { Fault, messageOf } from '../fault.js';
import type { Link } from './transport.js';

/** A fault of the wire, as opposed to one in what the agent said. */
export interface Failure extends Fault {
  /** The connection broke or the server was unavailable, so trying again may help. */
  transient?: boolean;
}

export const failure = (message: string, transient?: boolean): Failure =>
  Object.assign(new Fault('TRANSPORT_ERROR', message), { transient });

export const isTransient = (error: unknown): boolean => (error as Failure | undefined)?.transient === true;

/** A URL for a diagnostic. The query is left out because it often holds a token. */
export const place = (url: string): string => url.replace(/[?#].*/, '');

export const hasType = (response: Response, type: string): boolean =>
  !!response.headers.get('content-type')?.toLowerCase().includes(type);

export const isEventStream = (response: Response): boolean => hasType(response, 'text/event-stream');

export const post = (body: unknown, headers: Record<string, string>): RequestInit => ({
  method: 'POST',
  headers: { 'Content-Type': 'application/json', ...headers },
  body: JSON.stringify(body),
});

/** Frees the connection behind a response that will not be read. */
export const discard = (response: Response): void => void response.body?.cancel().catch(() => {});

export function httpFailure(url: string, response: Response, detail = ''): Failure {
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

export const cut = (url: string, error: unknown): Failure =>
  failure(`The stream from ${place(url)} was cut (${messageOf(error)}).`, true);
