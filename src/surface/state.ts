import { TypedTexts } from '../model/typed-texts.js';
import { Events } from './events.js';
import { PendingCalls } from './pending-calls.js';
import { CommitQueue } from './queue.js';
import { Settings } from './settings.js';
import type { Surface } from './surface.js';

/** How many ids without a surface are remembered, and up to what length. */
const MAX_ABSENT = 10_000;
const MAX_ABSENT_ID = 1000;

/** What we remember of an id that has no surface. */
export interface Absence {
  readonly deleted: boolean;
  /** The messages that have named it since. */
  messages: number;
  /** The page and the agent have been told that it needs resending. */
  stale: boolean;
}

/** All that one store holds: its surfaces, and what they share. */
export class State {
  readonly settings = new Settings();
  readonly queue = new CommitQueue();
  /** In the order in which they show. */
  readonly surfaces = new Map<string, Surface>();
  readonly events: Events = new Events(this.settings, this.queue, this);
  readonly calls = new PendingCalls();
  readonly typed = new TypedTexts();
  readonly absent = new Map<string, Absence>();
  /** Set while saved surfaces are being put back a few at a time. It puts back the given one now, or else all. */
  catchUp: ((surfaceId?: string) => void) | undefined;
  #lastOrder = 0;

  /** Every surface, those that are still to be put back included. */
  get all(): Surface[] {
    this.catchUp?.();
    return [...this.surfaces.values()];
  }

  /** Puts a new surface in its place: last, unless its message had to wait. */
  add(surface: Surface): void {
    const { surfaces } = this;
    const later =
      surface.order < this.#lastOrder ? [...surfaces.values()].filter(({ order }) => order > surface.order) : [];
    for (const { id } of later) surfaces.delete(id);
    for (const one of [surface, ...later]) surfaces.set(one.id, one);
    if (!later.length) this.#lastOrder = surface.order;
    this.absent.delete(surface.id);
  }

  delete(surface: Surface): void {
    this.surfaces.delete(surface.id);
    this.noteAbsent(surface.id, true);
    this.calls.cancel(surface);
    surface.shownIn?.lose(surface);
    surface.setStatus('deleted');
  }

  noteAbsent(id: string, deleted: boolean): Absence {
    const absence = { deleted, messages: 0, stale: false };
    if (id.length < MAX_ABSENT_ID) this.absent.set(id, absence);
    if (this.absent.size > MAX_ABSENT) this.absent.delete(this.absent.keys().next().value!);
    return absence;
  }

  /** Tells the hosts that a surface came, went or changed. */
  changed(surfaceId: string): void {
    for (const host of this.events.hosts) host.changed(surfaceId);
  }
}
