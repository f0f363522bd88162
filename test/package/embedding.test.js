import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { card, surface, text } from '../../demo/agent/surface.js';
import { useBrowser } from '../support/agents/page.js';
import { book, bookingHost, serveDemo } from '../support/booking.js';
import { inRepo, scratch, serveFolder } from '../support/package.js';

const { visit, open } = useBrowser();

const script = (src) => `<script type="module" src="${src}"></script>`;

const ui = surface('note');
const note = [ui.create(), ui.components(...card('a', 'b'), text('a', 'Shopping'), text('b', '> Buy **oat** milk'))];

const show = (page, messages) =>
  page.evaluate(async (input) => {
    const host = document.body.appendChild(document.createElement('a2ui-host'));
    host.receive(input);
    await host.updateComplete;
  }, messages);

const seesMarkdown = (page) => page.locator('blockquote strong', { hasText: 'oat' }).waitFor();

/** The main job over SSE, then Markdown: each needs a chunk. */
async function worksWithChunks({ page, errors }) {
  await book(page);
  await show(page, note);
  await seesMarkdown(page);
  assert.deepEqual(await errors(), []);
}

test('works from another origin, chunks included', async (t) => {
  const [cdn, agent] = await Promise.all([serveFolder(t, inRepo('dist')), serveDemo(t)]);
  await worksWithChunks(await visit(t, script(`${cdn}/a2ui-host.js`) + bookingHost(agent, 'sse')));
});

test('works from a URL with a query', async (t) => {
  await worksWithChunks(await visit(t, script('/dist/a2ui-host.js?v=2') + bookingHost(await serveDemo(t), 'sse')));
});

test('works when loaded twice', async (t) => {
  const [cdn, agent] = await Promise.all([serveFolder(t, inRepo('dist')), serveDemo(t)]);
  await worksWithChunks(await open(t, script(`${cdn}/a2ui-host.js`) + bookingHost(agent, 'sse')));
});

test('the single file works inside a script tag, and loads nothing', async (t) => {
  const site = await visit(t, '');
  const code = readFileSync(inRepo('dist/a2ui-host.all.js'), 'utf8');
  const scripts = [];
  site.page.on('request', (request) => request.resourceType() === 'script' && scripts.push(request.url()));
  const body = `<!doctype html><script type="module">${code}</script>${bookingHost(await serveDemo(t), 'sse')}`;
  const folder = scratch(t);
  writeFileSync(join(folder, 'index.html'), body);
  await site.page.goto(await serveFolder(t, folder));
  await worksWithChunks(site);
  assert.deepEqual(scripts, []);
});

test('reports a chunk that fails to load, and the text stays readable', async (t) => {
  const { page, faults } = await open(t, '');
  await page.route('**/a2ui-host-*.js', (route) => route.abort());
  await show(page, note);
  await page.getByText('Shopping').waitFor();
  await page.getByText(/Buy .*oat.* milk/).waitFor();
  const reported = await faults();
  assert.equal(reported.length, 1);
  assert.match(reported[0].code, /CHUNK|LOAD/);
});

test('reports a transport that fails to load', async (t) => {
  const { page, errors, status } = await open(t, '');
  await page.route('**/a2ui-host-*.js', (route) => route.abort());
  await page.evaluate(() => (document.body.innerHTML = '<a2ui-host transport="a2a" src="/agent"></a2ui-host>'));
  await page.waitForFunction(() => window.heard.error.length);
  assert.equal((await errors()).length, 1);
  assert.equal(await status(), 'error');
});
