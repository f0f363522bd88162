import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/agents/page.js';

const { open } = useBrowser();

test('Markdown stays readable and an icon keeps its place when their chunks fail', async (t) => {
  const { page, faults } = await open(t, '<a2ui-host></a2ui-host>');
  await page.route('**/a2ui-host-*.js', (route) => route.abort());
  const components = [
    { id: 'root', component: 'Row', children: ['icon', 'text'] },
    { id: 'icon', component: 'Icon', name: 'star' },
    { id: 'text', component: 'Text', text: '**Two** * three' },
  ];
  await page.locator('a2ui-host').evaluate(
    (host, messages) => (host.receive(messages), host.updateComplete),
    [
      { version: 'v0.9', createSurface: { surfaceId: 's', catalogId: 'basic' } },
      { version: 'v0.9', updateComponents: { surfaceId: 's', components } },
    ],
  );
  assert.deepEqual([...new Set((await faults()).map(({ code }) => code))], ['CHUNK_FAILED']);
  assert.equal(await page.locator('a2h-text').evaluate((text) => text.shadowRoot.textContent), '**Two** * three');
  assert.ok((await page.locator('path').boundingBox()).width > 10);
});

const receive = (page, ...messages) =>
  page.locator('a2ui-host').evaluate((host, batch) => host.receive(batch), messages);
const create = { version: 'v0.9', createSurface: { surfaceId: 's', catalogId: 'basic' } };
const update = (...components) => ({ version: 'v0.9', updateComponents: { surfaceId: 's', components } });
const text = (id, text = id) => ({ id, component: 'Text', text });
const tabs = (id, child) => ({ id, component: 'Tabs', tabs: [{ title: 'First tab', child }] });

test('tabs and a long list stay readable when their chunks fail', async (t) => {
  const { page, sees, faults } = await open(t, '<a2ui-host></a2ui-host>');
  await page.route('**/a2ui-host-*.js', (route) => route.abort());
  const rows = Array.from({ length: 300 }, (_, i) => text(`Row ${i}`));
  const list = { id: 'list', component: 'List', children: rows.map(({ id }) => id) };
  await receive(page, create, update(tabs('root', 'list'), list, ...rows));
  await sees('First tab');
  await sees('Row 299');
  assert.deepEqual([...new Set((await faults()).map(({ code }) => code))], ['CHUNK_FAILED']);
});

test('a batch is not painted in part while the code of one of its elements loads', async (t) => {
  const { page, sees } = await open(t, '<a2ui-host></a2ui-host>');
  const root = (...children) => ({ id: 'root', component: 'Column', children });
  await receive(page, create, update(root('title'), text('title', 'Before')));
  await sees('Before');
  const requested = new Promise((resolve) => page.route('**/a2ui-host-*.js', resolve));
  await receive(page, update(root('title', 'tabs'), text('title', 'After'), tabs('tabs', 'body'), text('body')));
  const route = await requested;
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  assert.equal(await page.getByText('Before').count(), 1);
  await page.unroute('**/a2ui-host-*.js');
  await route.continue().catch(() => {});
  await Promise.all([sees('After'), sees('First tab')]);
});
