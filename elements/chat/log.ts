import { BUILD_STEP, CHAT_TURN_COST, MARKDOWN_GROUP } from '../../src/shared/budgets.js';
import type { Turn } from '../../src/surface/parties.js';
import type { Surface } from '../../src/surface/surface.js';
import { add } from '../base/dom.js';
import { Pacer } from '../render/pacer.js';
import type { ChatContext } from './context.js';
import { TurnView } from './turn-view.js';

/** A surface that no turn shows, such as one that was put straight into the store, has a view under this and its id. */
const LOOSE = 'surface ';

/**
 * The turns on screen. A change to one costs nothing for the others. When many have changed, as after a restore, they
 * are drawn over several frames, the latest first, since that is where the person is looking.
 */
export class Log {
  readonly element = document.createElement('div');
  /** In the order of the log. */
  readonly #views = new Map<string, TurnView>();
  /** The ids of the turns that came, went or changed since the last commit. Absent if all have. */
  #changed: Set<string> | undefined;
  readonly #stale = new Set<TurnView>();
  #count = 0;
  last: TurnView | undefined;
  /** How a turn's ending is drawn depends on whether it is the last, and whether it can be retried. */
  #tail: (TurnView | undefined)[] = [];
  #strings: unknown;

  constructor(readonly context: ChatContext) {
    this.element.className = 'turns';
  }

  viewOf(turnId: string | undefined): TurnView | undefined {
    return this.#views.get(turnId!);
  }

  noteChange(turnId: string | undefined): void {
    this.#changed = turnId === undefined ? undefined : this.#changed?.add(turnId);
  }

  /** `surfaceIds` are those of the surfaces that came, went or changed. */
  draw(surfaceIds: Iterable<string>): void {
    const { chat, conversation } = this.context;
    const { surfaces } = chat.store.state;
    const gone = this.#changed ? [] : [...this.#views.values()];
    if (!this.#changed) this.#views.clear();
    const changed = this.#changed ?? new Set(conversation.turns.map(({ id }) => id));
    this.#changed = new Set();
    for (const id of surfaceIds) changed.add(this.#homeOf(surfaces.get(id)) ?? LOOSE + id).add(LOOSE + id);

    for (const id of changed) {
      const view = this.#views.get(id);
      if (this.#turn(id)) this.#stale.add(view ?? this.#add(id));
      else if (view) gone.push(view);
    }
    for (const view of gone) if (this.#views.get(view.id) === view) this.#views.delete(view.id);
    if (gone.length) this.last = [...this.#views.values()].at(-1);

    const tail = [this.last, this.viewOf(conversation.retryable)];
    const others = chat.strings === this.#strings ? this.#tail : this.#views.values();
    for (const view of [...others, ...tail]) if (view) this.#stale.add(view);
    this.#tail = tail;
    this.#strings = chat.strings;
    this.#drawStale();
    // Only now, so that a surface which has moved on has never left the page.
    for (const { element } of gone)
      (element.previousSibling || element.nextSibling ? element : element.parentElement!).remove();
  }

  #add(id: string): TurnView {
    const view: TurnView = new TurnView(this.context, id, ++this.#count, () => {
      this.#stale.add(view);
      this.context.redraw();
    });
    Pacer.of(this.context.chat.store.state.queue).spend(1);
    this.#views.set(id, view);
    // Layout looks at each child of what has changed, so turns are in groups, as the blocks of Markdown are.
    const group = this.element.lastElementChild;
    (group && group.childElementCount < MARKDOWN_GROUP ? group : add(this.element, 'div')).append(view.element);
    this.last = view;
    return view;
  }

  #drawStale(): void {
    const { chat, view: host, redraw } = this.context;
    const { state, inbox } = chat.store;
    const pacer = Pacer.of(state.queue);
    for (const view of [...this.#stale].sort((a, b) => b.order - a.order)) {
      // While the store waits for a chunk, restored surfaces would pile up, and then all be put back in one frame.
      const mustWait = pacer.spent >= BUILD_STEP || (inbox.pause && !view.element.firstChild);
      if (mustWait && view !== this.last) return pacer.continueLater(redraw);
      this.#stale.delete(view);
      const turn = this.viewOf(view.id) === view && this.#turn(view.id);
      if (!turn) continue;
      if (!view.element.firstChild) pacer.spend(CHAT_TURN_COST);
      view.draw(turn, view === this.last, (id) => {
        state.catchUp?.(id);
        const surface = state.surfaces.get(id);
        return host.shows(id) && this.#homeOf(surface) === view.id ? surface : undefined;
      });
    }
    state.catchUp?.();
  }

  /** The id of the view that shows a surface. */
  #homeOf(surface: Surface | undefined): string | undefined {
    return surface && (this.context.conversation.turn(surface.shownIn?.id ?? '')?.id ?? LOOSE + surface.id);
  }

  #turn(id: string): Turn | undefined {
    const { chat, conversation } = this.context;
    if (!id.startsWith(LOOSE)) return conversation.turn(id);
    const surfaceId = id.slice(LOOSE.length);
    const isLoose = this.#homeOf(chat.store.state.surfaces.get(surfaceId)) === id;
    return isLoose ? { id, parts: [{ type: 'surface', surfaceId }], outcome: 'done' } : undefined;
  }
}
