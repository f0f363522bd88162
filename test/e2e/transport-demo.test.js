import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, test } from 'node:test';
import { startDemo } from '../../demo/server.js';
import { useBrowser } from '../support/agents/page.js';
import { until } from '../support/agents/server.js';

const { open, visit } = useBrowser();
const demo = await startDemo();
after(demo.close);

const button = (page, name) => page.getByRole('button', { name, exact: true });

async function book(ui) {
  await ui.name.fill('Ada');
  await ui.page.getByRole('textbox', { name: 'Email' }).fill('ada@example.com');
  await button(ui.page, 'Book').click();
  await ui.sees('Ada, party of 2');
}

for (const name of ['', '/jsonl', '/sse', '/websocket', '/a2a', '/ag-ui', '/mcp', '/turns']) {
  test(`the pages in docs/agents${name}.md book a table with the demo agent`, async (t) => {
    const manual = await readFile(new URL(`../../docs/agents${name}.md`, import.meta.url), 'utf8');
    const examples = [...manual.matchAll(/```html\n(.*?)```/gs)];
    assert.ok(examples.length);
    for (const [, example] of examples) {
      // The examples are written for the demo server's origin.
      const body = example
        .replace(/(["'])\/agent\//g, `$1${demo.url}/agent/`)
        .replace('127.0.0.1:8000', demo.url.slice(7));
      const ui = await visit(t, body);
      await book(ui);
      assert.deepEqual(await ui.faults(), []);
    }
  });
}

const HOSTS = [
  `action-url="${demo.url}/agent/jsonl"`,
  `src="${demo.url.replace('http', 'ws')}/agent/ws?quiet"`,
  `transport="a2a" src="${demo.url}/agent/a2a-0.3"`,
  `transport="ag-ui" src="${demo.url}/agent/ag-ui"`,
  `transport="mcp" src="${demo.url}/agent/mcp"`,
];

for (const attributes of HOSTS) {
  test(`the demo's conversations work at ${attributes.match(/\/agent\/[\w.-]+/)}`, async (t) => {
    const ui = await open(t, `<a2ui-host ${attributes}></a2ui-host>`);
    const { page } = ui;
    await ui.prompt('What can you do?');
    await button(page, 'Show my tasks').click();
    await page.getByRole('textbox', { name: 'New task' }).fill('Lock up');
    await button(page, 'Add').click();
    await ui.sees('Lock up');
    await button(page, 'Remove').first().click();
    await page.getByText('Buy train tickets').first().waitFor({ state: 'detached' });
    assert.equal(await page.getByRole('textbox', { name: 'New task' }).inputValue(), '');

    await ui.prompt('Find a city');
    await page.getByRole('textbox', { name: 'City' }).fill('Lj');
    await ui.sees('Ljubljana');
    await ui.prompt('Explain A2UI');
    await ui.sees('words arrive.');
    await until(async () => (await ui.texts()).some((text) => text.includes('scripted')));
    assert.deepEqual(await ui.faults(), []);
  });
}
