import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { peerUrl } from './bundles.js';

export const VIEWPORT = { width: 1280, height: 800 };

const TIMEOUT = 120_000;

async function taskTime(cdp) {
  const { metrics } = await cdp.send('Performance.getMetrics');
  return metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
}

async function liveHeap(cdp) {
  await cdp.send('HeapProfiler.collectGarbage');
  return (await cdp.send('Runtime.getHeapUsage')).usedSize;
}

/** The gzipped bytes of the renderer's scripts that the page has fetched. */
async function scriptSize(page) {
  const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  let size = 0;
  for (const url of urls.filter((url) => /^\/(dist|peers)\//.test(new URL(url).pathname))) {
    size += gzipSync(await (await fetch(url)).arrayBuffer(), { level: 9 }).length;
  }
  return size;
}

async function sample(page, { url, workload, renderer, observe }) {
  const cdp = await page.context().newCDPSession(page);
  await page.goto(`${url}/test/bench/page/`);
  await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
  const emptyHeap = await liveHeap(cdp);
  const bundle = renderer === 'ours' ? undefined : peerUrl(renderer, workload.markdown);
  await page.evaluate((options) => window.bench.prepare(options), { name: workload.name, bundle });

  const stopObserving = await observe?.(cdp, page);
  const start = await taskTime(cdp);
  const frame = await page.evaluate(() => window.bench.run());
  const cpu = (await taskTime(cdp)) - start;
  const observed = await stopObserving?.();

  const heap = (await liveHeap(cdp)) - emptyHeap;
  const script = workload.budget && (await scriptSize(page));
  await page.evaluate(() => window.bench.verify());
  return { cpu, frame, heap, script, observed };
}

/**
 * Runs a workload once in a new page, and rejects on an uncaught error, on wrong content or on a hang.
 *
 * @param run.observe Called just before the measured part. It returns what to call just after, for `observed`.
 * @returns Milliseconds of `cpu` and of the longest `frame`; bytes of `heap` and `script`; and `observed`.
 */
export async function measure(browser, run) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  const uncaught = new Promise((_, reject) => page.on('pageerror', reject));
  const hung = sleep(TIMEOUT, `No result in ${TIMEOUT / 1000} s.`, { ref: false }).then((message) => {
    throw new Error(message);
  });
  try {
    return await Promise.race([sample(page, run), uncaught, hung]);
  } finally {
    await page.close();
  }
}
