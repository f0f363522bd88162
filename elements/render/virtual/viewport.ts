import { layoutParent } from '../../base/dom.js';

export type Span = [start: number, end: number];

/** The direction in which a list runs and what clips it, with positions in the list's own pixels that grow along it in any script. */
export class Viewport {
  readonly horizontal: boolean;
  readonly gap: number;
  /** Any of them may come to scroll. */
  readonly ancestors: Element[] = [];
  /** The ancestors that clip along the list, nearest first. */
  readonly #clippers: Element[];
  readonly #sign: number;
  readonly #scale: number;

  constructor(row: Element) {
    let container: CSSStyleDeclaration | undefined;
    const styles: CSSStyleDeclaration[] = [];
    for (let above = layoutParent(row); above && above !== document.documentElement; above = layoutParent(above)) {
      const style = getComputedStyle(above);
      if (style.display === 'contents') continue;
      container ??= style;
      // The body's overflow is really the window's, unless the root has its own.
      if (above !== document.body || getComputedStyle(document.documentElement).overflow !== 'visible') {
        this.ancestors.push(above);
        styles.push(style);
      }
      // Nothing around a popover clips it.
      if ((above as HTMLElement).popover) break;
    }
    this.horizontal = !!container?.display.includes('flex') && container.flexDirection === 'row';
    this.gap = parseFloat(container?.[this.horizontal ? 'columnGap' : 'rowGap'] ?? '') || 0;
    this.#scale = this.#scaleOf(this.ancestors[0]);
    this.#sign = this.horizontal && container?.direction === 'rtl' ? -1 : 1;
    this.#clippers = this.ancestors.filter(
      (_, i) => styles[i]![this.horizontal ? 'overflowX' : 'overflowY'] !== 'visible',
    );
  }

  span({ top, bottom, left, right }: DOMRect): Span {
    const [start, end] = !this.horizontal ? [top, bottom] : this.#sign > 0 ? [left, right] : [-right, -left];
    return [start / this.#scale, end / this.#scale];
  }

  /** The stretch that can be seen. A scroller that fits the screen keeps all of its own, to be ready when it comes. */
  visible({ top, bottom } = { top: 0, bottom: innerHeight }): Span {
    const screen = this.span(new DOMRect(0, top, innerWidth, bottom - top));
    let [start, end] = [-Infinity, Infinity];
    for (const [from, to] of [...this.#clippers.map((element) => this.span(element.getBoundingClientRect())), screen]) {
      const size = to - from;
      if (end - start <= size) continue;
      if (to <= start) end = start + size;
      else if (from >= end) start = end - size;
      else [start, end] = [Math.max(start, from), Math.min(end, to)];
    }
    return [start, end];
  }

  scrollBy(distance: number): void {
    const overflows = (e: Element) =>
      (this.horizontal ? e.scrollWidth - e.clientWidth : e.scrollHeight - e.clientHeight) > 1;
    const scroller = this.#clippers.find(overflows);
    const offset = (distance * this.#sign * this.#scale) / this.#scaleOf(scroller);
    (scroller ?? window).scrollBy({ [this.horizontal ? 'left' : 'top']: offset, behavior: 'instant' });
  }

  /** By how much transforms and zoom enlarge an element. */
  #scaleOf(element: Element | undefined): number {
    if (!element) return 1;
    const { offsetWidth, offsetHeight } = element as HTMLElement;
    const { width, height } = element.getBoundingClientRect();
    const scale = this.horizontal ? width / offsetWidth : height / offsetHeight;
    return Math.abs(scale - 1) > 0.01 && scale > 0 && scale < Infinity ? scale : 1;
  }
}

/** Where each scroller ended when its present scroll began. */
const ends = new WeakMap<Element, number>();

/**
 * An animated scroll to the end, as by the End key, aims at the end as it was before the rows on the way were measured.
 * Given each `scroll` and `scrollend` event, this takes such a scroll the rest of the way.
 */
export function finishAtEnd({ type, target }: Event): void {
  const scroller = target instanceof Element ? target : document.scrollingElement!;
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  const end = ends.get(scroller);
  if (type === 'scroll') ends.set(scroller, end ?? scrollHeight - clientHeight);
  else ends.delete(scroller);
  const reachedOldEnd = type === 'scrollend' && end && Math.abs(scrollTop - end) < 2;
  if (reachedOldEnd) scroller.scrollTo({ top: scrollHeight, behavior: 'instant' });
}
