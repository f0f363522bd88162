import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { MESSAGE_KEYS } from '../protocol/envelope.js';
import { quote } from '../shared/fault.js';
import { isObject, tryJson } from '../shared/json.js';
import { type Limits, overLimit } from '../shared/limits.js';
import { readPieces } from './bytes.js';

/** The end marker that model APIs made common. */
export const DONE = '[DONE]';

export const hasType = (response: Response, type: string): boolean =>
  !!response.headers.get('content-type')?.toLowerCase().includes(type);

export const isEventStream = (response: Response): boolean => hasType(response, 'text/event-stream');

const isHalfJson = (data: string): boolean =>
  /^\s*[[{]/.test(data) && tryJson(data) === undefined && tryJson(data.slice(data.lastIndexOf('\n') + 1)) === undefined;

/** The server-sent events of a response. `onRetry` hears the server's `retry:` field. */
export async function* readServerEvents(
  response: Response,
  { limits, signal }: { limits: Limits; signal?: AbortSignal },
  onRetry?: (milliseconds: number) => void,
): AsyncGenerator<EventSourceMessage> {
  const events: EventSourceMessage[] = [];
  let overflowed = false;
  const parser = createParser({
    maxBufferSize: limits.messageSize,
    onEvent: (event) => events.push(event),
    onError: (error) => (overflowed ||= error.type === 'max-buffer-size-exceeded'),
    onRetry,
  });
  // The events before an oversized one still count.
  function* split(text: unknown) {
    parser.feed(text as string);
    yield* events.splice(0);
    if (overflowed) throw overLimit(limits, 'messageSize', 'A server-sent event is too large');
  }
  yield* readPieces(response, signal, split);

  // Servers often leave out the blank line after their last event, and the parser would drop it.
  for (const event of split('\n\n')) {
    if (isHalfJson(event.data)) throw new Error('it ended inside an event');
    yield event;
  }
}

/** Any event may carry A2UI, whatever its name, apart from those that servers use for their own business. */
export function carriesContent({ event = '', data }: EventSourceMessage, report: (error: string) => void): boolean {
  if (!/^(ping|heartbeat|keep-?alive|open|connected|done|end|close|error)$/.test(event)) return data.trim() !== '';
  const value = tryJson(data);
  if (event === 'error') {
    report(`The agent reported an error: ${quote(value ?? data)}.`);
    return false;
  }
  return (
    Array.isArray(value) || (isObject(value) && ['version', 'messages', ...MESSAGE_KEYS].some((key) => key in value))
  );
}
