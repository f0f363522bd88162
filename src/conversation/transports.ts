import { quote } from '../shared/fault.js';
import { Chunk } from '../shared/load.js';
import { http } from '../transport/http.js';
import type { TransportFactory } from '../transport/transport.js';

const websocket = new Chunk(async () => (await import('../transport/websocket.js')).websocket);

const named = new Map([
  ['a2a', new Chunk(async () => (await import('../transport/a2a/index.js')).a2a)],
  ['ag-ui', new Chunk(async () => (await import('../transport/ag-ui/index.js')).agUi)],
  ['mcp', new Chunk(async () => (await import('../transport/mcp/index.js')).mcp)],
  ['mcp-app', new Chunk(async () => (await import('../transport/mcp/app.js')).mcpApp)],
  ['openai', new Chunk(async () => (await import('../transport/models/openai.js')).openAi)],
  ['ai-sdk', new Chunk(async () => (await import('../transport/models/ai-sdk.js')).aiSdk)],
]);

/** The transport for the host's `transport` attribute, or for the scheme of `url` when that is not set. */
export function selectTransport(name: string | null, url: string): TransportFactory | Chunk<TransportFactory> {
  if (!name) return /^wss?:/i.test(url) ? websocket : http;
  const chunk = named.get(name);
  if (!chunk)
    throw new Error(`Unknown transport ${quote(name)}. Use ${[...named.keys()].join(', ')}, or leave it out.`);
  if (!url && name !== 'mcp-app') throw new Error(`The transport ${quote(name)} needs a src.`);
  return chunk;
}
