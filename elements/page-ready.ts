import { nextTask } from '../src/next-task.js';

const documentParsed = () =>
  new Promise((resolve) => {
    // Module scripts, which configure the host, run while the document is `interactive` and before this event.
    const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    if (
      document.readyState === 'complete' ||
      (document.readyState !== 'loading' && navigation?.domContentLoadedEventStart !== 0)
    )
      resolve(0);
    else for (const type of ['DOMContentLoaded', 'load']) addEventListener(type, resolve, { once: true });
  });

/** Resolves once the page's own scripts have had their chance to configure an element that has just connected. */
export const pageReady = (): Promise<unknown> => documentParsed().then(nextTask);
