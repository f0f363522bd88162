/**
 * The part of this document that is on the screen, where it is a frame taller than the screen. Such a frame never
 * scrolls: the page around it does, and no event says so. Only an intersection observer can see through to that page.
 * It stays silent while a tall element slides by, so each row that comes or goes prompts a fresh look.
 */
export class FrameClip {
  /** In the frame's own coordinates. */
  top = 0;
  bottom = screen.height;
  readonly #rows = new IntersectionObserver(() => this.#look());
  readonly #page = new IntersectionObserver((entries) => this.#see(entries.at(-1)!));

  static get isNeeded(): boolean {
    return window !== parent && innerHeight > screen.height;
  }

  constructor(readonly changed: () => void) {}

  watch(elements: readonly Element[]): void {
    this.#rows.disconnect();
    for (const element of elements) this.#rows.observe(element);
  }

  dispose(): void {
    this.#rows.disconnect();
    this.#page.disconnect();
  }

  /** Observing anew always gives one report. */
  #look(): void {
    this.#page.disconnect();
    this.#page.observe(document.documentElement);
  }

  #see({ isIntersecting, intersectionRect: { top, bottom } }: IntersectionObserverEntry): void {
    if (!isIntersecting || (top === this.top && bottom === this.bottom)) return;
    this.top = top;
    this.bottom = bottom;
    this.changed();
  }
}
