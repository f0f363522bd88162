import { sleep } from '../../src/shared/time.js';

/** Resolves once the page's own scripts have had their chance to configure an element that has just connected. */
export async function pageReady(): Promise<void> {
  // Module scripts, which configure the host, run while the document is `interactive` and before this event.
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const { readyState } = document;
  if (readyState === 'loading' || (readyState === 'interactive' && navigation?.domContentLoadedEventStart === 0)) {
    await new Promise((resolve) => {
      for (const type of ['DOMContentLoaded', 'load']) addEventListener(type, resolve, { once: true });
    });
  }
  await sleep();
}
