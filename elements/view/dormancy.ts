import type { Mount } from './mount.js';
import { finishAtEnd, followScroll } from './scroll-end.js';
import { Viewport } from './viewport.js';

/** Fewer rows than this say too little about the size of the others. */
const MIN_SAMPLE = 3;

/** How many more elements a frame has room for when it need not lay them out. */
const ALLOWANCE = 600;

/**
 * Spares the browser the style, layout and paint of a column's rows far below the screen. They are in the DOM, where
 * find-in-page, Tab and screen readers reach them. A row wakes for good when it comes near, since `content-visibility`
 * would go on clipping its shadow and its focus ring.
 */
export class Dormancy {
  readonly #listeners = new AbortController();
  /** A row has woken during the present scroll. */
  #woke = false;

  /** `undefined` unless the rows so far, of which the last may be unfinished, show how tall the others will be. */
  static of(rows: readonly Mount[]): Dormancy | undefined {
    if (rows.length <= MIN_SAMPLE || rows[0]!.disposed) return undefined;
    const viewport = new Viewport(rows[0]!.element);
    const top = (i: number) => viewport.span(rows.at(i)!.element.getBoundingClientRect())[0];
    const height = (top(-1) - top(0)) / (rows.length - 1) - viewport.gap;
    return viewport.horizontal || height < 1 ? undefined : new Dormancy(viewport, height);
  }

  private constructor(
    { ancestors }: Viewport,
    readonly height: number,
  ) {
    for (const target of [...ancestors, window]) followScroll(target, this.#scrolled, this.#listeners.signal);
  }

  /** Takes a new row. The last screenful stays awake, so that a jump to the end finds it where it is. */
  add({ element, component, view: { queue } }: Mount, rowsAfter: number): void {
    if (!component.links.length || rowsAfter * this.height < innerHeight) return;
    element.setAttribute('data-dormant', '');
    element.style.containIntrinsicBlockSize = `${this.height}px`;
    element.addEventListener('contentvisibilityautostatechange', this.#wake);
    queue.allowance = Math.max(queue.allowance, ALLOWANCE);
  }

  dispose(): void {
    this.#listeners.abort();
  }

  readonly #wake = (event: Event): void => {
    const row = event.currentTarget as HTMLElement;
    if (event.target !== row || (event as ContentVisibilityAutoStateChangeEvent).skipped) return;
    row.removeEventListener(event.type, this.#wake);
    row.removeAttribute('data-dormant');
    row.style.containIntrinsicBlockSize = '';
    this.#woke = true;
  };

  readonly #scrolled = (event: Event): void => {
    finishAtEnd(event, this.#woke);
    this.#woke &&= event.type === 'scroll';
  };
}
