import { failure } from '../shared/failure.js';
import { quote } from '../shared/fault.js';
import { readPieces } from '../stream/bytes.js';
import { itemsOf } from '../stream/reader.js';
import { Backoff, STEADY } from './backoff.js';
import { place } from './request.js';
import type { TransportFactory } from './transport.js';

const NORMAL_CLOSURE = 1000;
const POLICY_VIOLATION = 1008;

type Frame = MessageEvent<string | ArrayBuffer>;

/** A socket's frames as a stream, so that a burst of them is read at a pace that lets the page be drawn. */
function framesOf(socket: WebSocket): ReadableStream<Frame> {
  // A Blob is read asynchronously, which would let a later text frame overtake it.
  socket.binaryType = 'arraybuffer';
  return new ReadableStream({
    start(frames) {
      socket.onmessage = (frame) => frames.enqueue(frame);
      socket.onclose = () => frames.close();
    },
    cancel() {
      socket.onmessage = socket.onclose = null;
    },
  });
}

/** One frame is one batch, both ways. Reconnects once it has been open, unless the server closed it on purpose. */
export const websocket: TransportFactory = (link) => {
  const name = `The WebSocket ${place(link.url)}`;
  const { stream } = link;
  const decoder = new TextDecoder();
  let socket: WebSocket | undefined;
  let wasOpen = false;
  /** Set while it waits to reconnect. */
  let waiting: Backoff | undefined;
  /** They are called when the attempt that is under way, or else the next, has opened the socket or failed to. */
  const onAttempted: (() => void)[] = [];
  const attempted = (): void => onAttempted.splice(0).forEach((resolve) => resolve());

  /** Resolves after a normal closure. `onOpen` is called if the socket opens at all. */
  async function connect(signal: AbortSignal, onOpen: () => void): Promise<void> {
    signal.throwIfAborted();
    const current = (socket = new WebSocket(link.url));
    current.onopen = onOpen;
    const closed = new Promise<CloseEvent>((resolve) => current.addEventListener('close', resolve));
    const abort = (): void => {
      stream.disconnected(false);
      current.close(NORMAL_CLOSURE);
    };
    signal.addEventListener('abort', abort);
    try {
      for await (const { data } of readPieces<Frame>(framesOf(current), { signal })) {
        link.heard();
        stream.take(itemsOf(typeof data === 'string' ? data : decoder.decode(data), link));
      }
    } finally {
      signal.removeEventListener('abort', abort);
    }
    const { code, reason } = await closed;
    stream.disconnected(code === NORMAL_CLOSURE);
    if (code === NORMAL_CLOSURE) return;
    const how = `(code ${code}${reason && `, ${quote(reason)}`})`;
    if (!wasOpen) throw failure(`${name} could not be opened ${how}.`, 'unreachable');
    throw failure(`${name} closed ${how}.`, code === POLICY_VIOLATION ? 'other' : 'cut');
  }

  return {
    async open() {
      const { signal } = link;
      const backoff = new Backoff(link);
      for (;;) {
        const { fresh } = stream;
        let opened = Infinity;
        try {
          return await connect(signal, () => {
            wasOpen = true;
            opened = Date.now();
            stream.connected();
            link.status('open');
            attempted();
          }).finally(attempted);
        } catch (error) {
          if (!wasOpen) throw error;
          if (stream.fresh > fresh || Date.now() - opened > STEADY) backoff.reset();
          waiting = backoff;
          await backoff.wait(error).finally(() => (waiting = undefined));
        }
      }
    },

    async send({ messages, metadata, text }, { signal }) {
      // A prompt is worth an attempt at once. An action is not, since the screen that it was meant for may be stale.
      const isWorthWaiting = !wasOpen || text !== undefined;
      if (isWorthWaiting && (waiting || socket?.readyState === WebSocket.CONNECTING)) {
        waiting?.hurry();
        await new Promise<void>((resolve) => onAttempted.push(resolve));
        signal.throwIfAborted();
      }
      // A queued action would reach the agent later, unannounced, when the person may have tried again.
      if (socket?.readyState !== WebSocket.OPEN)
        throw failure(`${name} is not open, so nothing was sent.`, 'unreachable');
      socket.send(JSON.stringify({ messages, metadata, text }));
      stream.asked();
      return 'sent';
    },
  };
};
