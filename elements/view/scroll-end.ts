/** Where each scroller ended when its present scroll began. */
const ends = new WeakMap<Element, number>();

/** Listens for the events that `finishAtEnd` takes. */
export function followScroll(target: EventTarget, listener: (event: Event) => void, signal: AbortSignal): void {
  for (const type of ['scroll', 'scrollend']) target.addEventListener(type, listener, { signal });
}

/**
 * An animated scroll to the end, as by the End key, aims at the end as it was before the rows on the way were measured.
 * Given each `scroll` and `scrollend` event, this takes such a scroll the rest of the way, if rows were `measured`.
 */
export function finishAtEnd({ type, target }: Event, measured = true): void {
  const scroller = target instanceof Element ? target : document.scrollingElement!;
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  const end = ends.get(scroller);
  if (type === 'scroll') ends.set(scroller, end ?? scrollHeight - clientHeight);
  else ends.delete(scroller);
  if (type !== 'scroll' && measured && end && Math.abs(scrollTop - end) < 2)
    scroller.scrollTo({ top: scrollHeight, behavior: 'instant' });
}
