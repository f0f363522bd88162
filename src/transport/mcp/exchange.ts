import { isObject, type JsonObject } from '../../json.js';
import { Backoff, RESUMES } from '../backoff.js';
import { readEvents, readJson, resumeFrom } from '../body.js';
import { assertOk, messageIn, resultOf } from '../json-rpc.js';
import { cut, discard, isEventStream, post, reach, request } from '../request.js';
import type { Link } from '../transport.js';
import { uuid } from '../uuid.js';
import { answerTo } from './peer.js';

type HeaderMap = Record<string, string>;

/** POSTs one JSON-RPC message. A server answers 406 unless both types are accepted. */
export async function send(link: Link, url: string, message: JsonObject, headers: HeaderMap = {}): Promise<Response> {
  const init = post({ jsonrpc: '2.0', ...message }, { Accept: 'application/json, text/event-stream', ...headers });
  const response = await reach(link, url, init);
  await assertOk(link, url, response);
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
      for await (const event of readEvents(link, url, response, (delay) => (backoff.base = delay))) {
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
  const response = await send(link, link.url, { id, method, params }, headers);
  onResponse?.(response);
  const reply = isEventStream(response) ? awaitReply(link, response, id, headers) : readJson(link, link.url, response);
  return resultOf(await reply, method);
}
