/** Resolves in a later task, so that frames, timers and the page's own code get their turn. */
export const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));
