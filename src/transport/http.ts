import { cut, discard, failure, hasType, isEventStream, place, post, request } from './request.js';
import type { Delivery, Link, TransportFactory, Turn } from './transport.js';

const headers = { Accept: 'application/a2ui+json, application/jsonl, application/json, text/event-stream, */*;q=0.1' };

const isEmpty = ({ body, status, headers }: Response) =>
  !body || status === 204 || headers.get('content-length') === '0';

async function readText(link: Link, url: string, response: Response, delivery?: Delivery): Promise<void> {
  if (isEmpty(response)) return;
  if (hasType(response, 'text/html')) {
    discard(response);
    throw failure(`${place(url)} answered with an HTML page, not A2UI. Check the URL, the login and the Content-Type.`);
  }
  await link.consume(response, delivery).catch((error: unknown) => {
    // Fetch reports a broken body as a TypeError; anything else already says what went wrong.
    throw error instanceof TypeError ? cut(url, error) : error;
  });
}

/** A `src` that is some other file would otherwise leave an empty page and no word of why. */
async function readOpening(link: Link, response: Response): Promise<void> {
  const { url, signal } = link;
  let found = isEmpty(response);
  await readText(link, url, response, { filter: () => (found = true) });
  if (!found && !signal.aborted) link.report(`${place(url)} sent no A2UI message. It must be UTF-8 JSON.`, 'warning');
}

/** JSONL, JSON, raw model text or SSE from `src`, and turns POSTed to `action-url`. */
export const http: TransportFactory = (link) => {
  const { url } = link;
  let standing = false;
  const send = async ({ messages, metadata, text }: Turn) => {
    const { actionUrl } = link;
    const response = await request(link, actionUrl, post({ messages, metadata, text }, headers));
    let answered = false;
    const delivery = { filter: () => (answered = true) };
    if (isEventStream(response)) await (await import('./sse.js')).read(link, actionUrl, response, delivery);
    else await readText(link, actionUrl, response, delivery);
    return standing && !answered ? 'sent' : undefined;
  };
  return {
    async open() {
      if (!url) return;
      const { signal } = link;
      standing = true;
      try {
        const response = await request(link, url, { headers });
        link.status('open');
        if (!isEventStream(response)) return await readOpening(link, response);
        const { follow } = await import('./sse.js');
        signal.throwIfAborted();
        await follow(link, response, headers);
      } finally {
        standing = false;
      }
    },
    get send() {
      return link.actionUrl ? send : undefined;
    },
  };
};
