import { logException } from '../shared/fault.js';
import type { Limits } from '../shared/limits.js';
import type { StoreEvents, Turn, TurnError, TurnInput } from '../surface/parties.js';
import { LiveTurn } from './turn.js';

/** What a transcript needs from its conversation. */
export interface TranscriptOwner {
  limits(): Limits;
  emit<Type extends 'turn' | 'text'>(type: Type, detail: StoreEvents[Type]): void;
  /** A turn came, went or changed. Without an id, all of them have. */
  turnChanged(turnId?: string): void;
}

/** The turns so far, in order. Nothing that happens to one of them costs time for the others. */
export class Transcript {
  /** The turns that have not ended, whether or not they are listed yet. */
  readonly running = new Set<LiveTurn>();
  /** The last turn with an input. */
  lastAsked: LiveTurn | undefined;
  readonly #turns = new Map<string, LiveTurn>();
  #list: readonly Turn[] | undefined;
  #unasked: LiveTurn | undefined;
  /** The characters of all prose. */
  #size = 0;
  /** Tells our ids from those of restored turns. */
  readonly #prefix = Math.random().toString(36).slice(2, 10);
  #count = 0;

  constructor(readonly owner: TranscriptOwner) {}

  get limits(): Limits {
    return this.owner.limits();
  }

  get turns(): readonly Turn[] {
    return (this.#list ??= Array.from(this.#turns.values(), ({ data }) => data));
  }

  get(id: string): LiveTurn | undefined {
    return this.#turns.get(id);
  }

  /** Makes a turn, which `begin` then shows to the page. One without an input shows itself with its first part. */
  create(input?: TurnInput, label?: string, id = `${this.#prefix}-${++this.#count}`): LiveTurn {
    const turn = new LiveTurn(this, id, input, label);
    this.running.add(turn);
    return turn;
  }

  /** Lists a turn with an input: last, or in the place of the turn whose id it has. */
  begin(turn: LiveTurn): void {
    this.endUnasked();
    // Only the last turn can be retried.
    const { lastAsked } = this;
    if (lastAsked) lastAsked.undo = undefined;
    if (lastAsked && !lastAsked.isRunning) lastAsked.outgoing = undefined;
    this.lastAsked = turn;
    this.#size -= this.#turns.get(turn.id)?.size ?? 0;
    this.#insert(turn);
  }

  /** The turn for something that the agent says unasked. */
  unasked(): LiveTurn {
    if (!this.#unasked?.isRunning) {
      this.#unasked = this.create();
      this.#unasked.endWhenQuiet();
    }
    this.#unasked.noteContent();
    return this.#unasked;
  }

  endUnasked(error?: TurnError): void {
    this.#unasked?.end(error ? 'failed' : 'done', { error });
  }

  /** Replaces every turn. None may be running. */
  replace(turns: readonly Turn[]): void {
    this.#turns.clear();
    this.#size = 0;
    this.lastAsked = undefined;
    for (const data of turns) {
      const turn = LiveTurn.restored(this, data);
      this.#turns.set(turn.id, turn);
      this.#size += turn.size;
      if (turn.input) this.lastAsked = turn;
    }
    this.#notify();
  }

  changed(turn: LiveTurn): void {
    if (this.#turns.get(turn.id) !== turn) {
      if (turn.isRunning && turn.hasParts && !turn.input) this.#insert(turn);
      return;
    }
    if (!turn.input && !turn.hasParts && !turn.isRunning) this.#turns.delete(turn.id);
    this.#notify(turn.id);
  }

  /** Prose counts towards the limit on what a host holds, and past it the oldest turns are forgotten. */
  said(turn: LiveTurn, text: string): void {
    this.#size += text.length;
    for (const oldest of this.#size > this.limits.stateSize ? this.#turns.values() : []) {
      if (this.#size <= this.limits.stateSize || oldest.isRunning) break;
      this.#size -= oldest.size;
      this.#turns.delete(oldest.id);
      this.#notify(oldest.id);
    }
    this.owner.emit('text', { text, turnId: turn.id });
    if (!turn.input && turn === this.#unasked && turn.size > this.limits.messageSize) turn.end('done');
  }

  ended(turn: LiveTurn): void {
    this.running.delete(turn);
    if (this.#turns.get(turn.id) !== turn) return;
    this.changed(turn);
    this.owner.emit('turn', { turn: turn.data });
  }

  #insert(turn: LiveTurn): void {
    this.#turns.set(turn.id, turn);
    this.#notify(turn.id);
    this.owner.emit('turn', { turn: turn.data });
  }

  #notify(turnId?: string): void {
    this.#list = undefined;
    try {
      this.owner.turnChanged(turnId);
    } catch (error) {
      logException(error);
    }
  }
}
