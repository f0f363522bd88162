import { Compiler } from '../catalog/compiler.js';
import type { Dialect, Operation } from '../protocol/common/dialect.js';
import { canFollow, type Envelope, readMessage } from '../protocol/envelope.js';
import { Fault, quote, toFault } from '../shared/fault.js';
import { overLimit } from '../shared/limits.js';
import type { MessageItem } from '../stream/items.js';
import type { Source } from '../stream/places.js';
import type { Agent, OpenTurn } from '../surface/parties.js';
import { type Resend, Resent, ShownAgain } from '../surface/restatement.js';
import type { State } from '../surface/state.js';
import { Surface } from '../surface/surface.js';
import { Update } from '../surface/update.js';
import { answerCall } from './agent-call.js';

/** What a wire knows of some messages. */
export interface Delivery {
  /**
   * The wire may have delivered this before. Creating a surface that exists is then passed over, and a write that
   * repeats the agent's previous value leaves what the person typed, even at the exact path.
   */
  repeat?: boolean;
  /** Sees each message, after framing, and returns `false` for one that was already applied. */
  filter?: (message: unknown) => boolean;
  /** @internal This batch is what a server said on reconnecting, and `whole` if that was all it had to say. */
  resent?: 'whole' | 'part';
  /** @internal The wire itself adds `createSurface`, so showing a surface again is no error even at `strict`. */
  addsCreate?: boolean;
  /** @internal It answers nothing that the person said. */
  unasked?: boolean;
}

/** Who sent some messages, and what is known of the way they came. */
export interface Sender extends Delivery {
  readonly agent: Agent;
  /** The agent's origin, if they came over a transport. */
  readonly origin?: string;
  /** Collects the surfaces that a stream touches, to settle them at its end. */
  readonly touched?: Set<string>;
  /** Finds the turn for a message about a surface that exists, or else for prose, a new surface or anything else. */
  turnFor?(surface?: Surface): OpenTurn;
  /** Its `createSurface` in a later turn shows a surface again. */
  readonly showsAgain?: boolean;
  readonly resend?: Resend;
  /** The messages are a saved surface's, which shows in this order. The agent is not told what is wrong with them. */
  readonly restored?: { readonly order: number };
}

/** One message on its way into the state. Whatever goes wrong is reported, never thrown. */
export class Application {
  readonly #compiler: Compiler;
  readonly #surface: Surface | undefined;
  /** The agent is told of errors while this is set. */
  #replyIn: Dialect | undefined;
  /** The revision of a surface that this message creates. */
  #revision = 0;
  #turn: OpenTurn | undefined;
  #seen = false;

  /** `order` counts the messages that the store has received. */
  constructor(
    readonly state: State,
    readonly dialect: Dialect,
    readonly surfaceId: string | undefined,
    readonly sender: Sender,
    readonly order: number,
    readonly source?: Source,
  ) {
    this.#compiler = new Compiler(state.settings, dialect.syntax);
    this.#surface = surfaceId === undefined ? undefined : state.surfaces.get(surfaceId);
    this.#replyIn = dialect;
  }

  apply({ value, repair, seen = false }: MessageItem, envelope: Envelope): void {
    const compiler = this.#compiler;
    this.#seen = seen;
    let operation: Operation;
    try {
      if (repair) compiler.repair(repair, 'It was read as it was meant.');
      operation = readMessage(value, envelope, this.dialect, compiler);
    } catch (error) {
      return this.refuse(error, seen);
    }
    const isCall = operation.call ?? operation.response;
    if (isCall ? seen : this.#isOldNews(operation)) return;
    if (!isCall || this.#surface) this.#findTurn(operation.create);
    this.#count();
    try {
      this.#perform(operation);
    } catch (error) {
      this.#report(toFault(error));
      if (!this.state.events.listsAll || !compiler.strict) return;
    }
    for (const { fault, severity } of compiler.notes) this.#report(fault, severity);
  }

  /** Counts the message, and reports why it is not read. */
  refuse(error: unknown, seen = false): void {
    if (seen) return;
    this.#findTurn();
    this.#count();
    this.#report(toFault(error));
  }

  /** Of a repeated creation, only what it carries inline may be the agent's present state. */
  #isOldNews({ create, write, components }: Operation): boolean {
    const { repeat, resend, origin } = this.sender;
    return !!repeat && !resend && !!create && !write && !components && !!this.#surface?.accepts(origin);
  }

  #findTurn(creates = false): void {
    this.#turn = this.sender.turnFor?.(creates && !this.sender.repeat ? undefined : this.#surface);
  }

  #count(): void {
    const { state, surfaceId, sender } = this;
    const surface = this.#surface;
    if (surfaceId === undefined) return;
    if (!surface) {
      const absence = state.absent.get(surfaceId) ?? state.noteAbsent(surfaceId, false);
      // A late message belongs to the surface that was deleted, not to the next one of that id.
      this.#revision = absence.deleted ? 1 : ++absence.messages;
    } else if (surface.accepts(sender.origin)) {
      if (!this.#seen || !this.#resent()) surface.revision++;
      surface.settled = false;
      this.#touch(surface);
      state.changed(surface.id);
    }
  }

  #touch(surface: Surface): void {
    this.sender.touched?.add(surface.id);
    this.#turn?.touch(surface);
  }

  /** Gathers what this batch says of the surface, if the batch repeats one that was there before it. */
  #resent(): Resent | undefined {
    const { resend } = this.sender;
    const surface = this.#surface;
    if (!resend || this.surfaceId === undefined) return undefined;
    if (!resend.surfaces.has(this.surfaceId)) {
      const resent = surface && new Resent(surface, resend);
      resend.surfaces.set(this.surfaceId, resent);
      if (surface) surface.restatement = resent;
    }
    return resend.surfaces.get(this.surfaceId);
  }

  #perform(operation: Operation): void {
    const { state, dialect, sender, surfaceId = '' } = this;
    const { call, response } = operation;
    const surface = this.#surface;
    const named = () => `The surface ${quote(surfaceId)}`;
    const isForeign = surface && !surface.accepts(sender.origin);

    if (call) return answerCall(call, this, isForeign ? undefined : surface, this.#compiler);
    if (response) {
      if (state.calls.answer(response.id, response.outcome, sender.origin)) return;
      return this.#warn('UNKNOWN_RESPONSE', `The response ${quote(response.id)} answers no open call, and is ignored.`);
    }
    if (isForeign) throw new Fault('SURFACE_EXISTS', `${named()} belongs to another agent. Use another id.`);
    if (surface && !canFollow(surface.dialect, dialect, operation)) {
      this.#replyIn = surface.dialect;
      const problem = `speaks ${surface.dialect.name}, which ${dialect.name} cannot be mixed into.`;
      throw new Fault('VERSION_MISMATCH', `${named()} ${problem}`);
    }
    if (operation.delete) {
      if (surface) this.#turn?.undo?.noteDeleted(surface);
      if (surface) state.delete(surface);
      else if (!sender.resend) this.#warn('SURFACE_NOT_FOUND', `${named()} cannot be deleted: it does not exist.`);
      return;
    }
    if (!surface && !operation.create && !operation.implicit) throw this.#absent(surfaceId);
    const resent = this.#resent();
    if (!surface) return this.#update(this.#create(surfaceId), operation);
    if (!operation.create) return this.#update(surface, operation);

    if (resent) resent.isFromStart = true;
    else if (sender.repeat) operation = { ...operation, settings: undefined };
    else if (!this.#showAgain(surface)) {
      throw new Fault('SURFACE_EXISTS', `${named()} exists already. Update it, or send deleteSurface first.`);
    }
    this.#update(surface, operation);
  }

  /** Returns `false` where `createSurface` for a surface that exists is the agent's mistake. */
  #showAgain(surface: Surface): boolean {
    const { sender, state } = this;
    const turn = this.#turn;
    const isAllowed = sender.showsAgain && (state.settings.validation !== 'strict' || sender.addsCreate);
    if (!isAllowed || !turn || turn === surface.shownIn || surface.agent !== sender.agent) return false;
    surface.restatement?.end();
    surface.restatement = new ShownAgain(surface, turn.undo);
    turn.undo?.noteSettings(surface);
    surface.dialect = this.dialect;
    turn.show(surface);
    return true;
  }

  #update(surface: Surface, operation: Operation): void {
    const { dialect, sender } = this;
    const turn = this.#turn;
    const options = { repeated: sender.repeat, reply: turn?.input ? turn : sender };
    const update = new Update(surface, dialect, this.#compiler, turn?.undo, this.source);
    update.run(operation, options, () => {
      turn?.undo?.created.add(surface);
      this.#touch(surface);
      turn?.show(surface);
    });
  }

  #create(id: string): Surface {
    const { surfaces, settings } = this.state;
    if (surfaces.size >= settings.limits.surfaces) {
      throw overLimit(settings.limits, 'surfaces', 'There are too many surfaces');
    }
    const surface = new Surface(this.state, id, this.dialect, this.sender.agent, this.order);
    surface.revision = this.#revision;
    if (this.dialect.beginKey) surface.catalog = settings.everyCatalog;
    return surface;
  }

  /** The refusal of an update to a surface that is not there. The agent is asked for it only once. */
  #absent(surfaceId: string): Fault {
    const absence = this.state.absent.get(surfaceId);
    if (absence?.deleted) {
      return new Fault('SURFACE_DELETED', `The surface ${quote(surfaceId)} was deleted, so the update is dropped.`);
    }
    if (absence?.stale || this.#seen) this.#replyIn = undefined;
    else this.state.events.emit('surface', { surfaceId, status: 'stale' }, { agent: this.sender.agent, surfaceId });
    if (absence && !this.#seen) absence.stale = true;
    return new Fault(
      'SURFACE_NOT_FOUND',
      `The surface ${quote(surfaceId)} does not exist. Send createSurface, then resend its components and data.`,
    );
  }

  #warn(code: string, message: string): void {
    this.#compiler.notes.push({ fault: new Fault(code, message), severity: 'warning' });
  }

  #report(fault: Fault, severity?: 'error' | 'warning'): void {
    if (this.#seen) return;
    const to = {
      agent: this.sender.agent,
      dialect: this.sender.restored ? undefined : this.#replyIn,
      surfaceId: this.surfaceId,
      source: this.source,
    };
    this.state.events.report(fault, to, severity);
  }
}
