import type { Fault } from '../shared/fault.js';
import { Framer, type FramerSink } from '../stream/framer.js';
import type { Surface } from '../surface/surface.js';
import { preview } from '../surface/update.js';
import type { Sender } from './apply.js';
import type { Inbox } from './inbox.js';

/** Brings one text into an inbox: its messages, its faults, its prose and, while it is arriving, its previews. */
export class TextReader implements FramerSink {
  readonly framer: Framer;
  #isComplete = false;
  #previewed: Surface | undefined;

  constructor(
    readonly inbox: Inbox,
    readonly sender: Sender,
  ) {
    this.framer = new Framer(this, inbox.state.settings.limits);
  }

  readAll(text: string): void {
    this.#isComplete = true;
    this.framer.push(text);
    this.framer.end();
  }

  dropPreview(): void {
    if (this.#isComplete) return;
    this.inbox.enqueue(() => {
      this.#previewed?.dropPreview();
      this.#previewed = undefined;
    });
  }

  message(value: unknown, repair?: Fault): void {
    this.dropPreview();
    this.inbox.message(value, this.sender, repair);
  }

  fault(fault: Fault, surfaceId?: string): void {
    this.dropPreview();
    this.inbox.refuse(fault, this.sender, surfaceId);
  }

  repair(fault: Fault): void {
    const { settings, events } = this.inbox.state;
    if (settings.validation === 'strict') this.inbox.refuse(fault, this.sender);
    else this.inbox.enqueue(() => events.report(fault, { agent: this.sender.agent }, 'warning'));
  }

  prose(text: string): void {
    this.inbox.prose(text, this.sender);
  }

  preview(key: string, surfaceId: string, components: unknown[]): void {
    const { settings, surfaces } = this.inbox.state;
    if (this.#isComplete || settings.validation === 'strict') return;
    this.inbox.enqueue(() => {
      const surface = surfaces.get(surfaceId);
      if (key !== surface?.dialect.componentsKey || !surface.accepts(this.sender.origin)) return;
      this.#previewed = surface;
      preview(surface, components);
    });
  }
}
