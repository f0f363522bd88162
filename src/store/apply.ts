import { Compiler } from '../catalog/compiler.js';
import type { Dialect, Operation } from '../protocol/common/dialect.js';
import { canFollow, type Envelope, readMessage } from '../protocol/envelope.js';
import { Fault, quote, toFault } from '../shared/fault.js';
import { overLimit } from '../shared/limits.js';
import type { Agent } from '../surface/parties.js';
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
}

/** Who sent some messages, and what is known of the way they came. */
export interface Sender extends Delivery {
  readonly agent: Agent;
  /** The agent's origin, if they came over a transport. */
  readonly origin?: string;
  /** Collects the surfaces that a stream touches, to settle them at its end. */
  readonly touched?: Set<string>;
}

/** One message on its way into the state. Whatever goes wrong is reported, never thrown. */
export class Application {
  readonly #compiler: Compiler;
  readonly #surface: Surface | undefined;
  /** The agent is told of errors while this is set. */
  #replyIn: Dialect | undefined;
  /** The revision of a surface that this message creates. */
  #revision = 0;

  /** `order` counts the messages that the store has received. */
  constructor(
    readonly state: State,
    readonly dialect: Dialect,
    readonly surfaceId: string | undefined,
    readonly sender: Sender,
    readonly order: number,
  ) {
    this.#compiler = new Compiler(state.settings, dialect.syntax);
    this.#surface = surfaceId === undefined ? undefined : state.surfaces.get(surfaceId);
    this.#replyIn = dialect;
  }

  /** `repair` says what was wrong with the message's JSON. */
  apply(message: unknown, envelope: Envelope, repair?: Fault): void {
    const compiler = this.#compiler;
    let operation: Operation;
    try {
      if (repair) compiler.repair(repair, 'It was read without.');
      operation = readMessage(message, envelope, this.dialect, compiler);
    } catch (error) {
      return this.refuse(error);
    }
    if (this.#isOldNews(operation)) return;
    this.#count();
    try {
      this.#perform(operation);
    } catch (error) {
      return this.#report(toFault(error));
    }
    for (const { fault, severity } of compiler.notes) this.#report(fault, severity);
  }

  /** Counts the message, and reports why it is not read. */
  refuse(error: unknown): void {
    this.#count();
    this.#report(toFault(error));
  }

  /** Of a repeated creation, only what it carries inline may be the agent's present state. */
  #isOldNews({ create, write, components }: Operation): boolean {
    const { repeat, origin } = this.sender;
    return !!repeat && !!create && !write && !components && !!this.#surface?.accepts(origin);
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
      surface.revision++;
      surface.settled = false;
      sender.touched?.add(surface.id);
      state.changed(surface.id);
    }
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
      if (surface) return state.delete(surface);
      return this.#warn('SURFACE_NOT_FOUND', `${named()} cannot be deleted: it does not exist.`);
    }
    if (surface && operation.create && !sender.repeat) {
      throw new Fault('SURFACE_EXISTS', `${named()} exists already. Update it, or send deleteSurface first.`);
    }
    if (!surface && !operation.create && !operation.implicit) throw this.#absent(surfaceId);
    const update = new Update(surface ?? this.#create(surfaceId), dialect, this.#compiler);
    update.run(surface && operation.create ? { ...operation, settings: undefined } : operation, {
      repeated: sender.repeat,
      reply: sender,
    });
    sender.touched?.add(surfaceId);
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
    if (absence?.stale) this.#replyIn = undefined;
    else this.state.events.emit('surface', { surfaceId, status: 'stale' }, { agent: this.sender.agent, surfaceId });
    if (absence) absence.stale = true;
    return new Fault(
      'SURFACE_NOT_FOUND',
      `The surface ${quote(surfaceId)} does not exist. Send createSurface, then resend its components and data.`,
    );
  }

  #warn(code: string, message: string): void {
    this.#compiler.notes.push({ fault: new Fault(code, message), severity: 'warning' });
  }

  #report(fault: Fault, severity?: 'error' | 'warning'): void {
    const to = { agent: this.sender.agent, dialect: this.#replyIn, surfaceId: this.surfaceId };
    this.state.events.report(fault, to, severity);
  }
}
