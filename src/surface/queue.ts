import { FRAME_TIMEOUT } from '../shared/budgets.js';
import { logException } from '../shared/fault.js';

/**
 * The phases of a commit, in order.
 *
 * | Phase        | What happens                                                                       |
 * | ------------ | ---------------------------------------------------------------------------------- |
 * | `read`       | The layout is read while it is still clean: where each long list has scrolled to   |
 * | `surfaces`   | Each host adds and removes its surfaces, and notes where the focus is              |
 * | `components` | Components are evaluated and drawn, parents first, and their children put in order |
 * | `remove`     | Elements that no parent has taken over leave the DOM                               |
 * | `settle`     | What needs the finished DOM: the focus returns, and long lists measure their rows  |
 */
const PHASES = ['read', 'surfaces', 'components', 'remove', 'settle'] as const;

export type Phase = (typeof PHASES)[number];

export interface Job {
  /** Within a phase, shallower jobs run first, so that a parent can drop a child before the child is drawn. */
  readonly depth?: number;
  run(): void;
}

const byDepth = (a: Job, b: Job) => (a.depth ?? 0) - (b.depth ?? 0);

/**
 * State changes at once; this queue brings the DOM up to date once per animation frame.
 *
 * - A job that is added several times runs once.
 * - A job may add jobs to any phase. The commit always goes on with the earliest phase that has any, so no phase runs
 *   while an earlier one has work, and the commit ends only when all are empty.
 * - A job that throws is logged, and costs no other job.
 */
export class CommitQueue {
  /** Counts commits. */
  frame = 0;
  readonly #jobs = new Map(PHASES.map((phase) => [phase, new Set<Job>()]));
  #forNextFrame: (() => void)[] = [];
  #state: 'idle' | 'due' | 'committing' = 'idle';
  #frameRequested = false;
  #timerSet = false;
  #awaited = 0;
  #idleWaiters: (() => void)[] = [];

  /** Runs `job` in the next commit, or in this one if one is running. */
  add(phase: Phase, job: Job): void {
    this.#jobs.get(phase)!.add(job);
    this.#schedule();
  }

  /** Calls `addJobs` once the running commit is over, so that its jobs go into the next frame's. */
  nextFrame(addJobs: () => void): void {
    if (this.#state === 'committing') this.#forNextFrame.push(addJobs);
    else addJobs();
  }

  /** Holds `idle` back until `work` has settled. Whoever passes it handles its failure. */
  waitFor(work: Promise<unknown>): void {
    this.#awaited++;
    const done = () => {
      this.#awaited--;
      this.#notifyIfIdle();
    };
    work.then(done, done);
  }

  /** Resolves when nothing is left to commit or to wait for. */
  get idle(): Promise<void> {
    return new Promise((resolve) => {
      this.#idleWaiters.push(resolve);
      this.#notifyIfIdle();
    });
  }

  /** Commits now. */
  flush(): void {
    if (this.#state === 'committing') return;
    this.#state = 'committing';
    this.frame++;
    for (let jobs = this.#takeEarliest(); jobs; jobs = this.#takeEarliest()) {
      for (const job of jobs) {
        try {
          job.run();
        } catch (error) {
          logException(error);
        }
      }
    }
    this.#state = 'idle';
    for (const addJobs of this.#forNextFrame.splice(0)) addJobs();
    this.#notifyIfIdle();
  }

  #takeEarliest(): Job[] | undefined {
    for (const jobs of this.#jobs.values()) {
      if (!jobs.size) continue;
      const taken = [...jobs].sort(byDepth);
      jobs.clear();
      return taken;
    }
    return undefined;
  }

  /** Neither the frame nor the timer is ever cancelled, which would cost more than letting it find nothing to do. */
  #schedule(): void {
    if (this.#state !== 'idle') return;
    this.#state = 'due';
    if (!this.#frameRequested && typeof requestAnimationFrame === 'function') {
      this.#frameRequested = true;
      requestAnimationFrame(() => {
        this.#frameRequested = false;
        if (this.#state === 'due') this.flush();
      });
    }
    if (!this.#timerSet) this.#setTimer();
  }

  /** Stands in where frames do not come: in a hidden tab, and on a server. */
  #setTimer(): void {
    const { frame } = this;
    const standIn = () => {
      this.#timerSet = false;
      if (this.#state !== 'due') return;
      if (frame === this.frame) this.flush();
      else this.#setTimer();
    };
    this.#timerSet = true;
    setTimeout(standIn, this.#frameRequested ? FRAME_TIMEOUT : 0);
  }

  #notifyIfIdle(): void {
    if (this.#state !== 'idle' || this.#awaited) return;
    for (const resolve of this.#idleWaiters.splice(0)) resolve();
  }
}
