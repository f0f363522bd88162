import { failure } from '../../shared/failure.js';
import { quote } from '../../shared/fault.js';
import { at, isObject, type JsonObject, objectsIn, textOf } from '../../shared/json.js';
import { httpFailure } from '../../stream/errors.js';
import { isEventStream } from '../../stream/server-events.js';
import { assertOk, messageIn, resultOf } from '../json-rpc.js';
import { discard, parting, place, post, reach, readEvents, readJson } from '../request.js';
import { uuid } from '../shapes.js';
import type { Link } from '../transport.js';
import { V0_3, V1_0, type Version } from './versions.js';

const A2UI_VERSIONS = ['v0.8', 'v0.9', 'v0.9.1', 'v1.0'];
const EXTENSION = 'https://a2ui.org/a2a-extension/a2ui/';

export const extensionsOf = (versions: Iterable<string> = A2UI_VERSIONS): string[] =>
  Array.from(versions, (version) => EXTENSION + version);

const WELL_KNOWN = '/.well-known/agent-card.json';

/** What an agent's card says about reaching it. */
export interface Agent {
  url: string;
  /** Whether the page named the origin of `url`, and so may have meant its credentials for it. */
  trusted: boolean;
  version: Version;
  tenant: string | undefined;
  streaming: boolean;
  /** The versions of A2UI that both sides know. */
  versions: Map<string, { acceptsInline: boolean }>;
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
    if (!response.ok) throw await httpFailure(place(url), response);
    const card = await readJson(link, url, response);
    if (isObject(card)) return [url, card];
  }
  throw failure(`There is no agent card at ${place(urls[0] ?? '')} (HTTP 404).`, 'http', 404);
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
  const offered = objectsIn(at(card, 'capabilities', 'extensions'));
  const versions: Agent['versions'] = new Map();
  for (const version of A2UI_VERSIONS) {
    const extension = offered.find(({ uri }) => uri === EXTENSION + version);
    if (extension) versions.set(version, { acceptsInline: at(extension, 'params', 'acceptsInlineCatalogs') === true });
  }
  return {
    url: href,
    trusted: origin === new URL(link.url).origin || !!link.options.allowOrigins?.includes(origin),
    version: isCurrent(chosen) ? V1_0 : V0_3,
    tenant: textOf(chosen.tenant) || undefined,
    streaming: at(card, 'capabilities', 'streaming') === true,
    versions,
  };
}

/** A card is the agent's text: it may point anywhere, so it cannot be what decides who gets the page's credentials. */
const anonymous = (link: Link): Pick<Link, 'fetch'> => ({
  fetch: (url, init) => fetch(url, { signal: link.signal, ...init, credentials: 'omit' }),
});

type Method = 'stream' | 'send' | 'subscribe' | 'getTask' | 'cancel';

function postCall(link: Link, agent: Agent, name: Method, params: JsonObject, init?: RequestInit): Promise<Response> {
  const { url, version, tenant, versions, trusted } = agent;
  const body = { jsonrpc: '2.0', id: uuid(), method: version[name], params: { tenant, ...params } };
  const headers = {
    Accept: name === 'stream' || name === 'subscribe' ? 'text/event-stream' : 'application/json',
    ...version.headers,
    ...(versions.size ? { [version.extensionsHeader]: extensionsOf(versions.keys()).join(', ') } : {}),
  };
  return reach(trusted ? link : anonymous(link), url, { ...post(body, headers), ...init });
}

/** Makes a JSON-RPC call and yields its results: one, or a stream of them. */
export async function* call(link: Link, agent: Agent, name: Method, params: JsonObject): AsyncGenerator<JsonObject> {
  const { url, version, trusted } = agent;
  const method = version[name];
  const response = await postCall(link, agent, name, params);
  if (!trusted && (response.status === 401 || response.status === 403)) {
    const fault = await httpFailure(place(url), response);
    fault.message += ' It was sent no credentials: add its origin to transportOptions.allowOrigins.';
    throw fault;
  }
  await assertOk(url, response);
  if (!isEventStream(response)) return yield resultOf(await readJson(link, url, response), method);
  for await (const { data } of readEvents(link, url, response)) {
    const message = messageIn(url, data);
    if (message !== undefined) yield resultOf(message, method);
  }
}

/** Makes a call that outlives its turn, and whose failure changes nothing for the page. */
export function notify(link: Link, agent: Agent, name: Method, params: JsonObject): void {
  postCall(link, agent, name, params, parting(link)).then(discard, () => {});
}
