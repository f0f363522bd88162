import { READ_PIECES, READ_TIME } from '../shared/budgets.js';
import type { Limits } from '../shared/limits.js';
import { sleep } from '../shared/time.js';

/** Bytes, text or messages, in any chunking. */
export type StreamSource = Response | ReadableStream<unknown> | AsyncIterable<unknown>;

/** The terms on which a source is read. */
export interface Reading {
  readonly limits: Limits;
  readonly signal?: AbortSignal;
  /** Called whenever anything arrives, even a keep-alive. */
  heard?(): void;
}

function open(source: StreamSource): AsyncIterator<unknown> {
  if ('ok' in source) return open(source.body ?? new Blob().stream());
  if (!('getReader' in source)) return source[Symbol.asyncIterator]();
  // Safari cannot iterate a ReadableStream.
  const reader = source.getReader();
  return {
    next: () => reader.read() as Promise<IteratorResult<unknown>>,
    return: async () => ({ done: true, value: await reader.cancel() }),
  };
}

/**
 * Yields the pieces of a source, with bytes as text. `split` turns one piece into several, such as events. It throws as
 * soon as `signal` aborts, and cancels a source that it leaves unfinished.
 *
 * Buffered data arrives in microtasks, so a fast stream would freeze the page. Whenever the caller has worked for a
 * while, frames and timers get their turn.
 */
export async function* readPieces<T = unknown>(
  source: StreamSource,
  { signal, heard }: Omit<Reading, 'limits'> = {},
  split = (piece: unknown): Iterable<T> => [piece as T],
): AsyncGenerator<T> {
  const pieces = open(source);
  const decoder = new TextDecoder();
  let interrupt: (reason: unknown) => void = () => {};
  const abort = () => interrupt(signal?.reason);
  const next = () =>
    new Promise<IteratorResult<unknown>>((resolve, reject) => {
      signal?.throwIfAborted();
      interrupt = reject;
      pieces.next().then(resolve, reject);
    });

  signal?.addEventListener('abort', abort);
  try {
    let work = 0;
    let count = 0;
    for (let ended = false; !ended;) {
      const { done, value } = await next();
      ended = !!done;
      heard?.();
      const isBytes = ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
      const piece = ended ? decoder.decode() : isBytes ? decoder.decode(value as ArrayBuffer, { stream: true }) : value;
      for (const part of piece === '' ? [] : split(piece)) {
        signal?.throwIfAborted();
        const start = performance.now();
        yield part;
        work += performance.now() - start;
        count++;
        // A hidden page draws no frames, and its timers fire only once a second.
        if ((work < READ_TIME || globalThis.document?.hidden) && count < READ_PIECES) continue;
        await sleep();
        work = 0;
        count = 0;
      }
    }
  } finally {
    signal?.removeEventListener('abort', abort);
    pieces.return?.().catch(() => {});
  }
}
