/** The first screen as a visitor gets it: an empty cache, gzip, and a throttled network. */
import { gzipSync } from 'node:zlib';
import { firstForm } from '../support/first-form.js';
import { peerUrl } from './bundles.js';
import { VIEWPORT } from './measure.js';
import { asLines } from './workloads/content.js';

const HEAD = '<!doctype html><html lang="en"><title>Form</title><link rel="icon" href="data:,">';

/** Ours is a script tag and a host with `src`. A peer's page does the same by hand, once its one bundle has run. */
const pageFor = (renderer) =>
  renderer === 'ours'
    ? `${HEAD}<script type="module" src="/dist/a2ui-host.js"></script><a2ui-host src="/first-form.jsonl"></a2ui-host>`
    : `${HEAD}<script type="module">
        import mount from '${peerUrl(renderer, true)}';
        const lines = (await (await fetch('/first-form.jsonl')).text()).trim().split('\\n');
        mount(document.body).receive(lines.map((line) => JSON.parse(line)));
      </script>`;

export function serveFirstForm(app) {
  app.get('/first-form/:renderer', ({ params }, response) => response.send(pageFor(params.renderer)));
  app.get('/first-form.jsonl', (_, response) =>
    response
      .type('application/jsonl')
      .set('Content-Encoding', 'gzip')
      .send(gzipSync(asLines(firstForm()))),
  );
}

/** Runs in the page: resolves with the time from its first byte until the frame that shows the whole form is drawn. */
function watch() {
  const all = (root) =>
    [...root.querySelectorAll('*')].flatMap((one) => [one, ...all(one.shadowRoot ?? new DocumentFragment())]);
  const isUsable = () => {
    const elements = all(document);
    const has = (selector, words) => elements.some((one) => one.matches(selector) && one.textContent.includes(words));
    return has('h2', 'Book a table') && has('input', '') && has('button', '') && has('span, p', '19:30');
  };
  // Throttling delays the bytes of the page but not its `responseStart`. The page is one packet.
  const firstByte = () => performance.getEntriesByType('navigation')[0].responseEnd;
  window.usable = new Promise((resolve) => {
    const done = () => resolve(performance.now() - firstByte());
    const look = () => requestAnimationFrame(() => setTimeout(() => (isUsable() ? done() : look())));
    look();
  });
}

export async function measureFirstForm(browser, { url, workload, renderer }) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  try {
    const cdp = await page.context().newCDPSession(page);
    const { megabits, latency } = workload.network;
    const throughput = (megabits * 1e6) / 8;
    await cdp.send('Network.enable');
    await cdp.send('Network.emulateNetworkConditions', {
      offline: false,
      latency,
      downloadThroughput: throughput,
      uploadThroughput: throughput,
    });
    await page.addInitScript(watch);
    await page.goto(`${url}/first-form/${renderer}`, { waitUntil: 'commit' });
    const time = await page.evaluate(() => window.usable);
    await page.getByRole('textbox').fill('ada');
    await page.getByText('Enter an email address').waitFor();
    return { time };
  } finally {
    await page.close();
  }
}
