import type { WireFault } from '../shared/failure.js';
import { Reader } from '../stream/reader.js';
import { isEventStream } from '../stream/server-events.js';
import { isEmpty, place, post, readBody, request, resumeFrom } from './request.js';
import { follow } from './sse.js';
import type { Link, TransportFactory, TurnLink, TurnRequest } from './transport.js';

const headers = { Accept: 'application/a2ui+json, application/jsonl, application/json, text/event-stream, */*;q=0.1' };

/** The bodies with which web frameworks say that a request has arrived, such as `Accepted` and `{"ok": true}`. */
const RECEIPT = /^\s*(?:OK|Created|Accepted|\{(?!.*"error")[^{[]*\})\s*$/;
const LONGEST_RECEIPT = 100;

async function isReceipt(response: Response): Promise<boolean> {
  const length = Number(response.headers.get('content-length') ?? Infinity);
  return length <= LONGEST_RECEIPT && RECEIPT.test(await response.clone().text());
}

/** Reads a `src` that is no event stream. Some other file would leave an empty page and no word of why. */
async function readOpening(link: Link, response: Response): Promise<void> {
  const { url, signal, limits, heard, stream } = link;
  let isAgent = isEmpty(response);
  let failed: WireFault | undefined;
  const reader: Reader = new Reader({
    limits,
    signal,
    heard,
    take(items) {
      isAgent ||= reader.isModel || items.some(({ type }) => type !== 'prose');
      stream.take(items);
    },
    report: (fault) => (failed = fault),
  });
  stream.connected();
  let isClean = false;
  try {
    await readBody(url, response, () => reader.read(response));
    isClean = true;
  } finally {
    stream.disconnected(isClean);
  }
  if (failed) throw failed;
  if (!isAgent) link.report(`${place(url)} sent no A2UI message. It must be UTF-8 JSON.`, 'warning');
}

/** JSONL, JSON, raw model text or SSE from `src`, and turns POSTed to `action-url`. */
export const http: TransportFactory = (link) => {
  const { url } = link;
  let standing = false;

  async function send({ messages, metadata, text }: TurnRequest, turn: TurnLink): Promise<void | 'sent'> {
    const { actionUrl } = turn;
    const response = await request(turn, actionUrl, post({ messages, metadata, text }, headers));
    if (standing && (await isReceipt(response))) return 'sent';
    await readBody(actionUrl, response, () => turn.consume(response));
    return standing && !turn.hasContent() ? 'sent' : undefined;
  }

  return {
    async open() {
      if (!url) return;
      standing = true;
      try {
        const response = await request(link, url, { headers: { ...headers, ...resumeFrom(link.stream.lastEventId) } });
        link.status('open');
        await (isEventStream(response) ? follow(link, response, headers) : readOpening(link, response));
      } finally {
        standing = false;
      }
    },
    get send() {
      return link.actionUrl ? send : undefined;
    },
  };
};
