import { equal } from '../src/json.js';
import type { Peer } from '../src/state/peer.js';
import type { Store } from '../src/state/store.js';

/** The `messages` property: a whole history, of which a store gets only what it lacks. */
export class History {
  #messages: readonly unknown[] = [];
  #applied: readonly unknown[] = [];
  #store: Store | undefined;
  #changed = false;

  get messages(): readonly unknown[] {
    return this.#messages;
  }
  set messages(messages: readonly unknown[]) {
    this.#messages = messages;
    this.#changed = true;
  }

  /** Gives `store` the new tail, or starts it over if the history is a different one. */
  sync(store: Store, peer: Peer): void {
    if (!this.#changed && store === this.#store) return;
    const messages = this.#messages;
    const applied = store === this.#store ? this.#applied : [];
    [this.#applied, this.#store, this.#changed] = [[...messages], store, false];
    const continues = applied.length <= messages.length && applied.every((message, i) => equal(message, messages[i]));
    if (!continues) store.reset();
    store.receive(continues ? messages.slice(applied.length) : messages, peer);
  }
}
