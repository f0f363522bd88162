import { quote } from '../fault.js';
import type { TransportFactory } from './transport.js';

const named: Record<string, () => Promise<TransportFactory>> = {
  a2a: async () => (await import('./a2a.js')).a2a,
  'ag-ui': async () => (await import('./ag-ui.js')).agUi,
  mcp: async () => (await import('./mcp.js')).mcp,
  'mcp-app': async () => (await import('./mcp-app.js')).mcpApp,
};

/** The transport for the host's `transport` attribute, or for the scheme of `url` when that is not set. */
export async function selectTransport(name: string | null, url: string): Promise<TransportFactory> {
  if (!name) return /^wss?:/i.test(url) ? (await import('./websocket.js')).websocket : (await import('./http.js')).http;
  const load = Object.hasOwn(named, name) && named[name];
  if (!load)
    throw new Error(`Unknown transport ${quote(name)}. Use ${Object.keys(named).join(', ')}, or leave it out.`);
  if (!url && name !== 'mcp-app') throw new Error(`The transport ${quote(name)} needs a src.`);
  return load();
}
