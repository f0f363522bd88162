import { type Capabilities, capabilitiesOf } from '../protocol/outgoing.js';
import { failure, type WireFault } from '../shared/failure.js';
import { isFault, messageOf } from '../shared/fault.js';
import { clone, type JsonObject } from '../shared/json.js';
import type { StreamSource } from '../stream/bytes.js';
import type { Item } from '../stream/items.js';
import { Reader } from '../stream/reader.js';
import type { Agent, StoreEvents } from '../surface/parties.js';
import type { StoreOptions } from '../surface/settings.js';
import { snapshotOf } from '../surface/snapshot.js';
import { State } from '../surface/state.js';
import type { Sender } from './apply.js';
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
  async consume(source: StreamSource, { signal }: { signal?: AbortSignal } = {}): Promise<void> {
    const sender = { agent: this.#agent, touched: new Set<string>() };
    await this.read(source, sender, signal);
    this.inbox.settle(sender);
  }

  /** @internal Applies a stream of the page's. If it fails, that is reported, and this resolves with the fault. */
  async read(source: StreamSource, sender: Sender, signal?: AbortSignal): Promise<WireFault | undefined> {
    const { inbox, state } = this;
    let failed: WireFault | undefined;
    const report = (fault: WireFault) => {
      failed = fault;
      state.events.report(fault, { agent: sender.agent });
    };
    const take = (items: Item[]) => {
      inbox.take(items, sender);
      return inbox.pause;
    };
    try {
      await new Reader({ limits: state.settings.limits, signal, take, report }).read(source);
    } catch (error) {
      if (!signal?.aborted) report(isFault(error) ? error : failure(`The stream failed: ${messageOf(error)}`, 'cut'));
    }
    await inbox.pause;
    return failed;
  }

  /** Listens for an event, and returns a function that stops. Returning `false` cancels an action or a message. */
  on<Type extends keyof StoreEvents>(type: Type, listener: (detail: StoreEvents[Type]) => unknown): () => void {
    return this.state.events.on(type, listener);
  }

  get surfaceIds(): string[] {
    return this.state.all.map(({ id }) => id);
  }

  get capabilities(): Capabilities {
    return capabilitiesOf(this.state.settings.catalogs);
  }

  /** A plain copy, or `undefined` if there is no such surface. */
  getDataModel(surfaceId: string): unknown {
    this.state.catchUp?.(surfaceId);
    return clone(this.state.surfaces.get(surfaceId)?.model.peek([]));
  }

  /** Plain A2UI messages that rebuild the present state through `receive`, without what was typed as a secret. */
  snapshot(): JsonObject[] {
    return this.state.all.flatMap(snapshotOf);
  }

  /** Deletes every surface, and forgets that they were there. */
  reset(): void {
    const { state } = this;
    this.inbox.clear();
    state.catchUp = undefined;
    for (const surface of state.all) state.delete(surface);
    state.absent.clear();
    state.events.errors = [];
  }
}
