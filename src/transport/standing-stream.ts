import { REPLAY_QUIET, RESEND_LONGEST, RESEND_QUIET, RESTATING } from '../shared/budgets.js';
import { listOf, own, textOf } from '../shared/json.js';
import { Deadline } from '../shared/time.js';
import type { Delivery } from '../store/apply.js';
import type { Item } from '../stream/items.js';
import type { ServerEvent } from '../stream/server-events.js';
import { fingerprint, MEMORY, remember } from './fingerprint.js';

/** The most prose that one entry of the history holds. Past it, the history is full. */
const LONGEST_PROSE = 2 ** 20;
/** The characters of messages that may be held back at once. */
const MOST_HELD = 2 ** 24;

/** Prose as it is, since it may be cut differently next time, and anything else as a fingerprint. */
type Entry = string | number;

/** How far a new connection has retold the history: some entries, and some characters of the next. */
interface Retelling {
  entries: number;
  characters: number;
  hasMessage: boolean;
  /** Every event of it was known by its id. */
  byIds: boolean;
}

const fromTheStart = (): Retelling => ({ entries: 0, characters: 0, hasMessage: false, byIds: true });

function entryOf(item: Item): Entry | undefined {
  if (item.type === 'prose') return item.text;
  if (item.type === 'message') return fingerprint(item.source?.text ?? item.value);
  return 'fault' in item ? fingerprint(item.fault.message) : undefined;
}

/**
 * A stream that outlives its connections. After a reconnect, a server may resume at an event id, replay from the start,
 * resend its present state or just continue, and it does not say which.
 *
 * So what a new connection opens with is gathered, and applied as one batch of which only the end result counts. No
 * message is left out for looking like an earlier one. What repeats the history from its start is only marked as seen,
 * so that prose is not said twice, no function runs twice and no error is reported twice.
 *
 * | A new connection is | While                                   | Its items are held until                          |
 * | ------------------- | --------------------------------------- | ------------------------------------------------- |
 * | Retelling           | It matches the history from its start   | The history ends, or `REPLAY_QUIET` passes        |
 * | Resending           | It has just begun to say something else | `RESEND_QUIET` passes, at most `RESEND_LONGEST`   |
 * | Restating           | `RESTATING` has not passed since        | Not held, but a write may still be an old one     |
 */
export class StandingStream {
  lastEventId = '';
  /** What the stream has said, from its start. */
  #history: Entry[] = [];
  /** How many items were new, and how many were not. They tell whether a connection was of any use. */
  fresh = 0;
  repeated = 0;

  /** The fingerprints of each event's id and of its data. */
  #events = new Map<number, number>();
  /** Those of the history, while it is being told again. */
  #earlierEvents: Map<number, number> | undefined;
  /** A new connection has yet to speak. */
  #isFirst = false;
  /** From a reconnect until the server says something new. */
  #isResuming = false;
  /** The person has said something on this connection, so what looks like a replay may be the answer. */
  #isAsked = false;
  #retelling: Retelling | undefined;
  /** Part of a retelling or of a resent state has been applied, so the screen may not be where the history ends. */
  #isBehind = false;
  #held: Item[] = [];
  #heldSize = 0;
  /** When the server began to say something other than the history, while that is being gathered. */
  #resendBegan: number | undefined;
  #restatingUntil = 0;
  readonly #quiet = new Deadline(() => this.#release('whole'));

  constructor(readonly deliver: (items: Item[], delivery: Delivery) => void) {}

  /** Where it stands, with the first `length` entries of its history. */
  save(length: number): { lastEventId: string; history: Entry[] } | undefined {
    return this.#history.length
      ? { lastEventId: this.lastEventId, history: this.#history.slice(0, length) }
      : undefined;
  }

  restore(saved: unknown): void {
    this.lastEventId = textOf(own(saved, 'lastEventId'));
    this.#history = listOf(own(saved, 'history')).filter(
      (entry) => typeof entry === 'string' || typeof entry === 'number',
    );
  }

  connected(): void {
    if (!this.#history.length) return;
    this.#isResuming = true;
    this.#isAsked = false;
    this.#isFirst = true;
    if (!this.#retelling) this.#earlierEvents = undefined;
    this.#retelling ??= fromTheStart();
    if (this.#held.length) this.#quiet.set(Date.now() + REPLAY_QUIET);
  }

  /** `isClean` says that the server ended the connection itself, so it had said all. */
  disconnected(isClean: boolean): void {
    // Half a replay would put an old screen back. The next connection will start it over, or go on with it.
    if (!isClean && this.#retelling?.hasMessage) return this.#quiet.set(Infinity);
    this.#isBehind ||= !isClean && this.#resendBegan !== undefined;
    this.#release(isClean ? 'whole' : 'part');
    this.#retelling = undefined;
  }

  /** The person has said something. The answer is news, even if it is what came next the last time. */
  asked(): void {
    this.#isAsked = true;
    this.#restatingUntil = 0;
    if (this.#retelling?.hasMessage && !this.#held.length) this.#leaveHistory();
  }

  /** Takes the items of one event or frame. */
  take(items: Item[], event?: ServerEvent): void {
    const [id, data] = event?.id ? [fingerprint(event.id), fingerprint(event.data)] : [];
    if (this.#isFirst && items[0]) this.#readOpening(items[0], id, data);
    const isKnown = id !== undefined && (this.#earlierEvents ?? this.#events).get(id) === data;
    if (id !== undefined) remember(this.#events, id, data!);
    if (isKnown && this.#isResuming && !this.#retelling) {
      this.repeated++;
      return;
    }
    if (this.#retelling && !isKnown) this.#retelling.byIds = false;

    let next = 0;
    while (this.#retelling && next < items.length && this.#retells(items[next]!, this.#retelling)) next++;
    if (next < items.length) this.#takeNews(items.slice(next));
    if (this.#heldSize > MOST_HELD) this.#release('part');
  }

  /** Tells from a new connection's first item what the server is about. */
  #readOpening(item: Item, id: number | undefined, data: number | undefined): void {
    this.#isFirst = false;
    const known = this.#events.get(id!);
    if (this.#opensHistory(item)) {
      this.#retelling = fromTheStart();
      this.#held = [];
      this.#earlierEvents ??= this.#events;
      this.#events = new Map();
    } else if (known === undefined) return;
    else if (known !== data) {
      // An id that is used for something new shows that it has begun anew.
      this.#history = [];
      this.#events.clear();
    } else if (!this.#retelling?.hasMessage) {
      // It has resumed a little before the last id.
      this.#retelling = undefined;
    }
  }

  #opensHistory(item: Item): boolean {
    const [first] = this.#history;
    return item.type === 'prose' ? `${first}`.startsWith(item.text) : entryOf(item) === first;
  }

  /** Holds `item` back as seen, if it is what the history has next. */
  #retells(item: Item, retelling: Retelling): boolean {
    const entry = entryOf(item);
    const expected = this.#history[retelling.entries];
    if (entry === undefined) return true;
    let rest = '';
    if (typeof entry === 'string' && typeof expected === 'string') {
      const due = expected.slice(retelling.characters, retelling.characters + entry.length);
      if (!entry.startsWith(due)) return false;
      rest = entry.slice(due.length);
      retelling.characters += due.length;
      this.#hold({ type: 'prose', text: due });
      if (retelling.characters < expected.length) return true;
    } else if (entry !== expected) return false;
    else if (item.type === 'message') {
      retelling.hasMessage = true;
      this.#hold({ ...item, seen: true });
    }
    retelling.entries++;
    retelling.characters = 0;
    if (retelling.entries === this.#history.length) this.#endReplay(retelling);
    if (rest) this.#takeNews([{ type: 'prose', text: rest }]);
    return true;
  }

  #hold(item: Item): void {
    this.repeated++;
    this.#held.push(item);
    this.#heldSize += (item.type === 'message' && item.source?.text.length) || 0;
    this.#quiet.set(Date.now() + REPLAY_QUIET);
  }

  /** The whole history has been told again. Events that are known by their ids are the very same, and are dropped. */
  #endReplay({ byIds, hasMessage }: Retelling): void {
    const isAnswer = this.#isAsked && !hasMessage;
    const wasBehind = this.#isBehind;
    this.#held = byIds && !wasBehind ? [] : this.#held.filter(({ type }) => type === 'message' || isAnswer);
    this.#retelling = undefined;
    this.#isBehind = false;
    this.#restatingUntil = Date.now() + RESTATING;
    if (wasBehind) this.#resendBegan = Date.now();
    else this.#release('part');
  }

  /** The server has left the history. If it had started over, its next replay will be of this telling. */
  #leaveHistory(): void {
    const { entries, characters, hasMessage } = this.#retelling!;
    this.#dropRetoldProse();
    this.#retelling = undefined;
    this.#isBehind = this.#isResuming = false;
    if (!hasMessage || !this.#history.length) return;
    if (characters) this.#history[entries] = (this.#history[entries] as string).slice(0, characters);
    this.#history.length = characters ? entries + 1 : entries;
  }

  /** Prose alone proves no replay: a server that goes on may well use the words that it began with. */
  #dropRetoldProse(): void {
    if (this.#retelling?.hasMessage) this.#held = this.#held.filter(({ type }) => type === 'message');
  }

  #takeNews(items: Item[]): void {
    const now = Date.now();
    if (this.#retelling) {
      this.#leaveHistory();
      this.#resendBegan = now;
      this.#restatingUntil = now + RESTATING;
    }
    this.#isResuming = false;
    this.fresh++;
    for (const item of items) this.#record(item);
    const repeat = now < this.#restatingUntil;
    if (repeat && items.some((item) => item.type === 'message' && own(item.value, 'createSurface')))
      this.#resendBegan ??= now;
    if (this.#resendBegan === undefined) return this.deliver(items, { repeat });
    for (const item of items) this.#held.push(item);
    this.#quiet.set(Math.min(now + RESEND_QUIET, this.#resendBegan + RESEND_LONGEST));
  }

  #record(item: Item): void {
    const history = this.#history;
    const last = history.at(-1);
    if (history.length >= MEMORY || (typeof last === 'string' && last.length > LONGEST_PROSE)) return;
    const entry = entryOf(item);
    if (typeof entry === 'string' && typeof last === 'string') history[history.length - 1] += entry;
    else if (entry !== undefined) history.push(entry);
  }

  #release(resent: 'whole' | 'part'): void {
    this.#quiet.set(Infinity);
    this.#dropRetoldProse();
    const held = this.#held;
    this.#held = [];
    this.#heldSize = 0;
    this.#resendBegan = undefined;
    if (!held.length) return;
    this.#isBehind ||= !!this.#retelling?.hasMessage;
    const isOld = held.every((item) => item.type === 'message' && item.seen);
    this.deliver(held, { resent, unasked: isOld && !this.#isAsked });
  }
}
