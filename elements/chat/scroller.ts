/** In pixels: how near the end counts as being there, and the room above an element that is kept in view. */
const NEAR = 32;
const MARGIN = 16;

/** Scrolls the log. It follows the end until the person scrolls up, and again once the end is back in view. */
export class Scroller {
  /** Following stops where the top of this element would leave the view. */
  kept: Element | undefined;
  /** The end is out of view. */
  isAway = false;
  /** The position has changed by no doing of ours since this was last cleared. */
  hasMoved = false;
  #isFollowing = true;
  #top = 0;

  /** `onAway` hears when `isAway` changes. */
  constructor(
    readonly element: HTMLElement,
    content: Element,
    readonly onAway: () => void,
  ) {
    element.addEventListener('scroll', () => this.#scrolled());
    // An image, a growing composer or a turned phone changes the sizes between commits.
    const sizes = new ResizeObserver(() => this.update());
    sizes.observe(element);
    sizes.observe(content);
  }

  /** Goes to the end with the next update, whatever was kept. */
  follow(): void {
    this.#isFollowing = true;
    this.kept = undefined;
  }

  /** Whether all of `element`, or nearly all, is above the view. */
  isPast(element: Element): boolean {
    return this.#distanceTo(element) + element.clientHeight < NEAR;
  }

  reveal(element: Element): void {
    this.#isFollowing = false;
    this.#scrollBy(this.#distanceTo(element));
  }

  /** Brings the position up to date with the layout. */
  update(): void {
    const { kept } = this;
    const rest = this.#rest;
    if (rest <= 1) this.#isFollowing = true;
    else if (this.#isFollowing) {
      const room = kept?.clientHeight ? Math.max(0, this.#distanceTo(kept)) : Infinity;
      this.#isFollowing = room >= rest;
      this.#scrollBy(Math.min(room, rest + 1));
    }
    this.#noteState();
  }

  /** How far the end is below the view. */
  get #rest(): number {
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    return scrollHeight - scrollTop - clientHeight;
  }

  #distanceTo(element: Element): number {
    return element.getBoundingClientRect().top - this.element.getBoundingClientRect().top - MARGIN;
  }

  #scrollBy(top: number): void {
    this.element.scrollBy({ top, behavior: 'instant' });
    this.#top = this.element.scrollTop;
  }

  /** Content that shrinks also moves the position up, but leaves it at the end. */
  #scrolled(): void {
    const { scrollTop } = this.element;
    const moved = scrollTop - this.#top;
    this.#top = scrollTop;
    this.hasMoved ||= moved !== 0;
    if (moved < 0 && this.#rest > 1) this.#isFollowing = false;
    else if (moved > 0 && this.#rest <= NEAR) this.follow();
    this.#noteState();
  }

  #noteState(): void {
    // The browser corrects the position when content above changes, which while following would pass for scrolling up.
    this.element.style.overflowAnchor = this.#isFollowing ? 'none' : '';
    const isAway = this.#rest > NEAR;
    if (isAway === this.isAway) return;
    this.isAway = isAway;
    this.onAway();
  }
}
