import type { OpenTurn, Turn } from '../../src/surface/parties.js';
import type { Surface } from '../../src/surface/surface.js';
import type { ChatContext } from './context.js';
import type { Log } from './log.js';

/**
 * Whether a turn that did not touch a surface leaves it behind. A repair is only the rest of an earlier answer, and a form
 * whose own action failed or was stopped has still to be sent.
 */
function leavesBehind({ input, outcome }: Turn, { id }: Surface): boolean {
  if (outcome === 'running' || (input && 'errors' in input)) return false;
  return outcome === 'done' || !input || !('action' in input) || input.action.surfaceId !== id;
}

/** For `lock-past`: the surfaces that a later turn has ended without touching. */
export class Locks {
  readonly ids = new Set<string>();
  /** A turn that only updates is not in the log. It counts as the last one that was there when it came. */
  readonly #unlisted = new WeakMap<OpenTurn, number>();

  constructor(
    readonly context: ChatContext,
    readonly log: Log,
  ) {}

  /** Looks again at these surfaces, and has those drawn again that it locks or unlocks. */
  update(surfaceIds: Iterable<string>): void {
    const { chat, view } = this.context;
    for (const id of surfaceIds) {
      const surface = chat.store.state.surfaces.get(id);
      const isLocked = chat.lockPast && !!surface && this.#isPast(surface);
      if (isLocked === this.ids.has(id)) continue;
      if (isLocked) this.ids.add(id);
      else this.ids.delete(id);
      view.changed(id);
    }
  }

  #isPast(surface: Surface): boolean {
    const touch = surface.touchedIn ?? surface.shownIn;
    if (!touch) return false;
    const order = this.log.viewOf(touch.id)?.order ?? this.#unlisted.get(touch) ?? this.log.last?.order ?? 0;
    this.#unlisted.set(touch, order);
    const latest = this.context.conversation.turns.findLast((turn) => leavesBehind(turn, surface));
    return (this.log.viewOf(latest?.id)?.order ?? 0) > order;
  }
}
