import { failure } from '../shared/failure.js';
import { Reader } from '../stream/reader.js';
import { isEventStream, type ServerEvent } from '../stream/server-events.js';
import { Backoff, STEADY } from './backoff.js';
import { discard, isTransient, place, readEvents, request, resumeFrom } from './request.js';
import type { Link } from './transport.js';

/**
 * Reads the stream at `link.url` from its first response on, reconnecting when it is cut.
 *
 * `EventSource` also reconnects after a clean end, which would run a one-shot agent again and again. Here a clean end
 * is final unless the server showed, with `id:` or `retry:`, that it expects the client back.
 */
export async function follow(link: Link, first: Response, headers: Record<string, string>): Promise<void> {
  const { url, limits, signal, stream } = link;
  const backoff = new Backoff(link);
  let asksForRetry = false;
  let current: ServerEvent | undefined;
  const reader: Reader = new Reader({
    limits,
    signal,
    take: (items) => stream.take(items, reader.isModel ? undefined : current),
    report: ({ message }) => link.report(message),
  });

  async function reconnect(): Promise<Response | undefined> {
    const response = await request(link, url, { headers: { ...headers, ...resumeFrom(stream.lastEventId) } });
    if (response.status === 204) return undefined;
    if (!isEventStream(response)) {
      discard(response);
      throw failure(`${place(url)} no longer answers with an event stream.`);
    }
    link.status('open');
    return response;
  }

  /** Reads one connection to its end, and says whether the server expects another. */
  async function listen(response: Response): Promise<boolean> {
    const { fresh, repeated, lastEventId } = stream;
    const opened = Date.now();
    const wasOfUse = (): boolean => stream.fresh > fresh || Date.now() - opened > STEADY;
    let isClean = false;
    stream.connected();
    try {
      for await (const event of readEvents(link, url, response)) {
        current = event;
        asksForRetry ||= event.retry !== undefined;
        backoff.base = event.retry ?? backoff.base;
        isClean = !(await reader.readEvent(event));
        if (isClean) return false;
        stream.lastEventId = event.id ?? stream.lastEventId;
      }
      isClean = true;
    } finally {
      stream.disconnected(isClean);
      if (wasOfUse()) backoff.reset();
    }
    // A server that only told the same story again, to its end, has nothing more to say.
    if (stream.repeated > repeated && !wasOfUse()) return false;
    return asksForRetry || (stream.lastEventId !== '' && (wasOfUse() || stream.lastEventId !== lastEventId));
  }

  try {
    for (let response: Response | undefined = first; ; response = undefined) {
      let reason: unknown;
      try {
        response ??= await reconnect();
        if (!response || !(await listen(response))) break;
      } catch (error) {
        reason = error;
      }
      // Without an id to resume from, asking a model again would be a new answer, and a new bill.
      if (reader.isModel && !stream.lastEventId && (!reason || isTransient(reason))) break;
      await backoff.wait(reason);
    }
    signal.throwIfAborted();
    await reader.end();
  } finally {
    reader.abort();
  }
}
