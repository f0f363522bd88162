import { Compiler } from '../catalog/compiler.js';
import { Fault, quote, toFault } from '../fault.js';
import { type JsonObject, own } from '../json.js';
import { overLimit } from '../limits.js';
import type { Dialect, Operation } from '../protocol/dialect.js';
import { checkEnvelope, type Envelope } from '../protocol/envelope.js';
import type { Context } from './context.js';
import type { Peer } from './peer.js';
import { Surface } from './surface.js';
import { Update } from './update.js';

/** How a message reached us. */
export interface Arrival {
  readonly peer: Peer;
  /** The origin of the agent, if it came over a transport. */
  readonly site?: string;
  readonly repeat?: boolean;
  readonly filter?: (message: unknown) => boolean;
  /** Collects the surfaces that a stream touches, to settle them at its end. */
  readonly touched?: Set<string>;
}

/** One message on its way into the state. */
export class Application {
  readonly #compiler: Compiler;
  #surface: Surface | undefined;
  /** The agent is told of errors while this is set. */
  #replyIn: Dialect | undefined;
  #revision = 0;

  constructor(
    readonly context: Context,
    readonly envelope: Envelope,
    readonly dialect: Dialect,
    readonly arrival: Arrival,
  ) {
    this.#compiler = new Compiler(context.settings, dialect.syntax);
    this.#replyIn = dialect;
  }

  /** `fault` refuses the message unread, and `repair` says what was wrong with its JSON. */
  run(message: unknown, fault?: Fault, repair?: Fault): void {
    const { context, envelope, dialect, arrival } = this;
    const compiler = this.#compiler;
    const { surfaceId } = envelope;
    const surface = (this.#surface = surfaceId === undefined ? undefined : context.surfaces.get(surfaceId));
    if (arrival.repeat && surface?.accepts(arrival.site) && envelope.keys[0] === 'createSurface' && !fault) {
      // Only the creation is old news: what it carries inline may be the agent's present state.
      if (!own(own(message, 'createSurface'), 'components') && !own(own(message, 'createSurface'), 'dataModel')) return;
    }
    this.#count();
    try {
      if (fault) throw fault;
      if (repair) compiler.repair(repair, 'It was read without.');
      for (const fault of checkEnvelope(message, envelope, dialect, context.settings.validation)) {
        compiler.repair(fault, 'It is read as if it were right.');
      }
      const key = envelope.keys[0]!;
      const payload = own(message, key);
      // A version that `lenient` found inside the payload is not an unknown field as well.
      if (own(message, 'version') !== dialect.version) delete (Object(payload) as JsonObject).version;
      compiler.subject = `${key}: `;
      const operation = dialect.read(key, message as JsonObject, compiler);
      if (!operation) throw compiler.fault(`is not a message of version ${dialect.version}.`);
      compiler.subject = '';
      this.#perform(operation);
    } catch (error) {
      compiler.notes.length = 0;
      compiler.notes.push({ fault: toFault(error), severity: 'error' });
    }
    const to = { peer: arrival.peer, dialect: this.#replyIn, surfaceId };
    for (const { fault, severity } of compiler.notes) context.outlet.report(fault, to, severity);
  }

  #count(): void {
    const { context, envelope, arrival } = this;
    const surface = this.#surface;
    if (envelope.surfaceId === undefined) return;
    if (!surface) {
      const absence = context.absent.get(envelope.surfaceId) ?? context.noteAbsent(envelope.surfaceId, false);
      // A late message belongs to the surface that was deleted, not to the next one of that id.
      this.#revision = absence.deleted ? 1 : ++absence.messages;
    } else if (surface.accepts(arrival.site)) {
      surface.revision++;
      surface.settled = false;
      arrival.touched?.add(surface.id);
      context.changed(surface.id);
    }
  }

  #perform(operation: Operation): void {
    const { context, dialect, arrival } = this;
    const { surfaceId: id = '' } = this.envelope;
    const { call, response } = operation;
    const surface = this.#surface;
    const named = `The surface ${quote(id)}`;
    const foreign =
      surface &&
      !surface.accepts(arrival.site) &&
      new Fault('SURFACE_EXISTS', `${named} belongs to another agent. Use another id.`);

    if (call) return context.functions.answerCall(call, this, foreign ? undefined : surface, this.#compiler);
    if (response) {
      if (context.questions.answer(response.id, response.outcome, arrival.site)) return;
      return this.#warn('UNKNOWN_RESPONSE', `The response ${quote(response.id)} answers no open call, and is ignored.`);
    }
    if (foreign) throw foreign;
    if (surface && !surface.dialect.version !== !dialect.version && !(operation.delete && !surface.dialect.version)) {
      this.#replyIn = surface.dialect;
      throw new Fault(
        'VERSION_MISMATCH',
        `${named} speaks ${surface.dialect.version ?? 'v0.8'}, which ${dialect.version ?? 'v0.8'} cannot be mixed into.`,
      );
    }
    if (operation.delete) {
      return surface
        ? context.delete(surface)
        : this.#warn('SURFACE_NOT_FOUND', `${named} cannot be deleted: it does not exist.`);
    }
    if (surface && operation.create && !arrival.repeat) {
      throw new Fault('SURFACE_EXISTS', `${named} exists already. Update it, or send deleteSurface first.`);
    }
    if (!surface && !operation.create && !operation.implicit) throw this.#absent(id);
    const update = new Update(surface ?? this.#create(id), dialect, this.#compiler);
    update.run(surface && operation.create ? { ...operation, settings: undefined } : operation, arrival.repeat);
    arrival.touched?.add(id);
  }

  #warn(code: string, message: string): void {
    this.#compiler.notes.push({ fault: new Fault(code, message), severity: 'warning' });
  }

  #absent(surfaceId: string): Fault {
    const absence = this.context.absent.get(surfaceId);
    if (absence?.deleted)
      return new Fault('SURFACE_DELETED', `The surface ${quote(surfaceId)} was deleted, so the update is dropped.`);
    if (absence?.stale) this.#replyIn = undefined;
    else this.context.outlet.emit('surface', { surfaceId, status: 'stale' }, { peer: this.arrival.peer, surfaceId });
    if (absence) absence.stale = true;
    return new Fault(
      'SURFACE_NOT_FOUND',
      `The surface ${quote(surfaceId)} does not exist. Send createSurface, then resend its components and data.`,
    );
  }

  #create(id: string): Surface {
    const { surfaces, settings } = this.context;
    if (surfaces.size >= settings.limits.surfaces)
      throw overLimit(settings.limits, 'surfaces', 'There are too many surfaces');
    const surface = new Surface(this.context, id, this.dialect, this.arrival.peer);
    surface.revision = this.#revision;
    if (!this.dialect.version) surface.catalog = settings.everyCatalog;
    return surface;
  }
}
