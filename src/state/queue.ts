/** Work for the next commit. Shallower jobs run first, so a parent can drop a child before the child renders. */
export interface Job {
  readonly depth: number;
  run(): void;
}

/** How long to wait for a frame before a timer stands in, as in a hidden tab. */
const FRAME_TIMEOUT = 100;

/** How long work that nobody can see may gather, so that one layout serves many frames' worth of it. */
const GATHERING_TIME = 500;

/** State changes at once; the queue brings the DOM up to date once per animation frame. */
export class CommitQueue {
  /** Counts commits. */
  frame = 0;
  /** What the running commit has cost so far, in elements created. */
  spent = 0;
  /** How far `spent` may go before work that is off screen is put off. */
  allowance = 0;
  #jobs = new Set<Job>();
  readonly #later = new Set<Job>();
  readonly #postponed = new Set<Job>();
  #gathering: ReturnType<typeof setTimeout> | undefined;
  /** The next commit, or the running one, postpones nothing. */
  hurried = false;
  #afterwards: (() => void)[] = [];
  /** A commit is due. */
  #due = false;
  #frameRequested = false;
  #timerSet = false;
  #committing = false;
  #tracked = 0;
  #holds = 0;
  #waiters: (() => void)[] = [];

  /** Runs `job` in the next commit, or in this one if one is running. */
  add(job: Job): void {
    this.#jobs.add(job);
    this.#schedule();
  }

  /** Runs `job` in a commit after the running one. */
  later(job: Job): void {
    if (this.#committing) return void this.#later.add(job);
    this.hurried = true;
    this.add(job);
  }

  /** Puts `job` off for a moment if it is `unseen`, unless something waits for the DOM. Returns whether it did. */
  postpone(job: Job, unseen: () => boolean): boolean {
    if (this.hurried || this.#waiters.length || !unseen()) return false;
    this.#postponed.add(job);
    this.#gathering ??= setTimeout(() => this.hurry(), GATHERING_TIME);
    return true;
  }

  /** Brings what was postponed into the next commit. */
  hurry(): void {
    clearTimeout(this.#gathering);
    this.#gathering = undefined;
    for (const job of this.#postponed) {
      this.hurried = true;
      this.add(job);
    }
    this.#postponed.clear();
  }

  /** Runs `task` once the jobs of the commit are done. Jobs that it adds still make the same commit. */
  afterwards(task: () => void): void {
    this.#afterwards.push(task);
    this.#schedule();
  }

  /** Holds `idle` back until `work` has settled. Whoever passes it handles its failure. */
  track(work: Promise<unknown>): Promise<unknown> {
    this.#tracked++;
    const done = () => {
      this.#tracked--;
      this.#notify();
    };
    work.then(done, done);
    return work;
  }

  /** Commits nothing until `work` is done. */
  hold(work: Promise<void>): void {
    this.#holds++;
    void work.then(() => {
      this.#holds--;
      this.#schedule();
    });
  }

  /** Resolves when nothing is left to commit or to wait for. */
  get idle(): Promise<void> {
    this.hurry();
    return new Promise((resolve) => {
      this.#waiters.push(resolve);
      this.#notify();
    });
  }

  flush(): void {
    if (this.#committing || this.#holds) return;
    this.#due = false;
    this.#committing = true;
    this.frame++;
    this.spent = this.allowance = 0;
    try {
      while (this.#jobs.size || this.#afterwards.length) {
        const jobs = [...this.#jobs].sort((a, b) => a.depth - b.depth);
        this.#jobs = new Set();
        for (const job of jobs) job.run();
        if (!this.#jobs.size) for (const task of this.#afterwards.splice(0)) task();
      }
    } finally {
      this.#committing = false;
      // Work that has begun goes on in every frame.
      this.hurried = this.#later.size > 0;
      for (const job of this.#later) this.add(job);
      this.#later.clear();
      this.#notify();
    }
  }

  /** Neither the frame nor the timer is ever cancelled, which would cost more than letting it find nothing to do. */
  #schedule(): void {
    if (this.#committing) return;
    this.#due = true;
    this.#frameRequested ||= !!globalThis.requestAnimationFrame?.(() => {
      this.#frameRequested = false;
      if (this.#due) this.flush();
    });
    if (this.#timerSet) return;
    this.#timerSet = true;
    const { frame } = this;
    const standIn = () => {
      this.#timerSet = false;
      if (!this.#due) return;
      if (frame === this.frame) this.flush();
      else this.#schedule();
    };
    setTimeout(standIn, this.#frameRequested ? FRAME_TIMEOUT : 0);
  }

  #notify(): void {
    if (this.#due || this.#committing || this.#tracked) return;
    for (const resolve of this.#waiters.splice(0)) resolve();
  }
}
