/** Measures `batches()`, one a frame, after `before()` is on screen. `between` runs before each. */
export const playing = (batches, before, between) => async (ui) => {
  if (before) await ui.play([before()]);
  const prepared = batches();
  return () => ui.play(prepared, between);
};

/** The same, while the page keeps its end in view, as a chat does. */
export const following = (batches, before) => playing(batches, before, () => scrollTo(0, 1e6));
