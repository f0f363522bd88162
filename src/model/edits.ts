/**
 * Whose value a place holds when both the person and the agent have written to it.
 *
 * The model always holds what is on screen. An edited cell also keeps what the agent had there and what each action has
 * sent from there, and `decide` settles every write from those three values:
 *
 * | The person's value is            | The agent's write                                                            |
 * | -------------------------------- | ---------------------------------------------------------------------------- |
 * | What an action sent              | Wins, so that a form can be reset                                            |
 * | Changed since, and it is a reply | Loses. If it empties the place, only what was appended since stays           |
 * | Otherwise not known to the agent | Wins if it names this very path, or brings a value that is new for the agent |
 */
import { equal } from '../shared/json.js';
import { type Keys, startsWith, toPointer } from '../shared/pointer.js';
import type { Cell } from './cell.js';

/** What a person typed over the agent's value. */
export interface Edit {
  /** The agent's own last value here. */
  base: unknown;
  /** What actions have carried from here, oldest first. */
  sent: Sent[];
}

interface Sent {
  readonly by: Sending;
  /** The part of the person's value that the agent has and has not dealt with yet. */
  value: unknown;
  /** The value as the agent knows it: what was sent, or what it has written since. */
  known: unknown;
}

/** How a write by the agent came. */
export interface WriteOptions {
  /** It may be an old write, so it does not win over an edit merely by naming its exact path. */
  readonly repeated?: boolean;
  /** The same object for all writes of one reply: its turn, stream or batch. */
  readonly reply?: object;
  /** It builds the surface anew, so a place that it leaves empty says nothing about what is typed there. */
  readonly anew?: boolean;
  /** It is no news from the agent, and leaves these edits as they are, whatever it holds. */
  readonly spares?: 'unsent' | 'all';
}

/** A path under a cell, which stays with the cell's item if that moves. */
export type Place = readonly [from: Cell, keys: Keys];

/** A reply that writes to more places than this is no answer to one form, and is not followed further. */
const MAX_WRITTEN = 1000;

/** One action on its way to the agent and back: the places that it carried, and which of them a reply has written. */
export class Sending {
  cancelled = false;
  readonly #written = new Map<string, object | undefined>();

  /** No reply is expected after `deadline`, by `Date.now()`. */
  constructor(
    readonly places: readonly Place[],
    public deadline: number,
  ) {}

  get isOpen(): boolean {
    return Date.now() < this.deadline;
  }

  /** Its reply is over. */
  end(): void {
    this.deadline = 0;
  }

  /** It did not reach the agent, so its edits count as unsent again. */
  cancel(): void {
    this.cancelled = true;
    this.end();
  }

  /** It is on its way, or on its way again, and its turn will say when the reply is over. */
  keepOpen(): void {
    this.cancelled = false;
    this.deadline = Infinity;
    this.#written.clear();
  }

  carries(keys: Keys): boolean {
    return this.#paths.some((path) => startsWith(keys, path));
  }

  get #paths(): Keys[] {
    return this.places.filter(([from]) => from.attached).map(([from, keys]) => [...from.keys, ...keys]);
  }

  /** Whether a write at `keys` is part of the reply to this action: no other reply has written there yet. */
  isAnsweredBy(keys: Keys, reply: object | undefined): boolean {
    if (!this.isOpen || !this.#paths.some((path) => startsWith(keys, path) || startsWith(path, keys))) return false;
    for (let length = 0; length <= keys.length; length++) {
      const pointer = toPointer(keys.slice(0, length));
      if (this.#written.has(pointer) && (!reply || this.#written.get(pointer) !== reply)) return false;
    }
    return true;
  }

  noteWritten(keys: Keys, reply: object | undefined): void {
    this.#written.set(toPointer(keys), reply);
    if (this.#written.size > MAX_WRITTEN) this.end();
  }
}

/** Records that `sending` carries `value` from an edited place, unless that is known. */
export function noteSent(edit: Edit, sending: Sending, value: unknown): void {
  if (edit.sent.some(({ by }) => by === sending)) return;
  const last = lastSent(edit);
  edit.sent = [...edit.sent.filter((sent) => sent === last || sent.by.isOpen), { by: sending, value, known: value }];
}

export const lastSent = (edit: Edit): Sent | undefined => edit.sent.findLast(({ by }) => !by.cancelled);

/** Whether the agent has never received `value`, which is what an edited place holds. */
export function isUnsent(edit: Edit, value: unknown): boolean {
  const sent = lastSent(edit);
  return !sent || !equal(value, sent.value);
}

const isEmpty = (value: unknown) => value == null || value === '' || equal(value, []);

/**
 * The agent has `written` to the place of an edit, which held `typed`. Returns what the person keeps, and brings the
 * edit up to date; or nothing, if the write wins.
 */
export function decide(
  edit: Edit,
  typed: unknown,
  written: unknown,
  write: WriteOptions & { readonly keys: Keys; readonly exact: boolean },
): { value: unknown } | undefined {
  const sent = lastSent(edit);
  if (write.spares === 'all') return { value: typed };
  if (!isUnsent(edit, typed)) return undefined;
  if (write.spares) return { value: typed };
  if (!sent || !edit.sent.some(({ by }) => by.isAnsweredBy(write.keys, write.reply))) {
    const isOldNews =
      equal(written, edit.base) || (sent && equal(written, sent.value)) || (write.anew && isEmpty(written));
    return !write.exact && isOldNews ? { value: typed } : undefined;
  }
  edit.base = written;
  sent.known = written;
  const { value } = sent;
  const wasAppendedTo = typeof typed === 'string' && typeof value === 'string' && typed.startsWith(value);
  if (!isEmpty(written) || !wasAppendedTo) return { value: typed };
  sent.value = '';
  return { value: typed.slice(value.length) };
}
