import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/agents/page.js';
import { book, bookingHost, serveDemo } from '../support/booking.js';
import { bundle, inRepo } from '../support/package.js';

const { visit } = useBrowser();

const scripts = {
  'the official renderer': { content: await bundle(inRepo('test/package/official-page.js')) },
  'a2ui-host': { url: '/dist/a2ui-host.js' },
};

for (const order of [Object.keys(scripts), Object.keys(scripts).reverse()]) {
  test(`both render when ${order.join(' loads before ')}`, async (t) => {
    const { page, errors } = await visit(t, bookingHost(await serveDemo(t)));
    for (const name of order) await page.addScriptTag({ type: 'module', ...scripts[name] });
    await book(page);
    await page.getByText('From the official renderer').waitFor();
    assert.deepEqual(await errors(), []);
  });
}
