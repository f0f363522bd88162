import { quote } from '../shared/fault.js';
import { startTimer } from '../shared/time.js';
import { Backoff, STEADY } from './backoff.js';
import { Replay } from './replay.js';
import { failure, place } from './request.js';
import { actionOf } from './shapes.js';
import type { TransportFactory } from './transport.js';

const NORMAL_CLOSURE = 1000;
const POLICY_VIOLATION = 1008;

/** One frame is one batch, both ways. Reconnects once it has been open, unless the server closed it on purpose. */
export const websocket: TransportFactory = (link) => {
  const name = `The WebSocket ${place(link.url)}`;
  const replay = new Replay(link);
  const decoder = new TextDecoder();
  /** Turns that went out and have had no frame since. Each is called with the fault if the socket closes first. */
  const unanswered = new Set<(fault?: Error) => void>();
  let socket: WebSocket | undefined;
  let wasOpen = false;
  let firstAttemptOver: () => void;
  const firstAttempt = new Promise<void>((resolve) => (firstAttemptOver = resolve));

  /** Resolves after a normal closure. `onOpen` is called if the socket opens at all. */
  function connect(signal: AbortSignal, onOpen: () => void): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const current = (socket = new WebSocket(link.url));
      const abort = (): void => current.close(NORMAL_CLOSURE);
      signal.addEventListener('abort', abort);
      // A Blob is read asynchronously, which would let a later text frame overtake it.
      current.binaryType = 'arraybuffer';
      current.onopen = onOpen;
      current.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
        if (signal.aborted) return;
        replay.receive(typeof data === 'string' ? data : decoder.decode(data));
        for (const settle of unanswered) settle();
      };
      current.onclose = ({ code, reason }) => {
        signal.removeEventListener('abort', abort);
        for (const settle of unanswered) settle(failure(`${name} closed before the agent answered.`));
        if (code === NORMAL_CLOSURE) return resolve();
        const how = `${wasOpen ? 'closed' : 'could not be opened'} (code ${code}${reason && `, ${quote(reason)}`})`;
        reject(failure(`${name} ${how}.`, wasOpen && code !== POLICY_VIOLATION));
      };
    });
  }

  return {
    async open() {
      const { signal } = link;
      const backoff = new Backoff(link);
      for (;;) {
        const { fresh } = replay;
        let opened = Infinity;
        try {
          return await connect(signal, () => {
            if (wasOpen) replay.reconnected();
            wasOpen = true;
            opened = performance.now();
            link.status('open');
            firstAttemptOver();
          }).finally(firstAttemptOver);
        } catch (error) {
          if (replay.fresh > fresh || performance.now() - opened > STEADY) backoff.reset();
          await backoff.wait(error);
        }
      }
    },

    async send({ messages, metadata, text }) {
      await firstAttempt;
      // A queued action would reach the agent later, unannounced, when the person may have tried again.
      if (socket?.readyState !== WebSocket.OPEN) throw failure(`${name} is not open, so nothing was sent.`);
      socket.send(JSON.stringify({ messages, metadata, text }));
      if (text === undefined && !messages.some(actionOf)) return 'sent';
      // A socket gives no receipt, so the next frame stands in for one.
      await new Promise<void>((resolve, reject) => {
        const settle = (fault?: Error): void => {
          cancelTimer();
          unanswered.delete(settle);
          if (fault) reject(fault);
          else resolve();
        };
        const cancelTimer = startTimer(link.limits.timeout, settle);
        unanswered.add(settle);
      });
      return 'sent';
    },
  };
};
