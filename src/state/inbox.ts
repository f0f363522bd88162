import { chunkFailed, type Fault, toFault } from '../fault.js';
import { adopt, isObject, own } from '../json.js';
import { loadPart, type PartName, parts } from '../parts.js';
import { messageKeysOf, openEnvelope } from '../protocol/envelope.js';
import { partsFor } from '../protocol/needs.js';
import { family } from '../protocol/v0-9.js';
import { readClean } from '../stream/clean.js';
import { Application, type Arrival } from './apply.js';
import type { Context } from './context.js';

/** Returns the parts that it must wait for, if any. */
type Task = (failure?: Fault) => PartName[] | void;

/** The envelope and its payload do not count as levels of JSON, nor do the list of components and its entries. */
const ENVELOPE_LEVELS = 2;

/** Takes input in every form, and applies its messages strictly in order. */
export class Inbox {
  #tasks: Task[] = [];
  #next = 0;
  /** Counts the tasks that have run. */
  #done = 0;
  #draining = false;
  /** Set while messages wait for a part. */
  loading: Promise<void> | undefined;

  constructor(readonly context: Context) {}

  receive(input: unknown, arrival: Arrival): void {
    const done = this.#done;
    if (typeof input === 'string') this.#text(input, arrival);
    else {
      const wrapped = !messageKeysOf(input)[0] && own(input, 'messages');
      const batch = Array.isArray(input) ? input : Array.isArray(wrapped) ? wrapped : [input];
      for (const message of batch) this.message(message, arrival);
    }
    // The start of the batch is in the state, and must not be painted without the rest.
    if (this.loading && this.#done > done) this.context.queue.hold(this.loaded());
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

  /** Resolves when no message waits any more. */
  async loaded(): Promise<void> {
    while (this.loading) await this.loading;
  }

  #drain(failure?: Fault): void {
    if (this.#draining || this.loading) return;
    this.#draining = true;
    try {
      for (let task; (task = this.#tasks[this.#next++]); failure = undefined, this.#done++) {
        const needed = task(failure);
        if (!needed) continue;
        this.#next--;
        const resume = (failure?: Fault) => {
          this.loading = undefined;
          this.#drain(failure);
        };
        this.loading = Promise.all(needed.map(loadPart)).then(
          () => resume(),
          (error: unknown) => resume(chunkFailed(error)),
        );
        return void this.context.queue.track(this.loading);
      }
      this.clear();
    } finally {
      this.#draining = false;
    }
  }

  message(input: unknown, arrival: Arrival, repair?: Fault): void {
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
      if (failure) return context.outlet.report(failure, { peer: arrival.peer, surfaceId: envelope.surfaceId });
      const name = envelope.family;
      const strict = context.settings.validation === 'strict';
      // A message that is past a limit is not read, and may be circular.
      const unread = fault || parts.functions ? undefined : message;
      const needed = partsFor(unread, envelope, strict).filter((part) => !parts[part]);
      if (needed[0]) return needed;
      const pick = name === 'v0.9' ? family : parts[name]!.family;
      const previous = context.surfaces.get(envelope.surfaceId!)?.dialect;
      const dialect = pick(envelope.version, isObject(message) && !fault ? message : {}, previous, strict);
      new Application(context, envelope, dialect, arrival).run(message, fault, repair);
    });
  }

  /** Applies complete text. */
  #text(text: string, arrival: Arrival): void {
    const rest = readClean(text, this.context.settings.limits.messageSize, (message) => this.message(message, arrival));
    if (!rest.trim()) return;
    if (parts.streaming) return parts.streaming.readText(this, rest, arrival);
    this.enqueue((failure) => {
      if (failure) return this.context.outlet.report(failure, { peer: arrival.peer });
      if (!parts.streaming) return ['streaming'];
      // Its messages go before those that were received while it waited.
      const later = this.#tasks.splice(this.#next);
      parts.streaming.readText(this, rest, arrival);
      this.#tasks = this.#tasks.concat(later);
    });
  }
}
