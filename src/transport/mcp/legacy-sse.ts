import { quote } from '../../fault.js';
import { readEvents } from '../body.js';
import { messageIn } from '../json-rpc.js';
import { cut, discard, failure, isEventStream, place, request } from '../request.js';
import type { Link } from '../transport.js';
import { type Ask, INITIALIZE } from './client.js';
import { send } from './exchange.js';
import { Peer } from './peer.js';

/**
 * MCP's older HTTP+SSE transport: a GET opens a stream whose first event names where to POST, and replies arrive on
 * the stream. `onEnd` is called when the stream, and with it the session, is over.
 */
export async function openLegacySse(link: Link, onEnd: () => void): Promise<Ask> {
  const { url } = link;
  const response = await request(link, url, { headers: { Accept: 'text/event-stream' } });
  if (!isEventStream(response)) {
    discard(response);
    throw failure(`${place(url)} is not an MCP endpoint.`);
  }
  const events = readEvents(link, url, response);
  const first = await events.next();
  const endpoint = !first.done && first.value.event === 'endpoint' ? new URL(first.value.data, url) : undefined;
  // The endpoint is the server's text, and requests to it carry the page's credentials.
  if (endpoint?.origin !== new URL(url).origin) {
    await events.return(undefined);
    throw failure(`${place(url)} did not name an MCP endpoint on its own origin: ${quote(endpoint?.origin)}.`);
  }
  let isOver = false;
  const peer = new Peer(async (message) => {
    try {
      discard(await send(link, endpoint.href, message));
    } catch (error) {
      // A dead server may be noticed here long before the stream shows it.
      end(error);
      throw error;
    }
  });

  function end(reason: unknown): void {
    if (isOver) return;
    isOver = true;
    peer.close(reason);
    onEnd();
  }

  async function listen(): Promise<void> {
    for await (const { data } of events) {
      if (isOver) return;
      peer.receive(messageIn(url, data));
    }
    throw cut(url, 'the server closed it');
  }
  listen().catch(end);

  await peer.ask('initialize', INITIALIZE, link.limits.timeout);
  await peer.notify('notifications/initialized');
  return (method, params) => peer.ask(method, params);
}
