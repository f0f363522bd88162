import type { Questions } from '../functions/questions.js';
import type { Parts } from '../parts.js';
import { Outlet } from './outlet.js';
import { CommitQueue } from './queue.js';
import { Settings } from './settings.js';
import type { Surface } from './surface.js';

const MAX_ABSENT = 10_000;

/** What we remember of an id that has no surface. */
export interface Absence {
  readonly deleted: boolean;
  /** The messages that have named it since. */
  messages: number;
  stale: boolean;
}

/** The parts of one store, which its surfaces share. */
export class Context {
  readonly settings = new Settings();
  readonly queue = new CommitQueue();
  readonly surfaces = new Map<string, Surface>();
  readonly outlet = new Outlet(this.settings, this.queue, this.surfaces);
  readonly absent = new Map<string, Absence>();
  #questions: Questions | undefined;

  /** Only for what follows from a call or from a 1.0 message, which waited for them. */
  get functions(): NonNullable<Parts['functions']> {
    return this.settings.parts.functions!;
  }

  get questions(): Questions {
    return (this.#questions ??= new this.functions.Questions());
  }

  noteAbsent(id: string, deleted: boolean): Absence {
    const absence = { deleted, messages: 0, stale: false };
    if (id.length < 1000) this.absent.set(id, absence);
    if (this.absent.size > MAX_ABSENT) this.absent.delete(this.absent.keys().next().value!);
    return absence;
  }

  /** Tells the hosts that a surface came, went or changed as a whole. */
  changed(surfaceId: string): void {
    for (const audience of this.outlet.audiences) audience.changed(surfaceId);
  }

  delete(surface: Surface): void {
    this.surfaces.delete(surface.id);
    this.noteAbsent(surface.id, true);
    this.#questions?.cancel(surface);
    surface.setStatus('deleted');
  }
}
