import { quote } from '../../shared/fault.js';
import { isObject, type JsonObject } from '../../shared/json.js';
import { once } from '../../shared/load.js';
import { isEventStream } from '../../stream/server-events.js';
import { messageIn, METHOD_NOT_FOUND, refusalOf } from '../json-rpc.js';
import { cut, discard, failure, place, readEvents, request } from '../request.js';
import { objectsIn, textOf } from '../shapes.js';
import type { Link } from '../transport.js';
import { exchange, routingHeaders, send } from './exchange.js';
import { type Ask, CAPABILITIES, CLIENT_INFO, INITIALIZE, RpcClient } from './rpc-client.js';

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
  const client = new RpcClient(async (message) => {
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
    client.close(reason);
    onEnd();
  }

  async function listen(): Promise<void> {
    for await (const { data } of events) {
      if (isOver) return;
      client.receive(messageIn(url, data));
    }
    throw cut(url, 'the server closed it');
  }
  listen().catch(end);

  await client.ask('initialize', INITIALIZE, link.limits.timeout);
  await client.notify('notifications/initialized');
  return (method, params) => client.ask(method, params);
}

const STATELESS = '2026-07-28';
const UNSUPPORTED_VERSION = -32022;

interface Session {
  ask: Ask;
  /** The server issued a session id, which it may forget. */
  expires?: boolean;
}

async function handshake(link: Link): Promise<Session> {
  const headers: Record<string, string> = {};
  const { protocolVersion } = await exchange(link, 'initialize', INITIALIZE, headers, (response) => {
    const id = response.headers.get('Mcp-Session-Id');
    if (id) headers['Mcp-Session-Id'] = id;
  });
  const agreed = textOf(protocolVersion);
  headers['MCP-Protocol-Version'] = /^[\d-]{10}$/.test(agreed) ? agreed : INITIALIZE.protocolVersion;
  discard(await send(link, link.url, { method: 'notifications/initialized' }, headers));
  return { ask: (method, params) => exchange(link, method, params, headers), expires: 'Mcp-Session-Id' in headers };
}

/** The revision without a handshake, in which every request introduces the client. */
function stateless(link: Link): Session {
  const tools = new Map<unknown, JsonObject>();
  return {
    async ask(method, params) {
      const _meta = {
        ...(isObject(params._meta) && params._meta),
        'io.modelcontextprotocol/protocolVersion': STATELESS,
        'io.modelcontextprotocol/clientInfo': CLIENT_INFO,
        'io.modelcontextprotocol/clientCapabilities': CAPABILITIES,
      };
      const headers = { 'MCP-Protocol-Version': STATELESS, ...routingHeaders(method, params, tools.get(params.name)) };
      const result = await exchange(link, method, { ...params, _meta }, headers);
      if (method === 'tools/list') for (const tool of objectsIn(result.tools)) tools.set(tool.name, tool);
      return result;
    },
  };
}

/** Requests to the MCP server at `link.url`, in whichever of the three HTTP dialects it speaks. */
export function connect(link: Link): Ask {
  const session = once(async (): Promise<Session> => {
    try {
      return await handshake(link);
    } catch (error) {
      const { rpcCode, httpStatus = 0 } = refusalOf(error);
      if (rpcCode === UNSUPPORTED_VERSION || rpcCode === METHOD_NOT_FOUND) return stateless(link);
      if (![400, 404, 405].includes(httpStatus) || rpcCode !== undefined) throw error;
      return { ask: await openLegacySse(link, () => session.forget()) };
    }
  });

  return async (method, params) => {
    const { ask, expires } = await session.get();
    try {
      return await ask(method, params);
    } catch (error) {
      // A restarted server turns an unknown session away before it acts: with 404 by the standard, often with 400.
      if (!expires || ![400, 404].includes(refusalOf(error).httpStatus ?? 0)) throw error;
      session.forget();
      return (await session.get()).ask(method, params);
    }
  };
}
