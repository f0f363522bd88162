import { Fault } from '../fault.js';
import { nextTask } from '../next-task.js';
import type { StreamSource } from '../transport/transport.js';

/** Milliseconds of work, and chunks, after which a stream that is never idle lets frames and timers run. */
const [SLICE, MAX_CHUNKS] = [20, 20_000];

function open(source: StreamSource): AsyncIterator<unknown> {
  if ('ok' in source) {
    if (!source.ok) throw new Fault('TRANSPORT_ERROR', `The response is HTTP ${source.status} ${source.statusText}.`);
    return open(source.body ?? new Blob().stream());
  }
  if (!('getReader' in source)) return source[Symbol.asyncIterator]();
  // Safari cannot iterate a ReadableStream.
  const reader = source.getReader();
  return {
    next: () => reader.read() as Promise<IteratorResult<unknown>>,
    return: async () => ({ done: true, value: await reader.cancel() }),
  };
}

/** Hands each chunk to `take`, with bytes as text. Resolves at the end, or at once when `signal` aborts. */
export async function readChunks(
  source: StreamSource,
  take: (chunk: unknown) => Promise<void> | undefined,
  signal?: AbortSignal,
): Promise<void> {
  const chunks = open(source);
  const decoder = new TextDecoder();
  let abort = () => {};
  const aborted = new Promise<void>((resolve) => (abort = resolve));
  const pump = async () => {
    let [work, count] = [0, 0];
    while (!signal?.aborted) {
      const { done, value } = await chunks.next();
      if (signal?.aborted) return;
      if (done) return take(decoder.decode());
      const start = performance.now();
      const isBytes = ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
      const waiting = take(isBytes ? decoder.decode(value as ArrayBuffer, { stream: true }) : value);
      work += performance.now() - start;
      if (waiting) await waiting;
      if (work < SLICE && ++count < MAX_CHUNKS) continue;
      await nextTask();
      work = count = 0;
    }
  };
  signal?.addEventListener('abort', abort);
  try {
    await Promise.race([pump(), aborted]);
  } finally {
    signal?.removeEventListener('abort', abort);
    if (signal?.aborted) chunks.return?.().catch(() => {});
  }
}
