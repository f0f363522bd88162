import { isObject, type JsonObject, own, textOf } from '../../shared/json.js';
import { isEventStream } from '../../stream/server-events.js';
import { Backoff, RESUMES } from '../backoff.js';
import { assertOk, messageIn, resultOf } from '../json-rpc.js';
import { cut, discard, parting, post, reach, readEvents, readJson, request, resumeFrom, toBytes } from '../request.js';
import { uuid } from '../shapes.js';
import type { Link } from '../transport.js';
import { answerTo, cancelOnStop } from './rpc-client.js';

type HeaderMap = Record<string, string>;

/** POSTs one JSON-RPC message. A server answers 406 unless both types are accepted. */
export async function send(
  link: Link,
  url: string,
  message: JsonObject,
  headers: HeaderMap = {},
  more?: RequestInit,
): Promise<Response> {
  const init = post({ jsonrpc: '2.0', ...message }, { Accept: 'application/json, text/event-stream', ...headers });
  const response = await reach(link, url, { ...init, ...more });
  await assertOk(url, response);
  return response;
}

/** Finds the reply to `id` in a stream, resuming the stream if it ends early and the server gave its events ids. */
async function awaitReply(link: Link, first: Response, id: string, headers: HeaderMap): Promise<JsonObject> {
  const { url } = link;
  const backoff = new Backoff(link, RESUMES);
  let lastId = '';
  for (let response: Response | undefined = first; ; response = undefined) {
    let reason: unknown;
    try {
      if (!response) {
        response = await request(link, url, {
          headers: { ...headers, Accept: 'text/event-stream', ...resumeFrom(lastId) },
        });
        link.status('open');
      }
      const startedAt = lastId;
      for await (const event of readEvents(link, url, response)) {
        backoff.base = event.retry ?? backoff.base;
        lastId = event.id ?? lastId;
        const message = messageIn(url, event.data);
        if (!isObject(message)) continue;
        if (message.id === id && message.method === undefined) return message;
        const answer = answerTo(message);
        // A failure here must not pass for a refusal of the request, which would allow sending that again.
        if (answer) await send(link, url, answer, headers).then(discard, () => {});
      }
      // A server may close a resumable stream on purpose, to be polled.
      if (lastId === startedAt) throw cut(url, 'it ended before the result');
      backoff.reset();
    } catch (error) {
      if (!lastId) throw error;
      reason = error;
    }
    await backoff.wait(reason);
  }
}

/** One request over streamable HTTP. `onResponse` sees the headers of the response before its body is read. */
export async function exchange(
  link: Link,
  method: string,
  params: JsonObject,
  headers: HeaderMap,
  onResponse?: (response: Response) => void,
): Promise<JsonObject> {
  const id = uuid();
  // Since 2026-07-28, closing the response is what cancels a request.
  const answered = cancelOnStop(link, id, (notification) => {
    if (!headers['Mcp-Method']) send(link, link.url, notification, headers, parting(link)).then(discard, () => {});
  });
  const response = await send(link, link.url, { id, method, params }, headers);
  onResponse?.(response);
  const reply = await (isEventStream(response)
    ? awaitReply(link, response, id, headers)
    : readJson(link, link.url, response));
  answered();
  return resultOf(reply, method);
}

/** Names come from the agent, so what is not plain ASCII goes in the encoding that MCP defines for headers. */
const encode = (value: string): string =>
  /^[!-~]([ -~]*[!-~])?$/.test(value) && !value.startsWith('=?base64?') ? value : `=?base64?${btoa(toBytes(value))}?=`;

/** The arguments that a tool's schema marks with `x-mcp-header`. */
function mirrored(schema: unknown, value: unknown): [string, string][] {
  const name = textOf(own(schema, 'x-mcp-header'));
  if (value == null) return [];
  if (/^[\w!#$%&'*+.^`|~-]+$/.test(name) && !isObject(value)) return [[`Mcp-Param-${name}`, encode(String(value))]];
  const properties = own(schema, 'properties');
  return Object.entries(isObject(properties) ? properties : {}).flatMap(([key, inner]) =>
    mirrored(inner, own(value, key)),
  );
}

/** Since 2026-07-28, a request repeats in its headers what a gateway routes on. `tool` is the one being called. */
export function routingHeaders(method: string, params: JsonObject, tool?: JsonObject): Record<string, string> {
  const name = params.name ?? params.uri;
  return {
    'Mcp-Method': method,
    ...(typeof name === 'string' && { 'Mcp-Name': encode(name) }),
    ...Object.fromEntries(mirrored(tool?.inputSchema, params.arguments)),
  };
}
