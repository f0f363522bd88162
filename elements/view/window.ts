import type { Rows } from '../../src/state/rows.js';
import type { Children } from './children.js';
import { add, focusedNear, setAttribute } from './dom.js';
import { Gaps } from './gaps.js';
import type { Mount } from './mount.js';
import { Strides } from './strides.js';
import { finishAtEnd, followScroll } from './scroll-end.js';
import { tabStops } from './tab-stops.js';
import { Viewport } from './viewport.js';

/** Rows to build before anything is measured, and at most. */
const [FIRST_ROWS, MAX_ROWS] = [8, 240];
/** In screens: how much beyond the visible stretch must be there, and how much is built when it is not. */
const [NEEDED, BUILT] = [0.15, 0.5];
/** Browsers cannot lay out an element much longer than this many pixels. */
const MAX_LENGTH = 15e6;
const MAX_PASSES = 5;

/** Says where a row is in the list now, or -1. */
type Locate = (row: Mount) => number;

/**
 * Keeps only the rows near the screen in the DOM, plus the first, the last and any that is in use, so that Tab
 * enters at either end.
 */
export class ListWindow {
  #count = 0;
  #range = [0, FIRST_ROWS - 1] as [first: number, last: number];
  #rows: Mount[] = [];
  #strides = new Strides();
  readonly #gaps = new Gaps();
  #typical = 0;
  /** A visible row that must not move when the sizes before it are corrected. */
  #anchor: { row: Mount; offset: number; start: number; frame: number } | undefined;
  /** Where the list began on screen when it was last measured. */
  #origin = Infinity;
  #passes = { frame: 0, count: 0 };
  #measuring = false;
  #hidden = false;
  #scrolling = false;
  #leaping = false;
  readonly #listeners = new AbortController();
  #remainder: HTMLElement | undefined;
  readonly #resizes = new ResizeObserver(() => this.schedule());
  readonly #sightings = new IntersectionObserver(() => this.schedule());

  constructor(
    readonly children: Children,
    locate: Locate,
  ) {
    const { element, view } = children;
    setAttribute(element, 'data-windowed', '');
    element.style.overflowAnchor = 'none';
    this.#resizes.observe(element);
    this.#resizes.observe(document.documentElement);
    this.#sightings.observe(element);
    const { signal } = this.#listeners;
    addEventListener('resize', this.schedule, { signal });
    this.#follow(window);
    element.addEventListener('focusin', () => view.queue.add(children), { signal });
    const old = [...view.windows].find(
      (other) => other.#rows.some((row) => locate(row) >= 0) && view.orphans.park(other.children),
    );
    view.windows.add(this);
    // A list keeps its place on screen when its container is replaced, and when it has just grown long.
    if (old) {
      old.#gaps.release();
      [this.#rows, this.#range, this.#anchor] = [old.#rows, old.#range, old.#anchor];
      [this.#strides, this.#typical, this.#gaps.horizontal] = [old.#strides, old.#typical, old.#gaps.horizontal];
    } else {
      this.#rows = children.mounts.filter(({ slot }) => !slot);
      this.#count = (this.#rows.at(-1)?.position ?? 0) + 1;
      this.#measure();
    }
  }

  /** Looks in this commit whether a hidden list has come to show. The observers would say so a frame late. */
  peek(): void {
    if (this.#hidden) this.schedule();
  }

  /** The positions to have in the DOM. `stops` are those at which Tab stops, where the rows differ in that. */
  positions(count: number, locate: Locate, stops: readonly number[]): number[] {
    const { element, view } = this.children;
    this.#count = count;
    if (view.printing) return Array.from({ length: Math.min(count, view.limits.elements) }, (_, i) => i);
    const wanted = new Set([0, count - 1, stops[0] ?? 0, stops.at(-1) ?? 0]);
    const want = (first: number, last: number) => {
      for (let i = Math.max(0, first); i <= Math.min(last, count - 1); i++) wanted.add(i);
    };
    const inUse = [focusedNear(element), ...[...view.pinned].map((mount) => mount.element)];
    for (const row of this.#rows) {
      const isAnchor = row === this.#anchor?.row;
      const position = isAnchor || inUse.some((used) => row.element.contains(used)) ? locate(row) : -1;
      if (position < 0) continue;
      want(position - 1, position + 1);
      wanted.add(stops.findLast((stop) => stop < position) ?? 0).add(stops.find((stop) => stop > position) ?? 0);
      if (isAnchor) this.#range = [this.#range[0] + position - row.position, this.#range[1] + position - row.position];
    }
    want(...this.#range);
    return [...wanted].sort((a, b) => a - b);
  }

  /** Spaces and numbers the rows that are in the DOM. */
  arrange(mounts: Mount[]): void {
    const { view, element } = this.children;
    const rows = (this.#rows = mounts.filter(({ slot }) => !slot));
    const strides = this.#strides;
    strides.estimate = Math.min(this.#typical, MAX_LENGTH / this.#count);
    this.#gaps.release(new Set(rows));
    let [next, slack] = [0, this.#gaps.slack];
    for (const row of rows) {
      const margin = row.position === next || view.printing ? 0 : strides.offset(row.position) - strides.offset(next);
      this.#gaps.set(row, margin && Math.max(0, margin + slack));
      if (margin) slack = 0;
      setAttribute(row.element, 'aria-posinset', row.position + 1);
      setAttribute(row.element, 'aria-setsize', this.#count);
      next = row.position + 1;
    }
    this.#remainder = void this.#remainder?.remove();
    if (!view.printing) return this.schedule();
    if (next >= this.#count) return;
    this.#remainder = add(element, 'p');
    this.#remainder.textContent = view.host.strings.moreRows.replace('{count}', `${this.#count - next}`);
  }

  dispose(): void {
    const { element, view } = this.children;
    view.windows.delete(this);
    this.#resizes.disconnect();
    this.#sightings.disconnect();
    this.#listeners.abort();
    this.#gaps.release();
    this.#rows = [];
    setAttribute(element, 'data-windowed', false);
    element.style.overflowAnchor = '';
  }

  /** Measures in the next commit, and builds the rows that have come near the screen. */
  readonly schedule = (): void => {
    if (this.#measuring) return;
    this.#measuring = true;
    const { view } = this.children;
    view.queue.afterwards(() => {
      this.#measuring = false;
      view.orphans.sweep();
      this.#measure();
    });
  };

  #follow(target: EventTarget): void {
    followScroll(target, this.#scrolled, this.#listeners.signal);
  }

  readonly #scrolled = (event: Event): void => {
    finishAtEnd(event);
    this.#scrolling = event.type === 'scroll' && 'onscrollend' in window;
    if (!this.#scrolling && this.#gaps.slack) {
      this.#gaps.slack = 0;
      this.children.view.queue.add(this.children);
    }
    this.schedule();
  };

  #measure(): void {
    const { children } = this;
    const { view } = children;
    const { queue } = view;
    const rows = this.#rows;
    if (view.printing || (this.#hidden = !rows[0]?.element.getClientRects().length)) return;
    const viewport = new Viewport(rows[0]!.element);
    for (const above of viewport.ancestors) this.#follow(above);
    const turned = this.#gaps.horizontal !== viewport.horizontal;
    this.#gaps.horizontal = viewport.horizontal;
    if (turned) {
      // Sizes along the other axis mean nothing now.
      this.#gaps.release();
      [this.#strides, this.#typical, this.#anchor] = [new Strides(), 0, undefined];
    }
    const read = () => rows.map(({ element }) => viewport.span(element.getBoundingClientRect()));
    let spans = read();
    const originOf = () => spans[0]![0] - this.#gaps.before(rows[0]!);

    const [from, to] = viewport.visible();
    // Nobody can miss a correction in a scroll that leaps towards the start, and one would keep it from arriving.
    if (this.#passes.frame !== queue.frame) {
      this.#passes = { frame: queue.frame, count: 0 };
      this.#leaping = (this.#leaping && this.#scrolling) || originOf() - this.#origin > to - from;
    }
    if (this.#leaping) this.#gaps.slack = 0;
    const anchor = this.#anchor;
    const anchored = anchor && !this.#leaping && spans[rows.indexOf(anchor.row)];
    if (anchored) {
      // Within one commit the person cannot have scrolled, but the browser may have, if the list became shorter.
      const drift = anchored[0] - (anchor.frame === queue.frame ? anchor.start : originOf() + anchor.offset);
      if (Math.abs(drift) >= 1) {
        // Scrolling would end an animated scroll that is under way.
        if (!this.#scrolling || !this.#gaps.absorb(rows, anchor.row, drift)) viewport.scrollBy(drift);
        spans = read();
      }
    }

    let total = 0;
    for (const [i, [start, end]] of spans.entries()) {
      total += end - start + viewport.gap;
      this.#strides.set(rows[i]!.position, end - start + viewport.gap);
    }
    const isFirst = !this.#typical;
    this.#typical ||= Math.max(1, total / rows.length);
    this.#strides.estimate = Math.min(this.#typical, MAX_LENGTH / this.#count);

    const origin = (this.#origin = originOf());
    const seen = spans.findIndex(([start, end]) => end > from && start < to);
    const start = spans[seen]?.[0];
    // At the very start of the list nothing is anchored, so that a row which is prepended there shows.
    this.#anchor =
      start !== undefined && origin < from - 1
        ? { row: rows[seen]!, offset: start - origin, start, frame: queue.frame }
        : undefined;

    // Offsets are taken from the anchor, because the sizes before it may have just been corrected.
    const zero = this.#anchor ? start! - this.#strides.offset(rows[seen]!.position) : origin;
    const rangeFor = (screens: number): [number, number] => {
      const at = (place: number) => this.#strides.positionAt(place - zero, this.#count);
      const extra = (to - from) * screens;
      const first = Math.max(0, at(from - extra) - 1, at(from) - MAX_ROWS / 4);
      return [first, Math.min(at(to + extra) + 1, first + MAX_ROWS, this.#count - 1)];
    };
    const [first, last] = rangeFor(NEEDED);
    if (!isFirst && first >= this.#range[0] && last <= this.#range[1]) return;
    this.#range = rangeFor(BUILT);
    if (++this.#passes.count < MAX_PASSES) queue.add(children);
    else queue.later(children);
  }
}

/** Windows `children`, which are `ids` or else the template of `rows`, and gives the positions to have in the DOM. */
export function positionsFor(children: Children, ids: readonly string[], rows: Rows | undefined): number[] {
  const locate: Locate = ({ id, scope }) =>
    rows ? rows.positionOf(scope) : scope === children.scope ? ids.indexOf(id) : -1;
  children.window ??= new ListWindow(children, locate);
  return children.window.positions(rows?.count ?? ids.length, locate, rows ? [] : tabStops(children.view.surface, ids));
}
