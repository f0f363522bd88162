import { toFault } from '../fault.js';
import { readChunks } from '../stream/chunks.js';
import { isEventStream } from '../transport/request.js';
import type { StreamSource } from '../transport/transport.js';
import type { Arrival } from './apply.js';
import type { Inbox } from './inbox.js';
import { TextReader } from './text-reader.js';

export function readText(inbox: Inbox, text: string, arrival: Arrival): void {
  const { framer } = new TextReader(inbox, arrival);
  framer.push(text);
  framer.end();
}

/** Rejects if the source fails. What it had delivered whole is kept. */
export async function readStream(
  inbox: Inbox,
  source: StreamSource,
  arrival: Arrival,
  signal?: AbortSignal,
): Promise<void> {
  const reader = new TextReader(inbox, arrival, true);
  const take = (chunk: unknown) => {
    if (typeof chunk === 'string') reader.framer.push(chunk);
    else inbox.receive(chunk, arrival);
    return inbox.loading;
  };
  try {
    await readChunks(source, take, signal);
    if (!signal?.aborted) reader.framer.end();
  } finally {
    reader.dropPreview();
    await inbox.loaded();
  }
}

/** As `readStream`, for a source of the page's own, which may be a response of server-sent events. */
export async function readSource(
  inbox: Inbox,
  source: StreamSource,
  arrival: Arrival,
  signal = new AbortController().signal,
): Promise<void> {
  if (!('ok' in source && source.ok && isEventStream(source))) return readStream(inbox, source, arrival, signal);
  const { outlet, settings } = inbox.context;
  const { read } = await import('../transport/sse.js');
  const link = {
    signal,
    limits: settings.limits,
    receive: (input: unknown) => inbox.receive(input, arrival),
    report: (message: string) => outlet.report(toFault(message, 'TRANSPORT_ERROR'), arrival),
  };
  await read(link, source.url, new Response(source.body?.pipeThrough(new TransformStream(), { signal })));
}
