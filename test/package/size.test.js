import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { useBrowser } from '../support/agents/page.js';
import { firstForm } from '../support/first-form.js';
import { inRepo } from '../support/package.js';
import { create, define, text } from '../support/promises/messages.js';

const { open } = useBrowser();

/** What the script may weigh, and with the Markdown chunk, in kB after `gzip -9`. */
const CEILING = { script: 110.5, withMarkdown: 133 };

const weigh = (paths) =>
  paths.reduce((sum, path) => sum + gzipSync(readFileSync(inRepo(path)), { level: 9 }).length, 0) / 1000;

/** Opens a page whose host reads `messages` from a JSONL `src`. `chunk` answers each request for a chunk. */
async function show(t, messages, chunk) {
  const ui = await open(t, '<a2ui-host></a2ui-host>');
  await ui.page.route('**/a2ui-host-*.js', chunk);
  await ui.page.route('**/stream', (route) =>
    route.fulfill({ body: messages.map((m) => JSON.stringify(m)).join('\n') }),
  );
  await ui.page.locator('a2ui-host').evaluate((host) => (host.src = '/stream'));
  return ui;
}

test('a form with a heading, an icon, a check and a template works with the one script', async (t) => {
  const { page, sees, faults } = await show(t, firstForm(), () => {});
  await page.getByRole('heading', { name: 'Book a table' }).waitFor();
  await sees('19:30');
  await page.getByRole('textbox', { name: 'Email' }).fill('ada');
  await sees('Enter an email address');
  assert.deepEqual(await faults(), []);
  const kB = weigh(['/dist/a2ui-host.js']);
  assert.ok(kB <= CEILING.script, `${kB} kB`);
});

test('Markdown takes one chunk more', async (t) => {
  const chunks = [];
  const table = '| Tea |\n| - |\n| **Green** &amp; [black](https://example.com/é) |';
  const { page } = await show(t, [create(), define(text('root', table))], (route) => {
    chunks.push(new URL(route.request().url()).pathname);
    return route.continue();
  });
  await page.getByRole('cell', { name: 'Green &' }).waitFor();
  assert.equal(chunks.length, 1);
  const kB = weigh(['/dist/a2ui-host.js', ...chunks]);
  assert.ok(kB <= CEILING.withMarkdown, `${kB} kB`);
});
