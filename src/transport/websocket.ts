import { failure } from '../shared/failure.js';
import { quote } from '../shared/fault.js';
import { itemsOf } from '../stream/reader.js';
import { Backoff, STEADY } from './backoff.js';
import { place } from './request.js';
import type { TransportFactory } from './transport.js';

const NORMAL_CLOSURE = 1000;
const POLICY_VIOLATION = 1008;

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
  function connect(signal: AbortSignal, onOpen: () => void): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const current = (socket = new WebSocket(link.url));
      const abort = (): void => {
        stream.disconnected(false);
        current.close(NORMAL_CLOSURE);
      };
      signal.addEventListener('abort', abort);
      // A Blob is read asynchronously, which would let a later text frame overtake it.
      current.binaryType = 'arraybuffer';
      current.onopen = onOpen;
      current.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
        if (signal.aborted) return;
        link.heard();
        stream.take(itemsOf(typeof data === 'string' ? data : decoder.decode(data), link));
      };
      current.onclose = ({ code, reason }) => {
        signal.removeEventListener('abort', abort);
        if (!signal.aborted) stream.disconnected(code === NORMAL_CLOSURE);
        if (code === NORMAL_CLOSURE) return resolve();
        const how = `(code ${code}${reason && `, ${quote(reason)}`})`;
        if (!wasOpen) reject(failure(`${name} could not be opened ${how}.`, 'unreachable'));
        else reject(failure(`${name} closed ${how}.`, code === POLICY_VIOLATION ? 'other' : 'cut'));
      };
    });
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
