import { defaultDialect, dialectOf, missingChunk } from '../protocol/dialects.js';
import { adoptMessage, type Envelope, openEnvelope } from '../protocol/envelope.js';
import { CHUNK_ORDER_WAIT } from '../shared/budgets.js';
import { addTo } from '../shared/collections.js';
import { type Fault, toFault } from '../shared/fault.js';
import { sizeOf } from '../shared/json.js';
import { overLimit } from '../shared/limits.js';
import type { Chunk } from '../shared/load.js';
import { withTimeout } from '../shared/time.js';
import type { Item, MessageItem } from '../stream/items.js';
import { itemsOf } from '../stream/reader.js';
import type { State } from '../surface/state.js';
import { preview } from '../surface/update.js';
import { Application, type Sender } from './apply.js';
import { resendOf } from './resend.js';

interface Task {
  /** The surface that it concerns, whose tasks keep their order whatever happens. */
  readonly surfaceId?: string;
  /** Says `wait` if it lacks a chunk. */
  run(): 'wait' | void;
}

/**
 * Takes input in every form, and applies its messages in order.
 *
 * A message waits for the chunk of its dialect, and for that of the extended catalog. For a moment everything waits with
 * it, so that a batch is painted whole and prose keeps its place. If the chunk is slow or fails, only that surface's
 * messages go on waiting, and they are applied whenever the chunk arrives.
 */
export class Inbox {
  #tasks: Task[] = [];
  #next = 0;
  /** Tasks that others have overtaken, by surface. */
  readonly #waiting = new Map<string | undefined, Task[]>();
  #waitingSize = 0;
  readonly #requested = new Set<Chunk<unknown>>();
  #count = 0;
  /** Tasks are gathered but not run: a batch is being taken, or earlier tasks are running. */
  #gathering = false;
  /** Set while everything waits for a chunk. */
  #pause: Promise<void> | undefined;

  constructor(readonly state: State) {}

  /** Set while input has to wait for a chunk. A stream does well to wait with it. */
  get pause(): Promise<void> | undefined {
    return this.#pause?.then(() => this.pause);
  }

  /** Applies one batch: a message, an array, `{messages}`, or complete text. */
  receive(input: unknown, sender: Sender): void {
    this.take(itemsOf(input, this.state.settings), sender);
  }

  /** Applies the items of one batch. */
  take(items: readonly Item[], sender: Sender): void {
    const { filter, restored } = sender;
    if (!restored) this.state.catchUp?.();
    if (filter) items = items.filter((item) => item.type !== 'message' || filter(item.value) !== false);
    const repeated = resendOf(items, sender);
    const from = repeated ? { ...sender, repeat: true, resend: repeated.resend } : sender;
    this.#gather(() => {
      for (const item of repeated?.items ?? items) {
        if (item.type === 'message') this.#takeMessage(item, from);
        else this.enqueue(() => this.#applyOther(item, from), item.type === 'broken' ? item.surfaceId : undefined);
      }
      if (repeated) this.enqueue(() => repeated.resend.surfaces.forEach((resent) => resent?.end()));
    });
  }

  #takeMessage(item: MessageItem, sender: Sender): void {
    const input = item.value;
    const { settings, surfaces } = this.state;
    const open = (message: unknown) => openEnvelope(message, (id) => surfaces.get(id)?.dialect);
    const order = sender.restored?.order ?? ++this.#count;
    let message: unknown;
    let fault: Fault | undefined;
    try {
      message = adoptMessage(input, settings.limits);
      if (this.#waiting.size) this.#countWaiting(message, open(message).surfaceId);
    } catch (error) {
      fault = toFault(error, 'VALIDATION_FAILED');
    }
    // A refused message may be circular, so no more than its envelope is looked at.
    const readable = fault ? undefined : message;
    const first = open(readable ?? input);
    // Asking now, not when its turn comes, also holds back the start of its batch.
    this.#request(first, sender);

    const run = () => {
      const envelope = open(readable ?? input);
      if (this.#request(envelope, sender)) return 'wait';
      const previous = surfaces.get(envelope.surfaceId!)?.dialect;
      const dialect = dialectOf(readable, envelope, previous, settings.validation === 'strict');
      const application = new Application(this.state, dialect, envelope.surfaceId, sender, order, item.source);
      return fault ? application.refuse(fault, item.seen) : application.apply({ ...item, value: readable }, envelope);
    };
    this.enqueue(run, first.surfaceId);
  }

  #applyOther(item: Exclude<Item, MessageItem>, sender: Sender): void {
    const { surfaces, settings, events } = this.state;
    const { agent, origin } = sender;
    const isStrict = settings.validation === 'strict';
    const surfaceId = 'surfaceId' in item ? item.surfaceId : undefined;
    const surface = surfaces.get(surfaceId!);
    if (item.type === 'prose') {
      if (sender.turnFor) sender.turnFor().say(item.text, item.apart);
      else events.emit('text', { text: item.text }, { agent });
    } else if (item.type === 'broken' || (item.type === 'irregular' && isStrict)) {
      // The agent is told in the dialect of that surface, or else of the latest one.
      const dialect = (surface ?? [...surfaces.values()].at(-1))?.dialect ?? defaultDialect;
      new Application(this.state, dialect, surfaceId, sender, this.#count, item.source).refuse(item.fault);
    } else if (item.type === 'irregular') events.report(item.fault, { agent, source: item.source }, 'warning');
    else if (!surface?.accepts(origin) || isStrict) return;
    else if (item.type === 'preview-end') surface.dropPreview();
    else if (item.key === surface.dialect.componentsKey) {
      sender.turnFor?.(surface);
      preview(surface, item.components);
    }
  }

  /** Marks the end of a stream for the surfaces that it touched. */
  settle({ touched }: Sender): void {
    this.enqueue(() => {
      for (const id of touched ?? []) this.state.surfaces.get(id)?.settle();
      touched?.clear();
    });
  }

  /** Runs `run` after all that has been received. */
  enqueue(run: Task['run'], surfaceId?: string): void {
    this.#gather(() => this.#tasks.push({ run, surfaceId }));
  }

  clear(): void {
    this.#tasks = [];
    this.#next = 0;
    this.#waiting.clear();
    this.#waitingSize = 0;
  }

  /** Lets `take` add tasks, and then runs them all, unless this is a part of something that will. */
  #gather(take: () => void): void {
    if (this.#gathering) return take();
    this.#gathering = true;
    try {
      take();
      this.#drain();
    } finally {
      this.#gathering = false;
    }
  }

  #drain(): void {
    const { events } = this.state;
    while (this.#next < this.#tasks.length && !this.#pause) {
      const task = this.#tasks[this.#next++]!;
      const { surfaceId } = task;
      const isHeldUp = surfaceId !== undefined && this.#waiting.has(surfaceId);
      if (isHeldUp || task.run() === 'wait') addTo(this.#waiting, surfaceId, task);
    }
    this.#tasks.splice(0, this.#next);
    this.#next = 0;
    // Without a page there are no frames to count diagnostics by, so each batch has its own count.
    if (!events.hosts.size) events.summarise();
  }

  /** Fetches the chunks that a message needs. Returns whether any is still missing. */
  #request(envelope: Envelope, sender: Sender): boolean {
    const needed = [missingChunk(envelope), this.state.settings.extension];
    const missing = needed.filter((chunk) => chunk && !chunk.module);
    for (const chunk of missing) this.#load(chunk!, envelope, sender);
    return missing.length > 0;
  }

  #load(chunk: Chunk<unknown>, envelope: Envelope, { agent }: Sender): void {
    const { settings, events, queue } = this.state;
    const isFirst = !this.#requested.has(chunk);
    if (!isFirst && !chunk.failed) return;
    const loading = chunk.load(settings.limits.timeout).catch((fault: unknown) => {
      if (isFirst) events.report(fault, { agent, surfaceId: envelope.surfaceId });
    });
    queue.waitFor(loading);
    if (isFirst) {
      this.#requested.add(chunk);
      void chunk.arrived.then(() => this.#resume());
      this.#pauseFor(loading);
    }
  }

  #pauseFor(loading: Promise<unknown>): void {
    const pause = withTimeout(Promise.all([loading, this.#pause]), CHUNK_ORDER_WAIT)
      .catch(() => {})
      .then(() => {
        if (this.#pause === pause) this.#pause = undefined;
        this.#resume();
      });
    this.#pause = pause;
    this.state.queue.waitFor(pause);
  }

  /** Gives the tasks that were overtaken another try, before all others. */
  #resume(): void {
    this.#gather(() => {
      this.#tasks = [...this.#waiting.values(), this.#tasks].flat();
      this.#waiting.clear();
    });
    if (!this.#waiting.size) this.#waitingSize = 0;
  }

  #countWaiting(message: unknown, surfaceId: string | undefined): void {
    const { limits } = this.state.settings;
    if (this.#waiting.has(surfaceId)) this.#waitingSize += sizeOf(message);
    if (this.#waitingSize > limits.stateSize) {
      throw overLimit(limits, 'stateSize', 'Too many messages wait for a part of the renderer to load');
    }
  }
}
