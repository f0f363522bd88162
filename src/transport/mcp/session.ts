import { isObject, type JsonObject } from '../../json.js';
import { METHOD_NOT_FOUND, refusalOf } from '../json-rpc.js';
import { once } from '../once.js';
import { discard } from '../request.js';
import { objectsIn, textOf } from '../shapes.js';
import type { Link } from '../transport.js';
import { type Ask, CAPABILITIES, CLIENT_INFO, INITIALIZE } from './client.js';
import { exchange, send } from './exchange.js';
import { routingHeaders } from './headers.js';
import { openLegacySse } from './legacy-sse.js';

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
