/** A longer delay overflows, and the timer would fire at once. */
const LONGEST_DELAY = 2 ** 31 - 1;

/** Like `setTimeout`, but `Infinity` means never. Returns the function that cancels it. */
export function startTimer(milliseconds: number, fire: () => void): () => void {
  const timer = milliseconds > LONGEST_DELAY ? undefined : setTimeout(fire, milliseconds);
  return () => clearTimeout(timer);
}

/** Resolves after a delay, or in the next task without one. Rejects as soon as `signal` aborts. */
export function sleep(milliseconds = 0, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const cancel = startTimer(milliseconds, () => {
      signal?.removeEventListener('abort', abort);
      resolve();
    });
    const abort = () => {
      cancel();
      reject(signal?.reason);
    };
    signal?.addEventListener('abort', abort, { once: true });
  });
}

/** Settles as `work` does, or rejects once the limit `timeout` has passed. */
export function withTimeout<T>(work: Promise<T>, timeout: number): Promise<T> {
  return new Promise((resolve, reject) => {
    const late = () => reject(new Error(`No answer came within the limit "timeout", ${timeout} ms.`));
    work.then(resolve, reject).finally(startTimer(timeout, late));
  });
}

/** Fires at a time that keeps moving, without a new timer for each move. */
export class Deadline {
  #due = Infinity;
  #timerDue = Infinity;
  #cancelTimer = () => {};

  constructor(readonly fire: () => void) {}

  /** `due` is by `Date.now()`, and `Infinity` means never. */
  set(due: number): void {
    this.#due = due;
    if (due >= this.#timerDue && due !== Infinity) return;
    this.#cancelTimer();
    this.#timerDue = due;
    this.#cancelTimer = startTimer(due - Date.now(), () => {
      this.#timerDue = Infinity;
      if (this.#due > due) this.set(this.#due);
      else this.fire();
    });
  }
}
