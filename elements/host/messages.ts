import type { Conversation } from '../../src/conversation/conversation.js';
import { supersedes } from '../../src/protocol/envelope.js';
import { equal } from '../../src/shared/json.js';
import type { Store } from '../../src/store/store.js';

/** The `messages` property: a whole history, of which a store gets only what it lacks. */
export class MessagesProperty {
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

  /** Gives `store` the new tail, from a last message that has grown, or starts it over if the history is a different one. */
  sync(store: Store, conversation: Conversation): void {
    if (!this.#changed && store === this.#store) return;
    const messages = this.#messages;
    const applied = store === this.#store ? this.#applied : [];
    this.#applied = [...messages];
    this.#store = store;
    this.#changed = false;
    const last = applied.length - 1;
    const firstChange = applied.findIndex((message, i) => !equal(message, messages[i]));
    const lastHasGrown = firstChange === last && supersedes(messages[last], applied[last]);
    const continues = firstChange < 0 || lastHasGrown;
    if (lastHasGrown) conversation.receive(messages[last], { repeat: true });
    if (!continues) conversation.clear();
    conversation.receive(continues ? messages.slice(applied.length) : messages);
  }
}
