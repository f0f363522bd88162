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

const v1 = (key, body) => ({ version: '1.0', [key]: { surfaceId: 'new', ...body } });
const later = (words) => [
  v1('createSurface', { catalogId: 'basic' }),
  v1('updateComponents', { components: [text('root', { '@path': '/words' })] }),
  v1('updateDataModel', { path: '/words', value: words }),
];
const shownIds = (page) =>
  page.locator('a2h-surface').evaluateAll((all) => all.map(({ dataset }) => dataset.surfaceId));

/** Answers the first `count` requests for each chunk with a 503. */
async function failChunks(page, count) {
  const asked = new Map();
  await page.route('**/a2ui-host-*.js', (route) => {
    const url = route.request().url();
    asked.set(url, (asked.get(url) ?? 0) + 1);
    return asked.get(url) > count ? route.continue() : route.fulfill({ status: 503 });
  });
}

test('one 503 for a dialect, for Markdown and for the icons costs nothing', async (t) => {
  const { page, faults } = await open(t, '<a2ui-host></a2ui-host>');
  await failChunks(page, 1);
  await receive(page, ...later('**Bold**'), create, update({ id: 'root', component: 'Icon', name: 'star' }));
  await page.locator('strong', { hasText: 'Bold' }).waitFor();
  await page.locator('svg[viewBox="0 -960 960 960"]').waitFor();
  assert.deepEqual([await shownIds(page), await faults()], [['new', 's'], []]);
});

test('after an outage, the messages that waited are applied and the marks are drawn, unasked', async (t) => {
  const { page, faults } = await open(t, '<a2ui-host></a2ui-host>');
  await failChunks(page, 3);
  await receive(page, ...later('Kept'), create, update(text('root', '**Bold**')));
  await page.locator('a2ui-host').evaluate((host) => host.updateComplete);
  await page.getByText('**Bold**').waitFor();
  await Promise.all([page.getByText('Kept').waitFor(), page.locator('strong').waitFor()]);
  assert.deepEqual(
    (await faults()).map(({ code }) => code),
    ['CHUNK_FAILED', 'CHUNK_FAILED'],
  );
  assert.deepEqual(await shownIds(page), ['new', 's']);
});

test('a chunk that hangs is reported after the timeout, and holds up only its own surface', async (t) => {
  const { page, sees, faults } = await open(t, '<a2ui-host></a2ui-host>');
  const release = await delayChunks(page);
  await page.locator('a2ui-host').evaluate((host) => (host.limits = { timeout: 200 }));
  await receive(page, ...later('Kept'), create, update(text('root', 'Other')));
  await page.locator('a2ui-host').evaluate((host) => host.updateComplete);
  await sees('Other');
  assert.match((await faults())[0].message, /did not load.*"timeout", 200 ms/);
  await receive(page, v1('updateDataModel', { path: '/words', value: 'Kept in order' }));
  release();
  await sees('Kept in order');
});

test('a batch that waits for a dialect is painted whole', async (t) => {
  const { page, sees } = await open(t, '<a2ui-host></a2ui-host>');
  await receive(page, create, update(text('root', { path: '/title' })), write('/title', 'Before'));
  await sees('Before');
  const release = await delayChunks(page);
  await receive(page, write('/title', 'After'), ...later('New'));
  await frames(page);
  assert.deepEqual(await model(page), { title: 'Before' });
  release();
  await Promise.all([sees('After'), sees('New')]);
});

test('an action is reported as not sent when its transport cannot load', async (t) => {
  const { page, sees, status, send: button } = await open(t, '<a2ui-host></a2ui-host>');
  await page.route('**/a2ui-host-*.js', (route) => route.abort());
  await page.locator('a2ui-host').evaluate((host) => Object.assign(host, { transport: 'ag-ui', src: '/agent' }) && 0);
  await frames(page);
  await receive(page, create, update(column('send'), ...send));
  await button.click();
  await sees('That could not be sent');
  assert.equal(await status(), 'error');
  assert.equal(await button.getAttribute('aria-disabled'), null);
});

test('an agent is not asked if src changes while its transport loads', async (t) => {
  const { page } = await open(t, '<a2ui-host></a2ui-host>');
  const release = await delayChunks(page);
  const asked = new Promise((resolve) => page.route('**/agents/**', (route) => resolve(route.request().url())));
  for (const name of ['old', 'new']) {
    await page
      .locator('a2ui-host')
      .evaluate((host, src) => void Object.assign(host, { transport: 'a2a', src }), `/agents/${name}`);
    await frames(page);
  }
  await page.getByRole('progressbar').waitFor();
  release();
  assert.match(await asked, /\/agents\/new\//);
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
  const imports = {
    '@lit-labs/signals': 'data:text/javascript,export const Signal = {}',
  };
  const { page, sees, faults } = await visit(
    t,
    `<script type="importmap">${JSON.stringify({ imports })}</script><a2ui-host></a2ui-host>`,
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
