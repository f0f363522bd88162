import type { Fault } from '../shared/fault.js';
import type { Source } from './places.js';

export interface MessageItem {
  type: 'message';
  value: unknown;
  /** What was wrong with its JSON. */
  repair?: Fault;
  /** Only a message that came as text has one. */
  source?: Source;
  /** The wire has delivered it before, so its faults have been reported and its call has been made. */
  seen?: boolean;
}

/** One thing that an agent said, whatever wire and framing it came in. */
export type Item =
  | MessageItem
  /** `apart` says that it is a new utterance, and does not continue the prose before it. */
  | { type: 'prose'; text: string; apart?: boolean }
  /** An attempt at a message that could not be read. */
  | { type: 'broken'; fault: Fault; surfaceId?: string; source: Source }
  /** JSON between messages that is not quite JSON. */
  | { type: 'irregular'; fault: Fault; source: Source }
  /** Further components of a message that is still arriving. `preview-end` follows, however that message ends. */
  | { type: 'preview'; key: string; surfaceId: string; components: unknown[] }
  | { type: 'preview-end'; surfaceId: string };

export const messageItem = (value: unknown): MessageItem => ({ type: 'message', value });
