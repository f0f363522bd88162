import { tryJson } from '../shared/json.js';
import { type Limits, overLimit } from '../shared/limits.js';
import { type Reading, readPieces } from './bytes.js';
import { isError } from './errors.js';

/** One block of an event stream. `data` is empty where the block only sets the id or the delay. */
export interface ServerEvent {
  data: string;
  event?: string;
  id?: string;
  /** The milliseconds to wait before reconnecting. */
  retry?: number;
}

/** The end marker that model APIs made common. */
export const DONE = '[DONE]';

const LONGEST_STRAY = 16_384;

export const hasType = (response: Response, type: string): boolean =>
  !!response.headers.get('content-type')?.toLowerCase().includes(type);

export const isEventStream = (response: Response): boolean => hasType(response, 'text/event-stream');

const isHalfJson = (data: string): boolean =>
  /^\s*[[{]/.test(data) && tryJson(data) === undefined && tryJson(data.slice(data.lastIndexOf('\n') + 1)) === undefined;

/** The HTML standard's event stream. Unlike the usual libraries, it also gives the blocks that have no data. */
class EventParser {
  /** The lines that are no fields. */
  stray = '';
  #line = '';
  #endedInReturn = false;
  #block: Partial<ServerEvent> | undefined;

  constructor(readonly limits: Limits) {}

  *feed(text: string): Generator<ServerEvent> {
    const lines = text.slice(this.#endedInReturn && text[0] === '\n' ? 1 : 0).split(/\r\n?|\n/);
    this.#endedInReturn = text.endsWith('\r');
    for (const [index, piece] of lines.entries()) {
      const line = this.#line + piece;
      if (line.length + (this.#block?.data?.length ?? 0) > this.limits.messageSize) {
        throw overLimit(this.limits, 'messageSize', 'A server-sent event is too large');
      }
      const isWhole = index < lines.length - 1;
      this.#line = isWhole ? '' : line;
      if (isWhole && line) this.#readField(line);
      else if (isWhole && this.#block) {
        yield { data: '', ...this.#block };
        this.#block = undefined;
      }
    }
  }

  #readField(line: string): void {
    const [head = '', name] = /^(data|event|id|retry|)(?:: ?|$)/.exec(line) ?? [];
    if (!head && this.stray.length < LONGEST_STRAY) this.stray += line;
    if (!name) return;
    const value = line.slice(head.length);
    const block = (this.#block ??= {});
    if (name === 'data') block.data = block.data === undefined ? value : `${block.data}\n${value}`;
    if (name === 'event') block.event = value;
    if (name === 'id' && !value.includes('\0')) block.id = value;
    if (name === 'retry' && /^\d+$/.test(value)) block.retry = Number(value);
  }
}

export async function* readServerEvents(response: Response, reading: Reading): AsyncGenerator<ServerEvent> {
  const parser = new EventParser(reading.limits);
  yield* readPieces(response, reading, (text) => parser.feed(text as string));

  // Servers often leave out the blank line after their last event.
  for (const event of parser.feed('\n\n')) {
    if (isHalfJson(event.data)) throw new Error('it ended inside an event');
    // A block without its data may have been cut, and then its id must not count.
    if (event.data || event.id === undefined) yield event;
  }
  // Gemini ends a stream with an error as bare JSON.
  if (isError(tryJson(parser.stray))) yield { event: 'error', data: parser.stray };
}
