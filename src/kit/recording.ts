import { failure, type WireFault } from '../shared/failure.js';
import { isFault, messageOf } from '../shared/fault.js';
import { type Limits, withDefaults } from '../shared/limits.js';
import type { Item } from '../stream/items.js';
import { ModelAnswer } from '../stream/models/index.js';
import { Reader } from '../stream/reader.js';
import { EventParser, type ServerEvent } from '../stream/server-events.js';

/** A file has no content type. It is an event stream if it has data, and starts as one or as the headers before one. */
const isEventStream = (text: string): boolean =>
  /^\s*(?:(?:data|event|id|retry)?:|HTTP\/\d)/.test(text) && /^\uFEFF?data: ?[[{]/m.test(text);

function* eventsIn(text: string, limits: Limits): Generator<ServerEvent> {
  const parser = new EventParser(limits);
  // The last event is passed on even if it is cut, so that the place where it breaks is told.
  yield* parser.feed(`${text.replace(/^\uFEFF/, '')}\n\n`);
  yield* parser.end();
}

/** Reads all that an agent or a model has sent, as a host would have read it from the response. */
export function readRecording(
  text: string,
  options: { limits: Limits; take(items: Item[]): void; report(fault: WireFault): void },
): void {
  try {
    new Reader({ ...options, ModelAnswer }).readWhole(isEventStream(text) ? eventsIn(text, options.limits) : text);
  } catch (error) {
    options.report(isFault(error) ? error : failure(`The stream failed: ${messageOf(error)}`, 'cut'));
  }
}

/** One message, or one attempt at a message, in a text. */
export interface FoundMessage {
  /** Absent if its JSON is broken. It has not been validated. */
  message?: unknown;
  /** As it was written. */
  text: string;
  line: number;
  column: number;
}

/**
 * The messages in a text of any framing, or in a recorded stream, as a host finds them.
 *
 * @example
 * const messages = findMessages(modelOutput).map(({ message }) => message);
 */
export function findMessages(text: string, { limits }: { limits?: Partial<Limits> } = {}): FoundMessage[] {
  const found: FoundMessage[] = [];
  const take = (items: Item[]) => {
    for (const item of items) {
      if ((item.type !== 'message' && item.type !== 'broken') || !item.source?.text) continue;
      const { text, locate } = item.source;
      found.push({ ...(item.type === 'message' && { message: item.value }), text, ...locate(0) });
    }
  };
  readRecording(text, { limits: withDefaults(limits), take, report: () => {} });
  return found;
}
