/** The pixels between a popup and its field, and between it and the edge of the screen. */
const GAP = 4;
const MARGIN = 8;

/** Keeps a popover, whose first child scrolls, beside its field. It is in the top layer, so no card, dialog or scroller around the field clips it. */
export class Popup {
  #frame = 0;

  constructor(
    readonly element: HTMLElement,
    readonly anchor: HTMLElement,
  ) {}

  toggle(open: boolean): void {
    cancelAnimationFrame(this.#frame);
    if (!this.element.isConnected) return;
    this.element.togglePopover(open);
    if (open) this.#follow();
  }

  /** No event tells of all that can move the field, such as a scroll in another shadow root or content arriving above. */
  #follow(): void {
    const { element, anchor } = this;
    if (!element.matches(':popover-open')) return;
    const { top, bottom, left, width } = anchor.getBoundingClientRect();
    // A keyboard on the screen covers what is below the visual viewport.
    const { offsetTop = 0, height = innerHeight } = visualViewport ?? {};
    const below = offsetTop + height - bottom - GAP - MARGIN;
    const above = top - offsetTop - GAP - MARGIN;
    const isAbove = above > below && below < Math.min(element.firstElementChild!.scrollHeight, height / 3);
    const { style } = element;
    style.setProperty('--_room', `${isAbove ? above : below}px`);
    style.width = `${width}px`;
    style.left = `${Math.max(0, Math.min(left, document.documentElement.clientWidth - element.offsetWidth))}px`;
    style.top = `${isAbove ? top - GAP - element.offsetHeight : bottom + GAP}px`;
    this.#frame = requestAnimationFrame(() => this.#follow());
  }
}
