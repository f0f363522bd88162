import type { Fault } from '../fault.js';
import { needsFunctions } from '../protocol/needs.js';
import { v0_9 } from '../protocol/v0-9.js';
import { Framer, type FramerSink } from '../stream/framer.js';
import { Application, type Arrival } from './apply.js';
import type { Inbox } from './inbox.js';
import type { Peer } from './peer.js';
import { preview } from './preview.js';
import type { Surface } from './surface.js';

/** Emits the agent's words in their place among its messages. */
export const passProse = (inbox: Inbox, text: string, peer: Peer): void =>
  inbox.enqueue(() => void inbox.context.outlet.emit('text', { text }, { peer }));

/** Brings text into an inbox: its messages, its faults, its prose and its previews. */
export class TextReader implements FramerSink {
  readonly framer: Framer;
  #previewed: Surface | undefined;

  /** `streams` says that the text comes in pieces. */
  constructor(
    readonly inbox: Inbox,
    readonly arrival: Arrival,
    readonly streams = false,
  ) {
    this.framer = new Framer(this, inbox.context.settings.limits);
  }

  message(value: unknown, repair?: Fault): void {
    this.dropPreview();
    this.inbox.message(value, this.arrival, repair);
  }

  fault(fault: Fault, surfaceId?: string): void {
    this.dropPreview();
    this.#refuse(fault, surfaceId);
  }

  repair(fault: Fault): void {
    const { settings, outlet } = this.inbox.context;
    if (settings.validation === 'strict') this.#refuse(fault);
    else outlet.report(fault, { peer: this.arrival.peer }, 'warning');
  }

  prose(text: string): void {
    passProse(this.inbox, text, this.arrival.peer);
  }

  preview(key: string, surfaceId: string, components: unknown[]): void {
    const { settings, surfaces } = this.inbox.context;
    if (!this.streams || settings.validation === 'strict') return;
    this.inbox.enqueue((failure) => {
      if (!settings.parts.functions && needsFunctions(components)) return failure ? undefined : ['functions'];
      const surface = surfaces.get(surfaceId);
      const updates = surface?.dialect.version ? 'updateComponents' : 'surfaceUpdate';
      if (key === updates && surface?.accepts(this.arrival.site)) preview((this.#previewed = surface), components);
    });
  }

  dropPreview(): void {
    if (this.streams) this.inbox.enqueue(() => (this.#previewed = void this.#previewed?.dropPreview()));
  }

  /** Reports text that is no message, in the dialect of its surface or else of the latest one. */
  #refuse(fault: Fault, surfaceId?: string): void {
    const { context } = this.inbox;
    this.inbox.enqueue(() => {
      const { surfaces } = context;
      const dialect = (surfaces.get(surfaceId!) ?? [...surfaces.values()].at(-1))?.dialect ?? v0_9;
      const envelope = { keys: [], surfaceId, version: dialect.version, family: 'v0.9' as const };
      new Application(context, envelope, dialect, this.arrival).run(undefined, fault);
    });
  }
}
