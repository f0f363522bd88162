import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { quote } from '../fault.js';
import { overLimit } from '../limits.js';
import { nextTask } from '../next-task.js';
import { cut, failure, place } from './request.js';
import type { Link } from './transport.js';

/** Milliseconds of reading after which the page gets a turn. */
const SLICE = 8;

/** A read of buffered data resolves as a microtask, so a fast stream would otherwise keep frames from running. */
function pacer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE) return;
    await nextTask();
    since = performance.now();
  };
}

async function* readChunks(url: string, response: Response): AsyncGenerator<string> {
  if (!response.body) return;
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  const pace = pacer();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      yield decoder.decode(next.value, { stream: true });
      await pace();
    }
  } catch (error) {
    throw cut(url, error);
  } finally {
    reader.cancel().catch(() => {});
  }
}

const tooLarge = (link: Pick<Link, 'limits'>, url: string) =>
  overLimit(link.limits, 'messageSize', `A message from ${place(url)} is too large`);

/** The value of some JSON text, or `undefined` if it is not JSON. */
export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function parseJson(url: string, text: string): unknown {
  const value = tryJson(text);
  if (value === undefined) throw failure(`${place(url)} sent ${quote(text)}, which is not JSON.`);
  return value;
}

export async function readJson(link: Link, url: string, response: Response): Promise<unknown> {
  let text = '';
  for await (const chunk of readChunks(url, response)) {
    text += chunk;
    if (text.length > link.limits.messageSize) throw tooLarge(link, url);
  }
  return parseJson(url, text);
}

const isHalfJson = (data: string): boolean =>
  /^\s*[[{]/.test(data) && tryJson(data) === undefined && tryJson(data.slice(data.lastIndexOf('\n') + 1)) === undefined;

/** The server-sent events of a response. `onRetry` hears the server's `retry:` field. */
export async function* readEvents(
  link: Pick<Link, 'limits' | 'signal'>,
  url: string,
  response: Response,
  onRetry?: (milliseconds: number) => void,
): AsyncGenerator<EventSourceMessage> {
  const { signal } = link;
  const events: EventSourceMessage[] = [];
  const pace = pacer();
  let overflowed = false;
  const parser = createParser({
    maxBufferSize: link.limits.messageSize,
    onEvent: (event) => events.push(event),
    onError: (error) => (overflowed ||= error.type === 'max-buffer-size-exceeded'),
    onRetry,
  });
  for await (const chunk of readChunks(url, response)) {
    parser.feed(chunk);
    for (const event of events.splice(0)) {
      signal.throwIfAborted();
      yield event;
      await pace();
    }
    if (overflowed) throw tooLarge(link, url);
  }
  // Servers often leave out the blank line after their last event, and the parser would drop it.
  parser.feed('\n\n');
  for (const event of events) {
    if (isHalfJson(event.data)) throw cut(url, 'it ended inside an event');
    yield event;
  }
}

/** The UTF-8 bytes of `text`, one to a character, as headers and `btoa` take them. */
export const toBytes = (text: string): string =>
  Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('');

/** The header that asks for the events after `id`. */
export const resumeFrom = (id: string): Record<string, string> => (id ? { 'Last-Event-ID': toBytes(id) } : {});
