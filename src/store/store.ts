import { type Capabilities, capabilitiesOf } from '../protocol/outgoing.js';
import { type Diagnostic, Fault, toFault } from '../shared/fault.js';
import { clone, type JsonObject } from '../shared/json.js';
import type { StreamSource } from '../stream/bytes.js';
import type { Agent, StoreEvents } from '../surface/parties.js';
import type { StoreOptions } from '../surface/settings.js';
import { snapshotOf } from '../surface/snapshot.js';
import { State } from '../surface/state.js';
import { Inbox } from './inbox.js';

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
  readonly state = new State();
  /** @internal */
  readonly inbox = new Inbox(this.state);
  readonly #agent: Agent = {};

  constructor(options: StoreOptions = {}) {
    this.configure(options);
  }

  /** Changes the given settings, for the messages that follow. */
  configure(options: StoreOptions): void {
    this.state.settings.configure(options);
  }

  /** Applies one batch: a message, an array, `{messages}`, or complete text in any framing. Never throws. */
  receive(input: unknown): void {
    this.inbox.receive(input, { agent: this.#agent });
  }

  /** Applies a stream as it arrives, and resolves at its end. A failure of the source is reported as an error. */
  consume(source: StreamSource, { signal }: { signal?: AbortSignal } = {}): Promise<void> {
    return this.consumeFrom(this.#agent, source, signal);
  }

  /** @internal */
  async consumeFrom(agent: Agent, source: StreamSource, signal?: AbortSignal): Promise<void> {
    const sender = { agent, touched: new Set<string>() };
    try {
      await this.inbox.consume(source, sender, signal);
    } catch (error) {
      const { code, message } = toFault(error, 'TRANSPORT_ERROR');
      if (!signal?.aborted) this.state.events.report(new Fault(code, `The stream failed: ${message}`), { agent });
    }
    this.inbox.settle(sender);
  }

  /** Listens for an event, and returns a function that stops. Returning `false` cancels an action. */
  on<Type extends keyof StoreEvents>(type: Type, listener: (detail: StoreEvents[Type]) => unknown): () => void {
    return this.state.events.on(type, listener);
  }

  get surfaceIds(): string[] {
    return [...this.state.surfaces.keys()];
  }

  get capabilities(): Capabilities {
    return capabilitiesOf(this.state.settings.catalogs);
  }

  /** A plain copy, or `undefined` if there is no such surface. */
  getDataModel(surfaceId: string): unknown {
    return clone(this.state.surfaces.get(surfaceId)?.model.peek([]));
  }

  /** Plain A2UI messages that rebuild the present state through `receive`, without what was typed as a secret. */
  snapshot(): JsonObject[] {
    return [...this.state.surfaces.values()].flatMap(snapshotOf);
  }

  /** Deletes every surface, and forgets that they were there. */
  reset(): void {
    const { state } = this;
    this.inbox.clear();
    for (const surface of [...state.surfaces.values()]) state.delete(surface);
    state.absent.clear();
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
  const sender = { agent: {}, touched: new Set<string>() };
  store.inbox.receive(input, sender);
  store.inbox.settle(sender);
  return diagnostics;
}
