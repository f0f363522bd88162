/** The `extended` attribute: what it loads, and who sees it. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/agents/page.js';
import { create, define, dialects, text } from '../support/promises/messages.js';
import { page as column, part } from './parts.js';

const { open, visit } = useBrowser();

const ID = 'urn:a2ui-host:extended:1';
const badge = part('root', 'Badge', { text: 'New' });
const chart = part('root', 'Chart', { type: 'bar', data: [{ x: 'Tea', y: 1 }], x: 'x', series: ['y'] });

const onHost = (page, run, argument) => page.locator('a2ui-host').evaluate(run, argument);
const receive = (page, ...messages) => onHost(page, (host, batch) => host.receive(batch), messages);
const settled = (page) => onHost(page, (host) => host.updateComplete);
const chunksOf = (page) =>
  page.evaluate(() =>
    performance.getEntriesByType('resource').flatMap(({ name }) => /a2ui-host-([a-z]+)-/.exec(name)?.[1] ?? []),
  );

test('a page without it loads none of the catalog, and one without a chart no chart code', async (t) => {
  const { page, errors, sees } = await open(t, '<a2ui-host></a2ui-host>');
  await receive(page, create(), define(badge), create('t', { catalogId: ID }));
  await settled(page);
  assert.deepEqual(
    [await chunksOf(page), (await errors()).map(({ code }) => code)],
    [[], ['VALIDATION_FAILED', 'CATALOG_NOT_FOUND']],
  );
  await onHost(page, (host) => (host.reset(), (host.extended = true)));
  await receive(page, create(), define(badge));
  await sees('New');
  assert.deepEqual(await chunksOf(page), ['extended']);
  await receive(page, define(chart));
  await settled(page);
  assert.deepEqual([await chunksOf(page), await page.locator('svg rect').count()], [['extended', 'chart'], 1]);
});

for (const [version, dialect] of Object.entries(dialects)) {
  test(`a ${version} surface that names the basic catalog, or none, gets it`, async (t) => {
    const { page, faults, sees } = await open(t, '<a2ui-host extended validation="strict"></a2ui-host>');
    await receive(page, dialect.create(), dialect.define(badge));
    await sees('New');
    assert.deepEqual(await faults(), []);
  });
}

test('messages wait for the chunk through failures, while the capabilities have it at once', async (t) => {
  const { page, faults, sees } = await open(t, '<a2ui-host></a2ui-host>');
  await page.route('**/a2ui-host-extended-*', (route) => route.fulfill({ status: 503 }));
  const ids = await onHost(page, (host) => ((host.extended = true), host.capabilities['v0.9'].supportedCatalogIds));
  assert.equal(ids[0], ID);
  await receive(page, create(), define(badge));
  await settled(page);
  assert.deepEqual(
    (await faults()).map(({ code }) => code),
    ['CHUNK_FAILED'],
  );
  await page.unrouteAll();
  await sees('New');
});

test('a chart says that its code did not load, and is drawn when it does', async (t) => {
  const { page, sees } = await open(t, '<a2ui-host extended></a2ui-host>');
  await page.route('**/a2ui-host-chart-*', (route) => route.fulfill({ status: 503 }));
  await receive(page, create(), define(chart));
  await sees('The chart could not be loaded.');
  await page.unrouteAll();
  await page.getByRole('img', { name: 'Chart' }).locator('rect').waitFor();
});

test('the page’s own catalogs and components keep working beside it', async (t) => {
  const { page, errors } = await open(t, '<a2ui-host extended></a2ui-host>');
  await onHost(page, async (host) => {
    const { basicCatalog, basicComponents, Catalog, defineComponent, html } = await import('/dist/a2ui-host.js');
    const own = (definition) =>
      defineComponent({ props: {}, ...definition, render: () => html`<p>Own ${definition.name}</p>` });
    const components = [own(basicComponents.Text), own(basicComponents.Modal), own({ name: 'Table' })];
    host.catalogs = [
      basicCatalog.extend({ components }).without('Video'),
      new Catalog({ id: 'shop', components: [own({ name: 'Cart' })] }),
    ];
  });
  const children = [
    text('a', 'A'),
    part('b', 'Modal', { trigger: 'a', content: 'a' }),
    part('c', 'Table'),
    { ...badge, id: 'd' },
  ];
  await receive(
    page,
    create('s', { catalogId: 'extended' }),
    define(column(...children), part('e', 'Video', { url: '/v' })),
  );
  await receive(page, create('t', { catalogId: 'shop' }), {
    version: 'v0.9',
    updateComponents: { surfaceId: 't', components: [part('root', 'Cart')] },
  });
  await settled(page);
  assert.deepEqual(
    await page
      .getByText(/Own|New/)
      .filter({ visible: true })
      .allTextContents(),
    ['Own Text', 'Own Modal', 'Own Table', 'New', 'Own Cart'],
  );
  assert.match((await errors()).map(({ message }) => message).join(), /^[^,]*"Video", which is not in the catalog/);
});

test('a model is told of it in the first turn, however slow the chunk is', async (t) => {
  const { page, prompt, sees } = await open(t, '<a2ui-host transport="openai" src="/v1" model="m"></a2ui-host>');
  let system;
  await page.route('**/a2ui-host-extended-*', (route) => setTimeout(() => route.continue(), 300));
  await page.route('**/v1/chat/completions', (route) => {
    system = route.request().postDataJSON().messages[0].content;
    const content = `<a2ui-json>${JSON.stringify([create('s', { catalogId: ID }), define(badge)])}</a2ui-json>`;
    const chunk = {
      object: 'chat.completion.chunk',
      choices: [{ index: 0, delta: { content }, finish_reason: 'stop' }],
    };
    return route.fulfill({
      contentType: 'text/event-stream',
      body: `data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`,
    });
  });
  await onHost(page, (host) => (host.extended = true));
  assert.equal((await prompt()).outcome, 'done');
  assert.deepEqual([system.match(/^# Catalog.*/gm), /^Table\(/m.test(system)], [[`# Catalog "${ID}"`], true]);
  await sees('New');
});

test('a saved conversation opens on a page whose chunk has not come yet', async (t) => {
  const first = await open(t, '<a2ui-host extended></a2ui-host>');
  await receive(first.page, create(), define(badge));
  await first.sees('New');
  const saved = await onHost(first.page, (host) => host.save());
  const { page, sees, faults } = await open(t, '<a2ui-host></a2ui-host>');
  assert.equal(
    await onHost(page, (host, conversation) => ((host.extended = true), host.restore(conversation)), saved),
    true,
  );
  await sees('New');
  assert.deepEqual(await faults(), []);
});

test('the single file has it at once', async (t) => {
  const { page } = await visit(
    t,
    '<script type="module" src="/dist/a2ui-host.all.js"></script><a2ui-host extended></a2ui-host>',
  );
  const count = await onHost(page, (host, batch) => (host.receive(batch), host.snapshot().length), [
    create(),
    define(chart),
  ]);
  await page.locator('svg rect').waitFor();
  assert.deepEqual([count, await chunksOf(page)], [3, []]);
});

test('it works with a script whose URL has a query', async (t) => {
  const { page, faults } = await visit(
    t,
    '<script type="module" src="/dist/a2ui-host.js?v=1"></script><a2ui-host extended></a2ui-host>',
  );
  const table = part('table', 'Table', { columns: [{ child: 'name' }], rows: [{ name: 'Tea' }] });
  const modal = part('modal', 'Modal', { trigger: 'open', content: 'table' });
  await receive(page, create(), define(column([modal, text('open', 'Open'), table, text('name', { path: 'name' })])));
  await page.getByRole('button', { name: 'Open' }).click();
  await page.getByRole('cell', { name: 'Tea' }).waitFor();
  assert.deepEqual(await faults(), []);
});
