import { capabilitiesOf } from '../../protocol/outgoing.js';
import { failure } from '../../shared/failure.js';
import { quote } from '../../shared/fault.js';
import { isObject, type JsonObject, objectsIn, textOf } from '../../shared/json.js';
import { once } from '../../shared/load.js';
import { isEventStream } from '../../stream/server-events.js';
import { messageIn, METHOD_NOT_FOUND, refusalOf } from '../json-rpc.js';
import { cut, discard, parting, place, readEvents, request } from '../request.js';
import type { Link } from '../transport.js';
import { exchange, routingHeaders, send } from './exchange.js';
import { type Ask, CAPABILITIES, CLIENT_INFO, INITIALIZE, RpcClient } from './rpc-client.js';

/** Servers that look for A2UI's capabilities in the handshake find them under `a2ui`. */
function introduce(link: Link): JsonObject {
  const capabilities = capabilitiesOf(link.catalogs);
  const a2ui = { clientCapabilities: capabilities, rendererCapabilities: capabilities };
  return { ...INITIALIZE, capabilities: { ...CAPABILITIES, a2ui } };
}

/**
 * MCP's older HTTP+SSE transport: a GET opens a stream whose first event names where to POST, and replies arrive on
 * the stream. `onEnd` is called when the stream, and with it the session, is over.
 */
async function openLegacySse(link: Link, onEnd: () => void): Promise<Ask> {
  const { url } = link;
  const response = await request(link, url, { headers: { Accept: 'text/event-stream' } });
  if (!isEventStream(response)) {
    discard(response);
    throw failure(`${place(url)} is not an MCP endpoint.`);
  }
  const waiting = new Set<Link>();
  const heard = () => waiting.forEach((turn) => turn.heard());
  const events = readEvents({ limits: link.limits, signal: link.signal, heard }, url, response);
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

  await client.ask('initialize', introduce(link), link, link.limits.timeout);
  await client.notify('notifications/initialized');
  return async (method, params, turn) => {
    // Progress and keep-alives come over the one stream, for whichever request is waiting.
    waiting.add(turn);
    return client.ask(method, params, turn).finally(() => waiting.delete(turn));
  };
}

const STATELESS = '2026-07-28';
const UNSUPPORTED_VERSION = -32022;

interface Session {
  ask: Ask;
  /** Set if the server issued a session id, which it may forget, and which it should be told the end of. */
  headers?: Record<string, string>;
}

async function handshake(link: Link): Promise<Session> {
  const headers: Record<string, string> = {};
  const { protocolVersion } = await exchange(link, 'initialize', introduce(link), headers, (response) => {
    const id = response.headers.get('Mcp-Session-Id');
    if (id) headers['Mcp-Session-Id'] = id;
  });
  const agreed = textOf(protocolVersion);
  headers['MCP-Protocol-Version'] = /^[\d-]{10}$/.test(agreed) ? agreed : INITIALIZE.protocolVersion;
  discard(await send(link, link.url, { method: 'notifications/initialized' }, headers));
  return {
    ask: (method, params, turn) => exchange(turn, method, params, headers),
    headers: 'Mcp-Session-Id' in headers ? headers : undefined,
  };
}

/** The revision without a handshake, in which every request introduces the client. */
function stateless(): Session {
  const tools = new Map<unknown, JsonObject>();
  return {
    async ask(method, params, link) {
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
export function connect(link: Link): { ask: Ask; close(): void } {
  let open: Session | undefined;
  const session = once(async (): Promise<Session> => {
    try {
      return (open = await handshake(link));
    } catch (error) {
      const { rpcCode, status = 0 } = refusalOf(error);
      if (rpcCode === UNSUPPORTED_VERSION || rpcCode === METHOD_NOT_FOUND) return stateless();
      if (![400, 404, 405].includes(status) || rpcCode !== undefined) throw error;
      return { ask: await openLegacySse(link, () => session.forget()) };
    }
  });

  return {
    async ask(method, params, turn) {
      const { ask, headers } = await session.get();
      turn.signal.throwIfAborted();
      try {
        return await ask(method, params, turn);
      } catch (error) {
        // A restarted server turns an unknown session away before it acts: with 404 by the standard, often with 400.
        if (!headers || ![400, 404].includes(refusalOf(error).status ?? 0)) throw error;
        session.forget();
        return (await session.get()).ask(method, params, turn);
      }
    },
    close() {
      const headers = open?.headers;
      if (!headers) return;
      open = undefined;
      session.forget();
      link.fetch(link.url, { method: 'DELETE', headers, ...parting(link) }).then(discard, () => {});
    },
  };
}
