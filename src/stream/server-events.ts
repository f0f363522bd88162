import { tryJson } from '../shared/json.js';
import { type Limits, overLimit } from '../shared/limits.js';
import { type Reading, readPieces } from './bytes.js';
import { isError } from './errors.js';
import { type Locator, locatorOf, type Place } from './places.js';

/** One block of an event stream. `data` is empty where the block only sets the id or the delay. */
export interface ServerEvent {
  data: string;
  event?: string;
  id?: string;
  /** The milliseconds to wait before reconnecting. */
  retry?: number;
  /** Where each line of `data` starts in the stream. */
  starts?: Place[];
}

/** Finds the characters of an event's data in its stream. */
export function locatorOfEvent({ data, starts }: ServerEvent): Locator | undefined {
  if (!starts) return undefined;
  const inData = locatorOf(data);
  return (index) => {
    const { line, column } = inData(index);
    const start = starts[line - 1]!;
    return { line: start.line, column: start.column + column - 1 };
  };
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
export class EventParser {
  /** The lines that are no fields. */
  #stray = '';
  #line = '';
  #lineNumber = 0;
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
      if (isWhole) this.#lineNumber++;
      if (isWhole && line) this.#readField(line);
      else if (isWhole && this.#block) {
        yield { data: '', ...this.#block };
        this.#block = undefined;
      }
    }
  }

  /** The stream is over. Servers often leave out the blank line after their last event. */
  *end(): Generator<ServerEvent> {
    for (const event of this.feed('\n\n')) {
      if (isHalfJson(event.data)) throw new Error('it ended inside an event');
      // A block without its data may have been cut, and then its id must not count.
      if (event.data || event.id === undefined) yield event;
    }
    // Gemini ends a stream with an error as bare JSON.
    if (isError(tryJson(this.#stray))) yield { event: 'error', data: this.#stray };
  }

  #readField(line: string): void {
    const [head = '', name] = /^(data|event|id|retry|)(?:: ?|$)/.exec(line) ?? [];
    if (!head && this.#stray.length < LONGEST_STRAY) this.#stray += line;
    if (!name) return;
    const value = line.slice(head.length);
    const block = (this.#block ??= {});
    if (name === 'data') {
      block.data = block.data === undefined ? value : `${block.data}\n${value}`;
      (block.starts ??= []).push({ line: this.#lineNumber, column: head.length + 1 });
    }
    if (name === 'event') block.event = value;
    if (name === 'id' && !value.includes('\0')) block.id = value;
    if (name === 'retry' && /^\d+$/.test(value)) block.retry = Number(value);
  }
}

export async function* readServerEvents(response: Response, reading: Reading): AsyncGenerator<ServerEvent> {
  const parser = new EventParser(reading.limits);
  yield* readPieces(response, reading, (text) => parser.feed(text as string));
  yield* parser.end();
}
