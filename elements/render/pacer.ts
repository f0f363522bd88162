import { BUILD_PER_FRAME, BUILD_SHARE, BUILD_STEP } from '../../src/shared/budgets.js';
import type { CommitQueue } from '../../src/surface/queue.js';

const pacers = new WeakMap<CommitQueue, Pacer>();

/**
 * Spreads a large build over frames. A frame builds all that is on screen, and a step's worth of what is below; the
 * rest follows in the very next frames. Nothing waits for a timer or a scroll. All hosts of a store share one pacer,
 * since they share the frame.
 */
export class Pacer {
  /** Everything is built at once. */
  printing = false;
  #frame = -1;
  /** What this frame has cost so far, in elements. */
  #spent = 0;
  /** What had been spent when the build was last found to be on screen. */
  #checkedAt = 0;
  /** The last frame that left work for the next. */
  #unfinishedIn = -Infinity;

  static of(queue: CommitQueue): Pacer {
    if (!pacers.has(queue)) pacers.set(queue, new Pacer(queue));
    return pacers.get(queue)!;
  }

  private constructor(readonly queue: CommitQueue) {}

  /** What this frame has cost so far. */
  get spent(): number {
    this.#followFrame();
    return this.printing ? 0 : this.#spent;
  }

  spend(cost: number): void {
    this.#followFrame();
    this.#spent += cost;
  }

  /** Takes room in this frame, if there is any left. The first request of a frame always gets it, so that work goes on. */
  afford(cost: number): boolean {
    this.#followFrame();
    if (this.#spent >= BUILD_PER_FRAME && !this.printing) return false;
    this.#spent += cost;
    return true;
  }

  /** Whether this frame may build on without looking at the layout. `size` is how many elements are there already. */
  hasRoom(size = 0): boolean {
    this.#followFrame();
    // Each frame costs time for all that is there, so a build that goes on takes larger steps, which grow with it.
    const goesOn = this.#unfinishedIn === this.#frame - 1;
    const step = goesOn ? Math.max(2 * BUILD_STEP, size * BUILD_SHARE) : BUILD_STEP;
    return this.printing || this.#spent < this.#checkedAt + step;
  }

  /** Whether this frame should build on after `previous`, although it has no room, because that is on screen. */
  isUrgent(previous: Element): boolean {
    if (this.#spent >= BUILD_PER_FRAME || isOutOfSight(previous)) return false;
    this.#checkedAt = this.#spent - BUILD_STEP / 2;
    return true;
  }

  /** Calls `schedule` so that the work which it schedules goes on in the next frame. */
  continueLater(schedule: () => void): void {
    this.queue.nextFrame(() => {
      this.#unfinishedIn = this.queue.frame;
      schedule();
    });
  }

  #followFrame(): void {
    if (this.#frame === this.queue.frame) return;
    this.#frame = this.queue.frame;
    this.#spent = 0;
    this.#checkedAt = 0;
  }
}

/** Below the screen, or not laid out at all, as in a closed dialog. */
export const isOutOfSight = (element: Element): boolean => (element.getClientRects()[0]?.top ?? Infinity) > innerHeight;
