import { quote } from '../../shared/fault.js';
import { isObject, type JsonObject } from '../../shared/json.js';
import { isEventStream } from '../../stream/server-events.js';
import { assertOk, messageIn, resultOf } from '../json-rpc.js';
import { discard, failure, httpFailure, place, post, reach, readEvents, readJson } from '../request.js';
import { at, objectsIn, textOf, uuid } from '../shapes.js';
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

/** A card is the agent's text: it may point anywhere, so it cannot be what decides who gets the page's credentials. */
const anonymous = (link: Link): Pick<Link, 'fetch'> => ({
  fetch: (url, init) => fetch(url, { ...init, credentials: 'omit', signal: link.signal }),
});

/** Makes a JSON-RPC call and yields its results: one, or a stream of them. */
export async function* call(
  link: Link,
  agent: Agent,
  name: 'stream' | 'send' | 'subscribe' | 'getTask',
  params: JsonObject,
): AsyncGenerator<JsonObject> {
  const { url, version, tenant, extensions, trusted } = agent;
  const method = version[name];
  const init = post(
    { jsonrpc: '2.0', id: uuid(), method, params: { tenant, ...params } },
    {
      Accept: name === 'stream' || name === 'subscribe' ? 'text/event-stream' : 'application/json',
      ...version.headers,
      ...(extensions.length ? { [version.extensionsHeader]: extensions.join(', ') } : {}),
    },
  );
  const response = await reach(trusted ? link : anonymous(link), url, init);
  if (!trusted && (response.status === 401 || response.status === 403)) {
    throw httpFailure(url, response, '. It was sent no credentials: add its origin to transportOptions.allowOrigins');
  }
  await assertOk(link, url, response);
  if (!isEventStream(response)) return yield resultOf(await readJson(link, url, response), method);
  for await (const { data } of readEvents(link, url, response)) {
    const message = messageIn(url, data);
    if (message !== undefined) yield resultOf(message, method);
  }
}
