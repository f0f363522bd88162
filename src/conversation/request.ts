import { failure, type WireFault } from '../shared/failure.js';
import { toFault } from '../shared/fault.js';
import { overLimit } from '../shared/limits.js';
import { Deadline } from '../shared/time.js';
import type { Agent, SentAction, TurnError } from '../surface/parties.js';
import type { State } from '../surface/state.js';
import type { Surface } from '../surface/surface.js';
import type { LiveTurn } from './turn.js';

export function turnErrorOf(error: unknown): TurnError {
  const { code, message, reason = 'other', status }: WireFault = toFault(error, 'TRANSPORT_ERROR');
  return { code, message, reason, ...(status && { status }) };
}

/**
 * One turn on its way to the agent and back. It keeps the action's surface busy, and sees to it that the turn ends.
 *
 * | Stage       | Until                                                                                  |
 * | ----------- | -------------------------------------------------------------------------------------- |
 * | `waiting`   | The turns before it have ended, on a wire that takes one at a time                     |
 * | `open`      | Its response ends, and the turn with it. Or the response is empty, and then it is…     |
 * | `listening` | The standing stream has answered it and fallen quiet, or `limits.timeout` has run out |
 */
export class Request {
  stage: 'waiting' | 'open' | 'listening' = 'waiting';
  /** Its own response has brought something. */
  hasContent = false;
  /** The standing stream has brought something that answers it. */
  isAnswered = false;
  /** The agent has given some sign since it was sent. */
  isHeard = false;
  /** An error that the agent reported in the middle of its response. The page has been told. */
  fault: WireFault | undefined;
  /** The surface of its action. */
  readonly surface: Surface | undefined;
  readonly #controller = new AbortController();
  readonly #onStop: (() => void)[] = [];
  readonly #silence = new Deadline(() => this.#failForSilence());
  /** A socket gives no receipt, so an action there may go unheard for longer than its surface should be busy. */
  readonly #busyLimit = new Deadline(() => this.#release());
  #holdsSurface = true;

  constructor(
    readonly turn: LiveTurn,
    readonly state: State,
    readonly agent: Agent,
  ) {
    const { input, outgoing } = turn;
    const surface = input && 'action' in input ? state.surfaces.get(input.action.surfaceId) : undefined;
    this.surface = surface?.agent === agent ? surface : undefined;
    outgoing?.action?.sending.keepOpen();
    this.#setSurface({ busy: true, failed: false });
    turn.onEnd(() => {
      this.#silence.set(Infinity);
      this.#release();
      if (turn.outcome === 'failed') this.#setSurface({ failed: true });
      if (outgoing?.action) this.#endSending(outgoing.action);
      if (turn.outcome === 'done') return;
      this.#controller.abort();
      if (turn.outcome === 'stopped') this.#tellAgent();
    });
  }

  /** Aborts if the turn is stopped or fails. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  onStop(tell: () => void): void {
    this.#onStop.push(tell);
  }

  open(): void {
    this.stage = 'open';
    this.#waitForSilence();
  }

  /** The answer will come over the standing stream. */
  listen(): void {
    this.stage = 'listening';
    if (this.isAnswered) this.#release();
    else this.#busyLimit.set(Date.now() + this.state.settings.limits.timeout);
    // An agent owes no answer to an error.
    if (this.isHeard || 'errors' in this.turn.input!) this.heard();
  }

  heard(): void {
    if (!this.turn.isRunning || this.stage === 'waiting') return;
    this.isHeard = true;
    if (this.stage === 'open') return this.#waitForSilence();
    this.#silence.set(Infinity);
    this.turn.endWhenQuiet();
  }

  /** The standing stream has brought something that answers it. */
  answer(): void {
    this.isAnswered = true;
    this.turn.noteContent();
    this.heard();
    if (this.stage === 'listening') this.#release();
  }

  /** Ends the turn as failed, and tells the page why. */
  fail(error: unknown): void {
    if (!this.turn.isRunning) return;
    if (error !== this.fault) this.state.events.report(toFault(error, 'TRANSPORT_ERROR'), { agent: this.agent });
    this.turn.end('failed', { error: turnErrorOf(error) });
  }

  /** Its connection is closing. The agent is not asked to stop, since nobody has changed their mind. */
  abandon(): void {
    this.#onStop.length = 0;
    const isInDoubt = this.surface && !this.isAnswered && !(this.stage === 'listening' && this.isHeard);
    if (isInDoubt) this.fail(failure('The action was cut off, and may not have reached the agent.', 'cut'));
    else this.turn.end(this.stage === 'listening' ? 'done' : 'stopped');
  }

  /** If the turn has not changed the surface, its reply may yet come by another way, such as the page's own. */
  #endSending({ sending, surface }: SentAction): void {
    if (this.turn.outcome !== 'done') sending.cancel();
    else if (this.turn.hasTouched(surface)) sending.end();
    else sending.deadline = Date.now() + this.state.settings.limits.timeout;
  }

  #waitForSilence(): void {
    this.#silence.set(Date.now() + this.state.settings.limits.silence);
  }

  #failForSilence(): void {
    const fault = overLimit(this.state.settings.limits, 'silence', 'The agent has sent nothing for too long');
    this.#tellAgent();
    this.fail(Object.assign(fault, { reason: 'silence' }));
  }

  #tellAgent(): void {
    for (const tell of this.#onStop.splice(0)) tell();
  }

  /** Once it has let go of the surface, a later action may have made that busy. */
  #release(): void {
    this.#busyLimit.set(Infinity);
    if (this.#holdsSurface) this.#setSurface({ busy: false });
    this.#holdsSurface = false;
  }

  #setSurface(change: Partial<Pick<Surface, 'busy' | 'failed'>>): void {
    if (!this.surface) return;
    Object.assign(this.surface, change);
    this.state.changed(this.surface.id);
  }
}
