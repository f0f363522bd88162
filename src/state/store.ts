import { type Diagnostic, toFault } from '../fault.js';
import { clone, type JsonObject } from '../json.js';
import { loadPart, parts } from '../parts.js';
import { type Capabilities, capabilitiesOf } from '../protocol/outgoing.js';
import type { StreamSource } from '../transport/transport.js';
import { Context } from './context.js';
import { Inbox } from './inbox.js';
import type { Peer, StoreEvents } from './peer.js';
import type { StoreOptions } from './settings.js';
import { snapshotOf } from './snapshot.js';

/**
 * The state of a conversation's surfaces. It needs no DOM, and several `<a2ui-host>` elements can share one.
 *
 * @example
 * const store = new Store({ validation: 'strict' });
 * store.on('error', ({ message }) => console.log(message));
 * store.receive(modelOutput);
 */
export class Store {
  /** @internal */
  readonly context = new Context();
  /** @internal */
  readonly inbox = new Inbox(this.context);
  readonly #peer: Peer = {};

  constructor(options: StoreOptions = {}) {
    this.configure(options);
  }

  /** Changes the given settings, for the messages that follow. */
  configure(options: StoreOptions): void {
    this.context.settings.configure(options);
  }

  /** Applies one batch: a message, an array, `{messages}`, or complete text in any framing. Never throws. */
  receive(input: unknown, peer = this.#peer): void {
    this.inbox.receive(input, { peer });
  }

  /** Applies a stream as it arrives, and resolves at its end. A failure of the source is reported as an error. */
  async consume(source: StreamSource, { signal }: { signal?: AbortSignal } = {}, peer = this.#peer): Promise<void> {
    const arrival = { peer, touched: new Set<string>() };
    try {
      if (!parts.streaming) await this.context.queue.track(loadPart('streaming'));
      await parts.streaming!.readSource(this.inbox, source, arrival, signal);
    } catch (error) {
      const fault = toFault(error, 'TRANSPORT_ERROR');
      fault.message = `The stream failed: ${fault.message}`;
      if (!signal?.aborted) this.context.outlet.report(fault, { peer });
    }
    this.inbox.settle(arrival);
  }

  /** Listens for an event, and returns a function that stops. Returning `false` cancels an action. */
  on<Type extends keyof StoreEvents>(type: Type, listener: (detail: StoreEvents[Type]) => unknown): () => void {
    const { listeners } = this.context.outlet;
    const set = listeners.get(type) ?? new Set();
    listeners.set(type, set.add(listener));
    return () => void set.delete(listener);
  }

  get surfaceIds(): string[] {
    return [...this.context.surfaces.keys()];
  }

  get capabilities(): Capabilities {
    return capabilitiesOf(this.context.settings.catalogs);
  }

  /** A plain copy, or `undefined` if there is no such surface. */
  getDataModel(surfaceId: string): unknown {
    return clone(this.context.surfaces.get(surfaceId)?.model.peek([]));
  }

  /** Plain A2UI messages that rebuild the present state through `receive`, without what was typed as a secret. */
  snapshot(): JsonObject[] {
    return [...this.context.surfaces.values()].flatMap(snapshotOf);
  }

  /** Deletes every surface, and forgets that they were there. */
  reset(): void {
    const { context } = this;
    this.inbox.clear();
    for (const surface of [...context.surfaces.values()]) context.delete(surface);
    context.absent.clear();
  }
}

/**
 * Checks a complete stream as a renderer would, and returns its errors and warnings.
 *
 * @example
 * const problems = validate(modelOutput).filter(({ severity }) => severity === 'error');
 */
export function validate(input: unknown, options?: StoreOptions): Diagnostic[] {
  const store = new Store(options);
  const diagnostics: Diagnostic[] = [];
  store.on('error', (diagnostic) => diagnostics.push(diagnostic));
  const arrival = { peer: {}, touched: new Set<string>() };
  store.inbox.receive(input, arrival);
  store.inbox.settle(arrival);
  store.context.queue.flush();
  return diagnostics;
}
