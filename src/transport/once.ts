export interface Once<T> {
  get(): Promise<T>;
  forget(): void;
}

/** Shares one run of `load` between callers. A failure is not kept, so the next caller tries again. */
export function once<T>(load: () => Promise<T>): Once<T> {
  let kept: Promise<T> | undefined;
  return {
    get: () =>
      (kept ??= load().catch((error: unknown) => {
        kept = undefined;
        throw error;
      })),
    forget: () => (kept = undefined),
  };
}
