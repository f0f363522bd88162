/** Measures `batches()`, one a frame, after `before()` is on screen. */
export const playing = (batches, before) => async (ui) => {
  if (before) await ui.play([before()]);
  const prepared = batches();
  return () => ui.play(prepared);
};
