import type { EventSourceMessage } from 'eventsource-parser';
import { isObject } from '../json.js';
import { quote } from '../fault.js';
import { Backoff, STEADY } from './backoff.js';
import { readEvents, resumeFrom, tryJson } from './body.js';
import { Replay } from './replay.js';
import { discard, failure, isEventStream, place, request } from './request.js';
import type { Delivery, Link } from './transport.js';

/** The end marker that model APIs made common. */
const DONE = '[DONE]';

/** Any event may carry A2UI, whatever its name, apart from those that servers use for their own business. */
function carriesContent(link: Pick<Link, 'report'>, { event = '', data }: EventSourceMessage): boolean {
  if (!/^(ping|heartbeat|keep-?alive|open|connected|done|end|close|error)$/.test(event)) return data.trim() !== '';
  const value = tryJson(data);
  if (event === 'error') link.report(`The agent reported an error: ${quote(value ?? data)}.`);
  return (
    event !== 'error' && (Array.isArray(value) || (isObject(value) && ('version' in value || 'messages' in value)))
  );
}

/** Reads the answer to a POST, which is never repeated because the agent may have acted on it. */
export async function read(
  link: Pick<Link, 'limits' | 'signal' | 'receive' | 'report'>,
  url: string,
  response: Response,
  delivery?: Delivery,
): Promise<void> {
  for await (const event of readEvents(link, url, response)) {
    if (event.data === DONE) return;
    if (carriesContent(link, event)) link.receive(event.data, delivery);
  }
}

/**
 * Reads the stream at `link.url` from its first response on, reconnecting when it is cut.
 *
 * `EventSource` also reconnects after a clean end, which would run a one-shot agent again and again. Here a clean end
 * is final unless the server showed, with `id:` or `retry:`, that it expects the client back.
 */
export async function follow(link: Link, first: Response, headers: Record<string, string>): Promise<void> {
  const { url } = link;
  const replay = new Replay(link);
  const backoff = new Backoff(link);
  let lastId = '';
  let asksForRetry = false;

  const onRetry = (milliseconds: number): void => {
    asksForRetry = true;
    backoff.base = milliseconds;
  };

  async function reconnect(): Promise<Response | undefined> {
    const response = await request(link, url, {
      headers: { ...headers, ...resumeFrom(lastId) },
    });
    if (response.status === 204) return undefined;
    if (!isEventStream(response)) {
      discard(response);
      throw failure(`${place(url)} no longer answers with an event stream.`);
    }
    replay.reconnected();
    link.status('open');
    return response;
  }

  /** Reads one connection to its end, and says whether the server expects another. */
  async function listen(response: Response): Promise<boolean> {
    const { fresh, dropped } = replay;
    const opened = performance.now();
    const wasOfUse = (): boolean => replay.fresh > fresh || performance.now() - opened > STEADY;
    try {
      for await (const event of readEvents(link, url, response, onRetry)) {
        if (event.data === DONE) return false;
        lastId = event.id ?? lastId;
        if (carriesContent(link, event)) replay.receive(event.data, event.id);
      }
    } finally {
      if (wasOfUse()) backoff.reset();
    }
    // A server that only told the same story again, to its end, has nothing more to say.
    if (replay.fresh === fresh && replay.dropped > dropped && !wasOfUse()) return false;
    return asksForRetry || (lastId !== '' && wasOfUse());
  }

  for (let response: Response | undefined = first; ; response = undefined) {
    let reason: unknown;
    try {
      response ??= await reconnect();
      if (!response || !(await listen(response))) return;
    } catch (error) {
      reason = error;
    }
    await backoff.wait(reason);
  }
}
