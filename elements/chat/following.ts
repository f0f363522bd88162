import type { Turn } from '../../src/surface/parties.js';
import type { ChatContext } from './context.js';
import type { Log } from './log.js';
import type { Scroller } from './scroller.js';

const changesSubject = ({ input, parts }: Turn): boolean =>
  (!!input && 'text' in input) || parts.some(({ type }) => type === 'surface');

/**
 * Decides what the log keeps in view.
 *
 * | When the person             | The log                                                           |
 * | --------------------------- | ----------------------------------------------------------------- |
 * | Sends words                 | Follows the reply, no further than the top of its first surface   |
 * | Acts on the latest surface  | Does the same, once the reply has something to show               |
 * | Acts on an older surface    | Keeps that in view, also if the reply makes it much shorter       |
 * | Types in a surface          | Keeps that in view                                                |
 */
export class Following {
  /** The turn whose first surface is still to come. */
  #awaitsSurface: string | undefined;
  /** The latest action, until the person scrolls. `form` is its surface, if that is an older one. */
  #action: { turnId: string; form?: Element } | undefined;

  constructor(
    readonly context: ChatContext,
    readonly log: Log,
    readonly scroller: Scroller,
  ) {
    log.element.addEventListener('input', ({ target }) => {
      scroller.kept = (target as Element).closest('[part=surface]') ?? undefined;
    });
  }

  turnStarted({ id, input }: Turn): void {
    const { scroller } = this;
    const { conversation, view } = this.context;
    // A repair, and what comes unasked while the person is in a surface, change nothing of what is kept.
    if (input ? 'errors' in input : this.log.element.matches(':focus-within')) return;
    this.#awaitsSurface = id;
    this.#action = scroller.kept = undefined;
    if (input && 'text' in input) scroller.follow();
    if (!input || !('action' in input)) return;

    const { surfaceId } = input.action;
    const form = view.views.get(surfaceId)?.element;
    const isOld = conversation.turns.findLast(changesSubject)?.id !== conversation.placeOf(surfaceId).shownIn;
    scroller.hasMoved = false;
    this.#action = { turnId: id };
    // The action of a form that is out of view has been retried, from the end of the log.
    if (!isOld || !form || scroller.isPast(form)) return;
    this.#awaitsSurface = undefined;
    this.#action.form = scroller.kept = form;
  }

  /** Runs at the end of each commit. */
  run(): void {
    const { scroller } = this;
    if (scroller.hasMoved) this.#action = undefined;
    const { turnId = '', form } = this.#action ?? {};
    const reply = this.context.conversation.turn(turnId);
    if (form?.clientHeight && scroller.isPast(form)) scroller.reveal(form);
    if (!form && (reply?.parts.length || reply?.outcome === 'failed')) {
      this.#action = undefined;
      scroller.follow();
    }
    const surface = this.log.viewOf(this.#awaitsSurface)?.firstSurface;
    if (surface) {
      this.#awaitsSurface = undefined;
      scroller.kept = surface;
    }
    scroller.update();
  }
}
