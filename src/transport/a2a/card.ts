import { quote } from '../../fault.js';
import { isObject, type JsonObject } from '../../json.js';
import { readJson } from '../body.js';
import { discard, failure, httpFailure, place, reach } from '../request.js';
import { at, objectsIn, textOf } from '../shapes.js';
import type { Link } from '../transport.js';
import { V0_3, V1_0, type Version } from './versions.js';

export const EXTENSIONS = ['v0.8', 'v0.9', 'v0.9.1', 'v1.0'].map((v) => `https://a2ui.org/a2a-extension/a2ui/${v}`);

const WELL_KNOWN = '/.well-known/agent-card.json';

/** What an agent's card says about reaching it. */
export interface Agent {
  url: string;
  /** Whether the page named the origin of `url`, and so may have meant its credentials for it. */
  trusted: boolean;
  version: Version;
  tenant: string | undefined;
  streaming: boolean;
  /** The A2UI extensions that both sides know. */
  extensions: string[];
}

/** Where the card may be, best guess first: `src` is the agent's base URL, its endpoint or the card itself. */
function cardUrls(src: string): string[] {
  const { origin, pathname, search } = new URL(src);
  if (pathname.endsWith('.json')) return [src];
  return [...new Set([pathname.replace(/\/$/, ''), ''])].map((base) => origin + base + WELL_KNOWN + search).concat(src);
}

async function fetchCard(link: Link): Promise<[url: string, card: JsonObject]> {
  const urls = cardUrls(link.url);
  for (const url of urls) {
    const response = await reach(link, url, { headers: { Accept: 'application/json' } });
    if (response.status === 404 || response.status === 405) {
      discard(response);
      continue;
    }
    if (!response.ok) throw httpFailure(url, response);
    const card = await readJson(link, url, response);
    if (isObject(card)) return [url, card];
  }
  throw failure(`There is no agent card at ${place(urls[0] ?? '')} (HTTP 404).`);
}

/** The card's JSON-RPC interfaces, in the 1.0 form. */
function interfacesOf(card: JsonObject): JsonObject[] {
  const { url, preferredTransport = 'JSONRPC', protocolVersion = '0.3' } = card;
  const legacy = [{ url, transport: preferredTransport }, ...objectsIn(card.additionalInterfaces)].map((entry) => ({
    url: entry.url,
    protocolBinding: entry.transport,
    protocolVersion,
  }));
  return [...objectsIn(card.supportedInterfaces), ...legacy].filter(
    (entry) => textOf(entry.url) && textOf(entry.protocolBinding).toUpperCase() === 'JSONRPC',
  );
}

const isCurrent = (entry: JsonObject): boolean => !textOf(entry.protocolVersion).startsWith('0');

export async function discover(link: Link): Promise<Agent> {
  const [cardUrl, card] = await fetchCard(link);
  const interfaces = interfacesOf(card);
  const chosen = interfaces.find(isCurrent) ?? interfaces[0];
  if (!chosen) throw failure(`The agent card at ${place(cardUrl)} offers no JSON-RPC interface.`);
  const { href, origin, protocol } = new URL(textOf(chosen.url), cardUrl);
  if (!/^https?:$/.test(protocol)) throw failure(`The agent card names ${quote(href)}, which is not an HTTP URL.`);
  const offered = objectsIn(at(card, 'capabilities', 'extensions')).map(({ uri }) => uri);
  return {
    url: href,
    trusted: origin === new URL(link.url).origin || !!link.options.allowOrigins?.includes(origin),
    version: isCurrent(chosen) ? V1_0 : V0_3,
    tenant: textOf(chosen.tenant) || undefined,
    streaming: at(card, 'capabilities', 'streaming') === true,
    extensions: EXTENSIONS.filter((uri) => offered.includes(uri)),
  };
}
