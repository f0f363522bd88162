import { carriesContent, DONE, isEventStream } from '../stream/server-events.js';
import { Backoff, STEADY } from './backoff.js';
import { Replay } from './replay.js';
import { discard, failure, place, readEvents, request, resumeFrom } from './request.js';
import type { Link } from './transport.js';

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
        if (carriesContent(event, link.report)) replay.receive(event.data, event.id);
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
