import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/agents/page.js';

const { open, visit } = useBrowser();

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

const write = (path, value) => ({ version: 'v0.9', updateDataModel: { surfaceId: 's', path, value } });
const column = (...children) => ({ id: 'root', component: 'Column', children });
const field = { id: 'name', component: 'TextField', label: 'Name', value: { path: '/name' } };
const send = [{ id: 'send', component: 'Button', child: 'Send', action: { event: { name: 'send' } } }, text('Send')];
const frames = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
const model = (page) => page.locator('a2ui-host').evaluate((host) => host.getDataModel('s'));

/** Keeps every chunk from loading until the function that this returns is called. */
async function delayChunks(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/a2ui-host-*.js', (route) => released.then(() => route.continue()));
  return release;
}

const waiting = {
  'a call': (first, last) => {
    const price = { call: 'formatNumber', args: { value: 1234 } };
    return [[first, update(column('title', 'price'), text('price', price)), last]];
  },
  'text that needs framing': (first, last) => {
    const fenced = JSON.stringify(update(column('title', 'price'), text('price', '1,234')));
    return [
      `${JSON.stringify(first)}\n\`\`\`json\n${fenced}\n${JSON.stringify(write('/title', 'Early'))}\n\`\`\``,
      last,
    ];
  },
};

for (const [name, inputs] of Object.entries(waiting)) {
  test(`${name} waits for its chunk with all that follows, and its batch is painted whole`, async (t) => {
    const { page, sees, faults } = await open(t, '<a2ui-host></a2ui-host>');
    await receive(page, create, update(column('title'), text('title', { path: '/title' })), write('/title', 'Before'));
    await sees('Before');
    const release = await delayChunks(page);
    await page
      .locator('a2ui-host')
      .evaluate(
        (host, batches) => batches.forEach((batch) => host.receive(batch)),
        inputs(write('/title', 'First'), write('/title', 'Last')),
      );
    await frames(page);
    assert.deepEqual(await model(page), { title: 'First' });
    assert.equal(await page.getByText('Before').count(), 1);
    release();
    await Promise.all([sees('Last'), sees('1,234')]);
    assert.deepEqual(await faults(), []);
  });
}

test('a bound card with a button needs no chunk, as objects or as clean JSON', async (t) => {
  const { page, sees, faults } = await open(t, '<a2ui-host></a2ui-host>');
  await page.route('**/a2ui-host-*.js', (route) => route.abort());
  await receive(page, create, update(column('title', 'send'), text('title', { path: '/title' }), ...send));
  const texts = {
    Lines: `\n  ${JSON.stringify(write('/title', 'Line'))}\r\n${JSON.stringify(write('/title', 'Lines'))}\n  `,
    Pretty: JSON.stringify([write('/title', 'Pretty')], null, 2),
  };
  for (const [words, input] of Object.entries(texts)) {
    await page.locator('a2ui-host').evaluate((host, json) => host.receive(json), input);
    await sees(words);
  }
  assert.deepEqual(await faults(), []);
});

test('an action that is taken before the connection has loaded goes out once it has', async (t) => {
  const { page, send: button } = await open(t, '<a2ui-host></a2ui-host>');
  const release = await delayChunks(page);
  const posted = [];
  await page.route(
    '**/action',
    (route) => (posted.push(route.request().postDataJSON()), route.fulfill({ status: 204 })),
  );
  await page.locator('a2ui-host').evaluate((host) => (host.actionUrl = '/action'));
  await receive(page, create, update(column('send'), ...send));
  await button.click();
  await page.locator('button[aria-disabled]').waitFor();
  release();
  await page.locator('button:not([aria-disabled])').waitFor();
  assert.deepEqual(
    posted.map(({ messages }) => messages[0].action.name),
    ['send'],
  );
});

test('an action is reported as not sent when the connection cannot load', async (t) => {
  const { page, sees, status, send: button } = await open(t, '<a2ui-host></a2ui-host>');
  await page.route('**/a2ui-host-*.js', (route) => route.abort());
  await page.locator('a2ui-host').evaluate((host) => (host.actionUrl = '/action'));
  await receive(page, create, update(column('send'), ...send));
  await button.click();
  await sees('That could not be sent');
  assert.equal(await status(), 'error');
  assert.equal(await button.getAttribute('aria-disabled'), null);
});

test('a stream is not requested if src changes while the connection loads', async (t) => {
  const { page, sees } = await open(t, '<a2ui-host></a2ui-host>');
  const release = await delayChunks(page);
  const requested = [];
  await page.route('**/stream/*', (route) => {
    const name = route.request().url().split('/').at(-1);
    requested.push(name);
    return route.fulfill({ json: [create, update(text('root', name))] });
  });
  for (const name of ['old', 'new']) {
    await page.locator('a2ui-host').evaluate((host, src) => (host.src = src), `/stream/${name}`);
    await frames(page);
  }
  await page.getByRole('progressbar').waitFor();
  release();
  await sees('new');
  assert.deepEqual(requested, ['new']);
});

test('a field is only shown, not offered, when the code that keeps typing does not load', async (t) => {
  const { page, sees, faults } = await open(t, '<a2ui-host></a2ui-host>');
  await page.route('**/a2ui-host-editing-*.js', (route) => route.abort());
  await receive(page, create, update(column('name'), field), write('/name', 'Ada'));
  await sees('Ada');
  assert.equal(await page.locator('input').count(), 0);
  assert.deepEqual([...new Set((await faults()).map(({ code }) => code))], ['CHUNK_FAILED']);
});

test('chunks that import a second copy of the script keep rows, edits, calls and custom components working', async (t) => {
  const { page, sees, faults } = await visit(t, '<a2ui-host></a2ui-host>');
  await page.evaluate(async () => {
    const { basicCatalog, defineComponent, defineFunction, html, t } = await import('/dist/a2ui-host.js?v=2');
    const props = { words: t.string().dynamic() };
    const Badge = defineComponent({ name: 'Badge', props, render: ({ props }) => html`<b>${props.words}</b>` });
    const run = async ({ words }) => `${words}!`;
    const shout = defineFunction({ name: 'shout', args: props, returns: 'string', run });
    document.querySelector('a2ui-host').catalogs = [basicCatalog.extend({ components: [Badge], functions: [shout] })];
  });
  const components = [
    { id: 'root', component: 'List', children: { componentId: 'row', path: '/rows' } },
    { id: 'row', component: 'Row', children: ['name', 'badge'] },
    { ...field, value: { path: 'name' } },
    { id: 'badge', component: 'Badge', words: { call: 'shout', args: { words: { path: 'name' } } } },
  ];
  await receive(page, create, update(...components), write('/rows', [{ id: 1 }]));
  await page.getByRole('textbox').fill('Ada');
  await receive(page, write('/rows', [{ id: 2, name: 'Bo' }, { id: 1 }]));
  await Promise.all([sees('Ada!'), sees('Bo!')]);
  assert.equal((await model(page)).rows[1].name, 'Ada');
  assert.deepEqual(await faults(), []);
});

test('a catalog made with a2ui-host/core works in the script', async (t) => {
  const signals = { '@lit-labs/signals': 'data:text/javascript,export const Signal = {}' };
  const { page, sees, faults } = await visit(
    t,
    `<script type="importmap">${JSON.stringify({ imports: signals })}</script><a2ui-host></a2ui-host>`,
  );
  await page.evaluate(async () => {
    const [{ basicCatalog }] = await Promise.all([import('/dist/lib/src/index.js'), import('/dist/a2ui-host.js')]);
    document.querySelector('a2ui-host').catalogs = [basicCatalog.without('Video')];
  });
  const price = { call: 'formatString', args: { value: 'Pay ${formatNumber(value: /price)}' } };
  await receive(page, create, update(text('root', price)), write('/price', 1234));
  await sees('Pay 1,234');
  assert.deepEqual(await faults(), []);
});

test('a trigger whose check fails opens no dialog, also where chunks import a second copy of the script', async (t) => {
  const { page, sees } = await visit(
    t,
    '<script type="module" src="/dist/a2ui-host.js?v=2"></script><a2ui-host></a2ui-host>',
  );
  const [button, label] = send;
  const checks = [{ condition: { path: '/agreed' }, message: 'Agree first' }];
  const modal = { id: 'root', component: 'Modal', trigger: 'send', content: 'Inside' };
  await receive(page, create, update(modal, { ...button, checks }, label, text('Inside')));
  await page.getByRole('button', { name: 'Send' }).click({ force: true });
  await sees('Agree first');
  assert.equal(await page.locator('dialog[open]').count(), 0);
});
