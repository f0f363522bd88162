import type { JsonObject } from '../../json.js';
import { readEvents, readJson } from '../body.js';
import { assertOk, messageIn, resultOf } from '../json-rpc.js';
import { httpFailure, isEventStream, post, reach } from '../request.js';
import type { Link } from '../transport.js';
import { uuid } from '../uuid.js';
import type { Agent } from './card.js';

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
