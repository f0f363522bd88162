import { TURN_QUIET } from '../shared/budgets.js';
import type { JsonObject } from '../shared/json.js';
import { Deadline } from '../shared/time.js';
import type { Agent, OpenTurn, SentAction, Turn, TurnError, TurnInput, TurnPart } from '../surface/parties.js';
import type { Surface } from '../surface/surface.js';
import type { Undo } from '../surface/undo.js';
import type { Transcript } from './transcript.js';

/** What it takes to send an action or some errors, and to send them again. */
export interface Outgoing {
  readonly agent: Agent;
  readonly messages: JsonObject[];
  readonly metadata?: JsonObject;
  /** Absent after a restore. */
  readonly action?: SentAction;
}

/** A turn as it happens. It gathers what the agent says, and `data` is all that the page sees of it. */
export class LiveTurn implements OpenTurn {
  outcome: Turn['outcome'] = 'running';
  outgoing: Outgoing | undefined;
  undo: Undo | undefined;
  /** It was restored without a secret that it carried, so it cannot be sent again. */
  lostSecret = false;
  /** The characters of its prose. */
  size = 0;
  /** Resolves at its end. */
  readonly ended: Promise<Turn>;
  readonly #onEnd: (() => void)[] = [];

  #parts: TurnPart[] = [];
  #error: TurnError | undefined;
  #data: Turn | undefined;
  readonly #touched = new Set<Surface>();
  /** Set once nothing but quiet can tell its end. */
  #quiet: Deadline | undefined;
  #lastContent = Infinity;
  #lastPart = Date.now();

  constructor(
    readonly transcript: Transcript,
    readonly id: string,
    readonly input?: TurnInput,
    readonly label?: string,
  ) {
    this.ended = new Promise((resolve) => this.onEnd(() => resolve(this.data)));
  }

  static restored(transcript: Transcript, { id, input, label, parts, outcome, error }: Turn): LiveTurn {
    const turn = new LiveTurn(transcript, id, input, label);
    turn.outcome = outcome;
    turn.#parts = [...parts];
    turn.#error = error;
    for (const part of parts) turn.size += part.type === 'text' ? part.text.length : 0;
    return turn;
  }

  get isRunning(): boolean {
    return this.outcome === 'running';
  }

  get hasParts(): boolean {
    return this.#parts.length > 0;
  }

  get data(): Turn {
    const { id, input, label, outcome } = this;
    const error = this.#error;
    this.#data ??= {
      id,
      ...(input && { input }),
      ...(label && { label }),
      parts: [...this.#parts],
      outcome,
      ...(error && { error }),
    };
    return this.#data;
  }

  onEnd(listener: () => void): void {
    this.#onEnd.push(listener);
  }

  say(text: string, apart = false): void {
    const last = this.#parts.at(-1);
    const continued = last?.type === 'text' && !apart ? last : undefined;
    if (!continued && !text.trim()) return;
    if (continued) this.#parts.pop();
    this.size += text.length;
    this.#add({ type: 'text', text: (continued?.text ?? '') + text });
    this.transcript.said(this, text);
  }

  touch(surface: Surface): void {
    surface.touchedIn = this;
    if (this.isRunning) this.#touched.add(surface);
    else surface.rest();
  }

  hasTouched(surface: Surface): boolean {
    return this.#touched.has(surface);
  }

  show(surface: Surface): void {
    const earlier = surface.shownIn;
    surface.shownIn = this;
    if (earlier !== this) earlier?.lose(surface);
    if (!this.#lists(surface)) this.#add({ type: 'surface', surfaceId: surface.id });
    else this.#changed();
  }

  /** Gives a place here to the surfaces that undoing its `failed` attempt has left without one. */
  inherit(failed: LiveTurn, surfaces: ReadonlyMap<string, Surface>): void {
    const ids = failed.#parts.flatMap((part) => (part.type === 'surface' ? part.surfaceId : []));
    for (const id of [...ids, ...(failed.undo?.deleted ?? []).map(({ id }) => id)]) {
      const surface = surfaces.get(id);
      const home = surface?.shownIn as LiveTurn | undefined;
      if (!surface || (home && home.id !== this.id && home.#lists(surface))) continue;
      // It has the same id, and yet is an earlier turn, so that the agent may show the surface again.
      surface.shownIn = failed;
      this.#add({ type: 'surface', surfaceId: id });
    }
  }

  #lists({ id }: Surface): boolean {
    return this.#parts.some((part) => part.type === 'surface' && part.surfaceId === id);
  }

  /** An answer keeps the record of what it showed. What came unasked does not, or a dashboard would fill the memory. */
  lose(surface: Surface): void {
    this.#touched.delete(surface);
    if (!this.input) this.#parts = this.#parts.filter((part) => part.type === 'text' || part.surfaceId !== surface.id);
    this.#changed();
  }

  /** Something has come for it over a standing stream. */
  noteContent(): void {
    this.#lastContent = Date.now();
    this.#waitForQuiet();
  }

  /**
   * It is done after some quiet that follows its content. So that neither no answer nor a ticking clock keeps it running,
   * it is also done `limits.timeout` after its last prose or surface.
   */
  endWhenQuiet(): void {
    if (!this.isRunning) return;
    this.#lastPart = Date.now();
    this.#quiet ??= new Deadline(() => this.end('done'));
    this.#waitForQuiet();
  }

  /** `isComplete` says that the agent has marked the end, so that what a surface still lacks will not come. */
  end(
    outcome: Exclude<Turn['outcome'], 'running'>,
    { error, isComplete }: { error?: TurnError; isComplete?: boolean } = {},
  ): void {
    if (!this.isRunning) return;
    this.outcome = outcome;
    this.#error = error;
    this.#quiet?.set(Infinity);
    for (const surface of this.#touched) {
      if (surface.shownIn === this) surface.restatement?.end();
      if (surface.touchedIn !== this) continue;
      if (outcome === 'done' && !isComplete) surface.rest();
      else surface.settle(outcome === 'done');
    }
    if (outcome === 'done') this.undo = this.outgoing = undefined;
    this.#data = undefined;
    for (const listener of this.#onEnd.splice(0)) listener();
    this.#touched.clear();
    this.transcript.ended(this);
  }

  #waitForQuiet(): void {
    const { timeout } = this.transcript.limits;
    if (this.isRunning) this.#quiet?.set(Math.min(this.#lastContent + TURN_QUIET, this.#lastPart + timeout));
  }

  #add(part: TurnPart): void {
    this.#parts.push(part);
    this.#lastPart = Date.now();
    this.#waitForQuiet();
    this.#changed();
  }

  #changed(): void {
    this.#data = undefined;
    this.transcript.changed(this);
  }
}
