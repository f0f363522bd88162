import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { card, surface, text } from '../../demo/agent/surface.js';
import { useBrowser } from '../support/agents/page.js';
import { inRepo } from '../support/package.js';

const { open } = useBrowser();

/** The scripts that a page loads to show `words` in a card, and their gzipped size in kB. */
async function cost(t, words) {
  const { page, errors } = await open(t, '<a2ui-host></a2ui-host>');
  const ui = surface('card');
  const paths = await page.evaluate(
    async (messages) => {
      const host = document.querySelector('a2ui-host');
      host.receive(messages);
      await host.updateComplete;
      return performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname);
    },
    [ui.create(), ui.components(...card('words'), text('words', words))],
  );
  assert.deepEqual(await errors(), []);
  const scripts = paths.filter((path) => path.endsWith('.js'));
  const kB = scripts.reduce((sum, path) => sum + gzipSync(readFileSync(inRepo(path)), { level: 9 }).length, 0) / 1000;
  t.diagnostic(`${kB} kB gzipped: ${scripts.join(', ')}`);
  return { page, scripts, kB };
}

test('a plain card takes one request of at most 45 kB', async (t) => {
  const { page, scripts, kB } = await cost(t, 'Hello there');
  await page.getByText('Hello there').waitFor();
  assert.deepEqual(scripts, ['/dist/a2ui-host.js']);
  assert.ok(kB <= 45, `${kB} kB`);
});

test('a card with Markdown takes at most 85 kB', async (t) => {
  const { page, kB } = await cost(t, '| Tea |\n| - |\n| **Green** &amp; [black](https://example.com/é) |');
  await page.getByRole('cell', { name: 'Green &' }).waitFor();
  assert.ok(kB <= 85, `${kB} kB`);
});
