import { isFault } from '../shared/fault.js';
import type { Delivery } from '../store/apply.js';
import { hasType, isEventStream } from '../stream/server-events.js';
import { cut, discard, failure, place, post, request } from './request.js';
import { follow } from './sse.js';
import type { Link, TransportFactory, Turn } from './transport.js';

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
    // A fault says what went wrong. Anything else is a body that broke off.
    throw isFault(error) ? error : cut(url, error);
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
    await readText(link, actionUrl, response, delivery);
    return standing && !answered ? 'sent' : undefined;
  };
  return {
    async open() {
      if (!url) return;
      standing = true;
      try {
        const response = await request(link, url, { headers });
        link.status('open');
        if (!isEventStream(response)) return await readOpening(link, response);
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
