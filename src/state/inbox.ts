import { Fault, messageOf, toFault } from '../fault.js';
import { adopt, isObject, own } from '../json.js';
import { type Envelope, messageKeysOf, openEnvelope } from '../protocol/envelope.js';
import { families, type FamilyName, loadFamily } from '../protocol/families.js';
import { v0_9 } from '../protocol/v0-9.js';
import { readChunks } from '../stream/chunks.js';
import { Framer } from '../stream/framer.js';
import type { StreamSource } from '../transport/transport.js';
import { Application, type Arrival } from './apply.js';
import type { Context } from './context.js';
import { preview } from './preview.js';
import type { Surface } from './surface.js';

/** Returns the family that it must wait for, if any. */
type Task = (failure?: Fault) => FamilyName | void;

/** The envelope and its payload do not count as levels of JSON, nor do the list of components and its entries. */
const ENVELOPE_LEVELS = 2;

/** Takes input in every form, and applies its messages strictly in order. */
export class Inbox {
  #tasks: Task[] = [];
  #next = 0;
  #draining = false;
  #loading: Promise<void> | undefined;

  constructor(readonly context: Context) {}

  receive(input: unknown, arrival: Arrival): void {
    if (typeof input === 'string') {
      const framer = this.#framer(arrival, false);
      framer.push(input);
      return framer.end();
    }
    const wrapped = !messageKeysOf(input)[0] && own(input, 'messages');
    const batch = Array.isArray(input) ? input : Array.isArray(wrapped) ? wrapped : [input];
    for (const message of batch) this.#message(message, arrival);
  }

  /** Rejects if the source fails. What it had delivered whole is kept. */
  async consume(source: StreamSource, arrival: Arrival, signal?: AbortSignal): Promise<void> {
    const framer = this.#framer(arrival, true);
    const take = (chunk: unknown) => {
      if (typeof chunk === 'string') framer.push(chunk);
      else this.receive(chunk, arrival);
      return this.#loading;
    };
    try {
      await readChunks(source, take, signal);
      if (!signal?.aborted) framer.end();
    } finally {
      framer.sink.close();
      while (this.#loading) await this.#loading;
    }
  }

  /** Runs `task` after all that has been received. */
  enqueue(task: Task): void {
    this.#tasks.push(task);
    this.#drain();
  }

  /** Marks the end of a stream for the surfaces that it touched. */
  settle({ touched }: Arrival): void {
    this.enqueue(() => {
      for (const id of touched ?? []) this.context.surfaces.get(id)?.settle();
      touched?.clear();
    });
  }

  clear(): void {
    this.#tasks.length = this.#next = 0;
  }

  #drain(failure?: Fault): void {
    if (this.#draining || this.#loading) return;
    this.#draining = true;
    try {
      for (let task; (task = this.#tasks[this.#next++]); failure = undefined) {
        const needed = task(failure);
        if (!needed) continue;
        this.#next--;
        const resume = (failure?: Fault) => {
          this.#loading = undefined;
          this.#drain(failure);
        };
        this.#loading = loadFamily(needed).then(resume as () => void, (error: unknown) =>
          resume(new Fault('CHUNK_FAILED', `The code for A2UI ${needed} did not load: ${messageOf(error)}`)),
        );
        return this.context.queue.track(this.#loading);
      }
      this.clear();
    } finally {
      this.#draining = false;
    }
  }

  #message(input: unknown, arrival: Arrival, repair?: Fault): void {
    if (arrival.filter?.(input) === false) return;
    const { context } = this;
    let message = input;
    let fault: Fault | undefined;
    try {
      message = adopt(input, context.settings.limits, -ENVELOPE_LEVELS * (own(input, 'updateComponents') ? 2 : 1));
    } catch (error) {
      fault = toFault(error, 'VALIDATION_FAILED');
    }
    this.enqueue((failure) => {
      const envelope = openEnvelope(message, (id) => context.surfaces.get(id)?.dialect);
      const family = families[envelope.family];
      if (failure) return context.outlet.report(failure, { peer: arrival.peer, surfaceId: envelope.surfaceId });
      if (!family) return envelope.family;
      const previous = context.surfaces.get(envelope.surfaceId!)?.dialect;
      const strict = context.settings.validation === 'strict';
      const dialect = family(envelope.version, isObject(message) && !fault ? message : {}, previous, strict);
      new Application(context, envelope, dialect, arrival).run(message, fault, repair);
    });
  }

  /** Reports text that is no message, in the dialect of its surface or else of the latest one. */
  #refuse(fault: Fault, arrival: Arrival, surfaceId?: string): void {
    this.enqueue(() => {
      const { surfaces } = this.context;
      const dialect = (surfaces.get(surfaceId!) ?? [...surfaces.values()].at(-1))?.dialect ?? v0_9;
      const envelope: Envelope = { keys: [], surfaceId, version: dialect.version, family: 'v0.9' };
      new Application(this.context, envelope, dialect, arrival).run(undefined, fault);
    });
  }

  #framer(arrival: Arrival, previews: boolean) {
    const { outlet, settings, surfaces } = this.context;
    const { peer } = arrival;
    let previewed: Surface | undefined;
    const close = () => this.enqueue(() => (previewed = void previewed?.dropPreview()));
    const sink = {
      close,
      message: (value: unknown, repair?: Fault) => {
        if (previews) close();
        this.#message(value, arrival, repair);
      },
      fault: (fault: Fault, surfaceId?: string) => {
        close();
        this.#refuse(fault, arrival, surfaceId);
      },
      repair: (fault: Fault) => {
        if (settings.validation === 'strict') this.#refuse(fault, arrival);
        else outlet.report(fault, { peer }, 'warning');
      },
      prose: (text: string) => this.enqueue(() => void outlet.emit('text', { text }, { peer })),
      preview: (key: string, surfaceId: string, components: unknown[]) => {
        if (!previews || settings.validation === 'strict') return;
        this.enqueue(() => {
          const surface = surfaces.get(surfaceId);
          const updates = surface?.dialect.version ? 'updateComponents' : 'surfaceUpdate';
          if (key === updates && surface?.accepts(arrival.site)) preview((previewed = surface), components);
        });
      },
    };
    return new Framer(sink, settings.limits);
  }
}
