import * as budgets from '../../../src/shared/budgets.js';
import type { Limits } from '../../../src/shared/limits.js';
import type { CommitQueue } from '../../../src/surface/queue.js';
import { add, focusedNear, layoutParent, setAttribute } from '../../base/dom.js';
import type { Row } from '../../base/lists.js';
import type { Strings } from '../../base/strings.js';
import { FrameClip } from './frame-clip.js';
import { Gaps, RowSizes } from './gaps.js';
import { finishAtEnd, type Span, Viewport } from './viewport.js';

/** What a window needs from the list that it serves. */
export interface WindowedList {
  readonly container: HTMLElement;
  readonly queue: CommitQueue;
  readonly pacer: { readonly printing: boolean };
  readonly host: { readonly strings: Strings };
  readonly limits: Limits;
  /** Has the list call `positions` and `arrange` again, in the running commit or else the next. */
  rebuild(): void;
}

/** A visible row that must not move when the sizes before it are corrected. */
interface Anchor<R> {
  readonly row: R;
  /** Where it starts, from the start of the list and on screen. */
  readonly offset: number;
  readonly start: number;
  readonly frame: number;
}

/** Browsers cannot lay out an element much longer than this many pixels. */
const MAX_LENGTH = 15e6;

/**
 * Keeps only the rows of a long list that are near the screen in the DOM.
 *
 * The list asks for `positions`, builds those rows and hands them to `arrange`. The window then measures them, works
 * out which rows the screen needs, and has the list rebuild if they are others. Scrolling and resizing start a
 * measurement too. Throughout:
 *
 * - There are no spacer elements. The margin before a row stands for the rows left out (`Gaps`), at their measured or
 *   estimated size (`RowSizes`).
 * - The first row, the last and any that is in use are always there, with their neighbours, so Tab reaches every row.
 * - The first visible row is the anchor. When sizes before it are corrected, or rows come and go there, the scroll
 *   position is corrected by as much, so that nothing moves on screen.
 */
export class ListWindow<R extends Row> {
  rows: R[] = [];
  #count = 0;
  #range: Span = [0, budgets.WINDOW_FIRST_ROWS - 1];
  #sizes = new RowSizes();
  readonly #gaps = new Gaps();
  /** The mean size of the first rows that were measured. */
  #typicalSize = 0;
  #anchor: Anchor<R> | undefined;
  /** The position to scroll into view, once the rows have been measured. */
  #sought: number | undefined;
  /** Where the list began on screen when it was last measured, unless it has scrolled unmeasured since. */
  #origin = Infinity;
  #passes = { frame: 0, count: 0 };
  #hidden = false;
  #scrolling = false;
  /** The present scroll has leapt more than a screen towards the start. */
  #leaping = false;
  /** On paper, the note of how many rows did not fit. */
  #remainder: HTMLElement | undefined;
  #clip: FrameClip | undefined;
  readonly #listeners = new AbortController();
  readonly #measurement = { run: () => this.#measure() };
  readonly #moved = () => this.list.queue.add('read', this.#measurement);
  /** Where it was at the last scroll: far above the screen (-1), far below (1), or near. */
  #side = 0;
  readonly #scrollMeasurement = { run: () => this.#measureAfterScroll() };
  readonly #resizes = new ResizeObserver(this.#moved);
  readonly #sightings = new IntersectionObserver(this.#moved);

  constructor(readonly list: WindowedList) {
    const { container, queue } = list;
    const { signal } = this.#listeners;
    setAttribute(container, 'data-windowed', '');
    container.style.overflowAnchor = 'none';
    this.#resizes.observe(container);
    this.#resizes.observe(document.documentElement);
    this.#sightings.observe(container);
    this.#followScroll(window);
    addEventListener('resize', this.#moved, { signal });
    container.addEventListener('focusin', () => list.rebuild(), { signal });
    // The next row must exist before the focus moves on to it.
    container.addEventListener('keydown', ({ key }) => key === 'Tab' && queue.flush(), { signal, capture: true });
  }

  /** Begins with the rows that the list had while it was short. */
  startFrom(rows: R[]): void {
    this.rows = rows;
    this.#count = (rows.at(-1)?.position ?? 0) + 1;
    this.#measure();
  }

  /** Begins where the window of a container that this one replaces left off. */
  continueFrom(old: ListWindow<R>): void {
    old.#gaps.release();
    this.rows = old.rows;
    this.#range = old.#range;
    this.#anchor = old.#anchor;
    this.#sizes = old.#sizes;
    this.#typicalSize = old.#typicalSize;
    this.#gaps.horizontal = old.#gaps.horizontal;
  }

  /** Scrolls a row into view in this commit. The list must pass its position among the `stops`. */
  reveal(position: number): void {
    this.#sought = position;
  }

  /** Looks in this commit whether a hidden list has come to show. The observers would say so a frame late. */
  measureIfHidden(): void {
    if (this.#hidden) this.list.queue.add('settle', this.#measurement);
  }

  /**
   * The positions to have in the DOM.
   *
   * @param locate Says where a row is in the list now, or -1.
   * @param stops The positions at which Tab stops, where the rows differ in that.
   * @param keptAlive Elements whose rows must stay.
   */
  positions(
    count: number,
    locate: (row: R) => number,
    stops: readonly number[],
    keptAlive: Iterable<Element | null>,
  ): number[] {
    const { container, pacer, limits } = this.list;
    this.#count = count;
    if (pacer.printing) return Array.from({ length: Math.min(count, limits.elements) }, (_, i) => i);
    const wanted = new Set([0, count - 1, stops[0] ?? 0, stops.at(-1) ?? 0]);
    const want = (first: number, last: number) => {
      for (let i = Math.max(0, first); i <= Math.min(last, count - 1); i++) wanted.add(i);
    };
    const inUse = new Set<Element>();
    for (let used of [focusedNear(container), ...keptAlive]) for (; used; used = layoutParent(used)) inUse.add(used);
    for (const row of this.rows) {
      const isAnchor = row === this.#anchor?.row;
      const position = isAnchor || inUse.has(row.element) ? locate(row) : -1;
      if (position < 0) continue;
      want(position - 1, position + 1);
      wanted.add(stops.findLast((stop) => stop < position) ?? 0);
      wanted.add(stops.find((stop) => stop > position) ?? 0);
      const shift = position - row.position;
      if (isAnchor) this.#range = [this.#range[0] + shift, this.#range[1] + shift];
    }
    want(...this.#range);
    return [...wanted].sort((a, b) => a - b);
  }

  /** Spaces and numbers the rows that are now in the DOM. */
  arrange(rows: R[]): void {
    const { container, queue, pacer, host } = this.list;
    this.rows = rows;
    this.#updateEstimate();
    this.#gaps.release(new Set(rows));
    let next = 0;
    let { slack } = this.#gaps;
    for (const row of rows) {
      const follows = row.position === next || pacer.printing;
      const margin = follows ? 0 : this.#sizes.offset(row.position) - this.#sizes.offset(next);
      this.#gaps.set(row, margin && Math.max(0, margin + slack));
      if (margin) slack = 0;
      next = row.position + 1;
      if (row.space) continue;
      setAttribute(row.element, 'aria-posinset', next);
      setAttribute(row.element, 'aria-setsize', this.#count);
    }
    this.#clip?.watch([container, ...rows.map(({ element }) => element)]);
    this.#remainder?.remove();
    if (!pacer.printing) queue.add('settle', this.#measurement);
    else if (next < this.#count) {
      this.#remainder = add(container, 'p');
      this.#remainder.textContent = host.strings.moreRows.replace('{count}', `${this.#count - next}`);
    }
  }

  dispose(): void {
    const { container } = this.list;
    this.#resizes.disconnect();
    this.#sightings.disconnect();
    this.#clip?.dispose();
    this.#listeners.abort();
    this.#gaps.release();
    this.rows = [];
    setAttribute(container, 'data-windowed', false);
    container.style.overflowAnchor = '';
  }

  #followScroll(target: EventTarget): void {
    const { signal } = this.#listeners;
    for (const type of ['scroll', 'scrollend']) target.addEventListener(type, this.#scrolled, { signal });
  }

  readonly #scrolled = (event: Event): void => {
    finishAtEnd(event);
    this.#scrolling = event.type === 'scroll' && 'onscrollend' in window;
    if (!this.#scrolling && this.#gaps.slack) {
      this.#gaps.slack = 0;
      this.list.rebuild();
    }
    this.list.queue.add('read', this.#scrollMeasurement);
  };

  /** A page may hold hundreds of long lists. One that stays far from the screen has the same rows as before. */
  #measureAfterScroll(): void {
    const { top, bottom } = this.list.container.getBoundingClientRect();
    const before = this.#side;
    this.#side = top > 2 * innerHeight ? 1 : bottom < -innerHeight ? -1 : 0;
    if (!this.#side || this.#side !== before) this.#measure();
    else this.#origin = Infinity;
  }

  #updateEstimate(): void {
    this.#sizes.estimate = Math.min(this.#typicalSize, MAX_LENGTH / this.#count);
  }

  #measure(): void {
    const { queue, pacer } = this.list;
    if (pacer.printing) return;
    this.#hidden = !this.rows[0]?.element.getClientRects().length;
    if (this.#hidden) return;
    if (this.#typicalSize && this.#sought !== undefined) {
      this.rows.find(({ position }) => position === this.#sought)?.element.scrollIntoView({ block: 'nearest' });
      this.#sought = this.#anchor = undefined;
    }
    const viewport = this.#openViewport();
    const visible = viewport.visible(this.#clip);
    const spans = this.#holdAnchor(viewport, visible);
    const isFirst = !this.#typicalSize;
    this.#recordSizes(spans, viewport.gap);
    this.#chooseAnchor(spans, visible);

    const screen = visible[1] - visible[0];
    const needed = screen * budgets.WINDOW_NEEDED;
    const [first, last] = this.#rangeAround(visible, needed, needed);
    const [lacksBefore, lacksAfter] = [first < this.#range[0], last > this.#range[1]];
    if (!isFirst && !lacksBefore && !lacksAfter) return;
    // Each rebuild costs a layout and a paint of all the rows, so a scroll gets its spare rows ahead of it, and more of them.
    const spare = screen * budgets.WINDOW_BUILT;
    const ahead = Math.max(screen, innerHeight) * budgets.WINDOW_BUILT * 2;
    const isScroll =
      !isFirst && lacksBefore !== lacksAfter && first <= this.#range[1] + 1 && last >= this.#range[0] - 1;
    this.#range = isScroll
      ? this.#rangeAround(visible, lacksBefore ? ahead : needed, lacksAfter ? ahead : needed)
      : this.#rangeAround(visible, spare, spare);
    this.#passes.count++;
    if (this.#passes.count < budgets.WINDOW_PASSES) this.list.rebuild();
    else queue.nextFrame(() => this.list.rebuild());
  }

  #openViewport(): Viewport {
    const viewport = new Viewport(this.rows[0]!.element);
    for (const above of viewport.ancestors) this.#followScroll(above);
    if (this.#gaps.horizontal !== viewport.horizontal) {
      // Sizes along the other axis mean nothing now.
      this.#gaps.horizontal = viewport.horizontal;
      this.#gaps.release();
      this.#sizes = new RowSizes();
      this.#typicalSize = 0;
      this.#anchor = undefined;
    }
    if (!this.#clip && FrameClip.isNeeded) {
      this.#clip = new FrameClip(this.#moved);
      this.#clip.watch([this.list.container, ...this.rows.map(({ element }) => element)]);
    }
    return viewport;
  }

  #originOf(spans: Span[]): number {
    return spans[0]![0] - this.#gaps.before(this.rows[0]!);
  }

  /** Puts the anchor back where it was on screen, and returns where each row is then. */
  #holdAnchor(viewport: Viewport, [from, to]: Span): Span[] {
    const { frame } = this.list.queue;
    const read = () => this.rows.map(({ element }) => viewport.span(element.getBoundingClientRect()));
    const spans = read();
    const origin = this.#originOf(spans);
    if (this.#passes.frame !== frame) {
      this.#passes = { frame, count: 0 };
      this.#leaping = (this.#leaping && this.#scrolling) || origin - this.#origin > to - from;
    }
    // Nobody can miss a correction in a scroll that leaps towards the start, and one would keep it from arriving.
    if (this.#leaping) this.#gaps.slack = 0;
    const anchor = this.#anchor;
    const span = anchor && !this.#leaping && spans[this.rows.indexOf(anchor.row)];
    if (!span) return spans;
    // Within one commit the person cannot have scrolled, but the browser may have, if the list became shorter.
    const drift = span[0] - (anchor.frame === frame ? anchor.start : origin + anchor.offset);
    if (Math.abs(drift) < 1) return spans;
    // Scrolling would end an animated scroll that is under way.
    if (!this.#scrolling || !this.#gaps.absorb(this.rows, anchor.row, drift)) viewport.scrollBy(drift);
    return read();
  }

  #recordSizes(spans: Span[], gap: number): void {
    let total = 0;
    for (const [i, [start, end]] of spans.entries()) {
      const { element, position } = this.rows[i]!;
      // A row that shows nothing may take its gap back.
      const size = end - start || parseFloat(getComputedStyle(element).marginBlockEnd);
      total += size + gap;
      this.#sizes.set(position, size + gap);
    }
    this.#typicalSize ||= Math.max(1, total / spans.length);
    this.#updateEstimate();
  }

  #chooseAnchor(spans: Span[], [from, to]: Span): void {
    this.#origin = this.#originOf(spans);
    const index = spans.findIndex(([start, end]) => end > from && start < to);
    const start = spans[index]?.[0];
    // At the very start of the list nothing is anchored, so that a row which is prepended there shows.
    if (start === undefined || this.#origin >= from - 1) this.#anchor = undefined;
    else this.#anchor = { row: this.rows[index]!, offset: start - this.#origin, start, frame: this.list.queue.frame };
  }

  /** The positions that cover the visible stretch, and so many pixels before and after it. */
  #rangeAround([from, to]: Span, before: number, after: number): Span {
    const anchor = this.#anchor;
    // Offsets are taken from the anchor, because the sizes before it may have just been corrected.
    const zero = anchor ? anchor.start - this.#sizes.offset(anchor.row.position) : this.#origin;
    const at = (place: number) => this.#sizes.positionAt(place - zero, this.#count);
    const firstVisible = at(from);
    const lastVisible = Math.min(at(to), firstVisible + budgets.WINDOW_VISIBLE_ROWS);
    return [
      Math.max(0, at(from - before) - 1, firstVisible - budgets.WINDOW_SPARE_ROWS),
      Math.min(this.#count - 1, at(to + after) + 1, lastVisible + budgets.WINDOW_SPARE_ROWS),
    ];
  }
}
