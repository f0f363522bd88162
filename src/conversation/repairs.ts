import { TURN_QUIET } from '../shared/budgets.js';
import type { JsonObject } from '../shared/json.js';
import { Deadline } from '../shared/time.js';

/** The errors that one turn tells of. */
const MAX_ERRORS = 20;

/** What repairs need from their connection. */
export interface Repairer {
  repairTurns(): number;
  /** No turn is running, so the agent will hear of all its errors at once. */
  isIdle(): boolean;
  /** Resolves once what has arrived is drawn, which may find further errors. */
  drawn(): Promise<void>;
  start(errors: JsonObject[]): void;
}

/** Gathers the errors that an agent is still to be told of, and decides when they start a turn. Each costs a model call. */
export class Repairs {
  #errors: JsonObject[] = [];
  /** The turns that errors have started since the person last said anything. */
  #inARow = 0;
  readonly #due = new Deadline(() => void this.repairer.drawn().then(() => this.#start()));

  constructor(readonly repairer: Repairer) {}

  /** `mayGoOn` says that more may be on its way over a standing stream, which does not mark the end of a turn. */
  add(error: JsonObject, mayGoOn: boolean): void {
    if (this.#errors.length >= MAX_ERRORS || this.#inARow >= this.repairer.repairTurns()) return;
    this.#errors.push(error);
    this.schedule(mayGoOn ? TURN_QUIET : 0);
  }

  schedule(delay = 0): void {
    if (this.#errors.length) this.#due.set(Date.now() + delay);
  }

  /** The person has said something. */
  allow(): void {
    this.#inARow = 0;
  }

  /** A turn has failed or was stopped. What it left unfinished is not the agent's to mend. */
  forbid(): void {
    this.#inARow = Infinity;
    this.clear();
  }

  clear(): void {
    this.#errors = [];
    this.#due.set(Infinity);
  }

  #start(): void {
    if (!this.#errors.length || !this.repairer.isIdle()) return;
    this.#inARow++;
    this.repairer.start(this.#errors.splice(0));
  }
}
