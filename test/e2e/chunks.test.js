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
