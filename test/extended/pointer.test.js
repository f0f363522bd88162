/** With a real pointer, real files and the strict content security policy. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { operations } from '../../demo/agent/conversations/operations.js';
import { expense } from '../../demo/playground/examples/expense.js';
import { invoices } from '../../demo/playground/examples/invoices.js';
import { revenue } from '../../demo/playground/examples/revenue.js';
import { create, define, remove, write } from '../support/promises/messages.js';
import { useHost } from '../support/promises/page.js';
import { at, button, call, event, format, orders, page as column, part, set } from './parts.js';

const requested = [];
const openHost = useHost((request, response) => {
  requested.push(request.url);
  response.status(204).end();
});

async function open(t, components, data = {}) {
  const ui = await openHost(t);
  await ui.page.evaluate(() => (window.host.extended = true));
  if (components) await ui.send(create(), write('/', data), define(components));
  return { ...ui, contexts: async () => (await ui.heard('action')).map(({ context }) => context) };
}

const table = (props) => part('table', 'Table', { columns: ['id', 'name', 'total'], rows: at('/rows'), ...props });

describe('a click on a row', () => {
  const action = event('open', { id: at('id'), total: at('total') });

  /** Presses on a cell, lets the agent write, and releases. */
  async function clickThrough(t, rows) {
    const ui = await open(t, column(table({ action })), { rows: orders(3) });
    await ui.page.getByRole('cell', { name: 'Name 2' }).hover();
    await ui.page.mouse.down();
    await ui.send(write('/rows', rows));
    await ui.page.mouse.up();
    return ui.contexts();
  }

  test('sends the values that were shown at the press', async (t) => {
    const rows = orders(3).map((row) => ({ ...row, total: 999 }));
    assert.deepEqual(await clickThrough(t, rows), [{ id: 'A-2', total: 37 }]);
  });

  test('sends nothing if another row has come under the pointer', async (t) => {
    assert.deepEqual(await clickThrough(t, orders(3).toSpliced(1, 1)), []);
  });

  test('is not a click on its checkbox, its fields, or a drag over its text', async (t) => {
    const columns = ['id', 'name', { child: 'note' }];
    const note = part('note', 'TextField', { label: 'Note', value: at('note') });
    const ui = await open(t, column([table({ action, columns, selection: at('/ids') }), note]), { rows: orders(1) });
    await ui.page.getByRole('checkbox', { name: 'Select A-1' }).click();
    await ui.textbox('Note').click();
    const cell = ui.page.getByRole('cell', { name: 'Name 0' });
    await cell.dragTo(cell, { sourcePosition: { x: 10, y: 20 }, targetPosition: { x: 60, y: 20 } });
    assert.deepEqual([await ui.contexts(), (await ui.model()).ids], [[], ['A-1']]);
    await ui.button('A-1').click();
    assert.equal((await ui.contexts()).length, 1);
  });
});

test('the CSV has every row that passes the filter, in the order shown', async (t) => {
  const ui = await open(t, column(table({ caption: 'Orders 1/2', filterable: true, downloadable: true })), {
    rows: orders(2000),
  });
  await ui.page.getByRole('searchbox').fill('A-1');
  await ui.button('id').dblclick();
  await ui.settled();
  const [download] = await Promise.all([ui.page.waitForEvent('download'), ui.button('Download CSV').click()]);
  const lines = readFileSync(await download.path(), 'utf8').split('\r\n');
  assert.deepEqual(
    [download.suggestedFilename(), lines.length, ...lines.slice(0, 2)],
    ['Orders 1 2.csv', 1113, '\ufeffid,name,total', 'A-1999,Name 162,926'],
  );
});

test('a table prints all of its rows, and lets go of them', async (t) => {
  const ui = await open(t, column(table()), { rows: orders(600) });
  const counts = await ui.page.evaluate(() =>
    ['beforeprint', 'afterprint'].map((type) => {
      dispatchEvent(new Event(type));
      return window.all('a2h-table')[0].shadowRoot.querySelectorAll('tbody tr').length;
    }),
  );
  assert.ok(counts[0] === 600 && counts[1] < 60, `${counts}`);
});

test('a point of a chart has a tooltip, and an action in its row', async (t) => {
  const chart = part('chart', 'Chart', {
    type: 'bar',
    data: at('/rows'),
    x: 'id',
    series: ['total'],
    action: event('open', { name: at('name') }),
  });
  const ui = await open(t, column(chart), { rows: orders(3) });
  await ui.page.locator('.bars rect').last().hover();
  assert.match(await ui.page.getByRole('tooltip').innerText(), /A-3\s+total\s+74/);
  await ui.page.locator('.bars rect').nth(1).click();
  assert.deepEqual(await ui.contexts(), [{ name: 'Name 2' }]);
  await ui.page.mouse.move(0, 0);
  await ui.page.getByRole('tooltip').waitFor({ state: 'detached' });
});

test('a Select in the last row of a table opens over it, and is chosen by pointer', async (t) => {
  const pick = part('pick', 'Select', {
    options: ['Low', 'High'],
    value: at('note'),
    accessibility: { label: at('id') },
  });
  const ui = await open(t, column([table({ columns: ['id', { child: 'pick' }], action: event('open') }), pick]), {
    rows: orders(2),
  });
  await ui.page.getByRole('combobox', { name: 'A-2' }).click();
  await ui.page.getByRole('option', { name: 'High' }).click();
  await ui.settled();
  assert.deepEqual([(await ui.model()).rows.map(({ note }) => note), await ui.contexts()], [['', 'High'], []]);
});

test('a secret shows in no cell, chart, link or condition, and asks for no URL', async (t) => {
  const password = at('/rows/0/note');
  const image = (id, value) => part(id, 'Image', { url: format(`/files/${id}?${value}`) });
  const components = column(
    [
      table({ columns: ['id', 'note', { child: 'pw' }] }),
      part('pw', 'TextField', { label: 'Password', variant: 'obscured', value: at('note') }),
    ],
    part('chart', 'Chart', { type: 'bar', data: at('/rows'), x: 'note', series: ['total'] }),
    part('select', 'Select', { options: [{ label: password, value: 'a' }], value: 'a' }),
    part('link', 'Link', { text: 'Go', url: format('/files/link?${/copy}') }),
    [
      part('if', 'If', { condition: call('regex', { value: at('/copy'), pattern: '^h' }), child: 'yes' }),
      image('yes', ''),
    ],
    image('copy', '${/copy}'),
    button('Copy', set('/copy', password)),
  );
  const ui = await open(t, components, { rows: orders(1) });
  await ui.page.getByLabel('Password').fill('hunter22');
  await ui.button('Copy').click();
  await ui.settled();
  assert.equal((await ui.model()).copy, 'hunter22');
  const stored = await ui.page.evaluate(() => JSON.stringify(window.host.save()));
  const shown = (await ui.page.locator('a2ui-host').ariaSnapshot()).replace(/.*Password.*/g, '');
  assert.match(shown, /combobox/);
  assert.doesNotMatch(stored + shown, /hunter22/);
  assert.deepEqual(
    requested.filter((url) => url !== '/icon'),
    ['/copy?'],
  );
});

test('a table that is scrolled, resent and deleted leaves nothing behind', async (t) => {
  const ui = await open(t);
  const components = column([
    table({ columns: ['id', { child: 'badge' }], selection: at('/ids') }),
    part('badge', 'Badge', { text: at('name') }),
  ]);
  const round = async () => {
    await ui.send(create(), write('/rows', orders(5000)), define(components));
    for (const top of [9000, 90_000]) {
      await ui.page.locator('[part=table-box]').evaluate((box, to) => (box.scrollTop = to), top);
      await ui.send(write('/rows', orders(5000).reverse()));
    }
    await ui.send(remove());
    return ui.usage();
  };
  await round();
  const [before, after] = [await round(), await round()];
  assert.deepEqual([after.nodes, after.listeners], [before.nodes, before.listeners]);
  assert.ok(after.heap - before.heap < 300_000, `${after.heap - before.heap} bytes`);
});

test('a component of the page’s own can do what Table and If do', async (t) => {
  const ui = await openHost(t);
  await ui.page.evaluate(async () => {
    const { basicCatalog, defineComponent, html, t } = await import('/dist/a2ui-host.js');
    const Latest = defineComponent({
      name: 'Latest',
      props: {
        items: t.items(),
        child: t.child({ each: 'items' }),
        none: t.child({ when: ({ items }) => !items.values.length }),
        action: t.action(),
      },
      render({ props, showItems }) {
        const [item] = showItems(props.items, props.items.values.length ? [props.items.values.length - 1] : []);
        return item
          ? html`<button @click=${() => item.act()}><slot name=${item.slot(props.child)}></slot></button>`
          : html`<slot name="none"></slot>`;
      },
    });
    window.host.catalogs = [basicCatalog.extend({ components: [Latest] })];
  });
  const latest = part('root', 'Latest', {
    items: at('/rows'),
    child: 'id',
    none: 'none',
    action: event('open', { id: at('id') }),
  });
  await ui.send(
    create(),
    define(latest, part('id', 'Text', { text: at('id') }), part('none', 'Text', { text: 'Nothing' })),
  );
  await ui.page.getByText('Nothing').waitFor();
  await ui.send(write('/rows', orders(9)));
  await ui.button('A-9').click();
  assert.deepEqual([(await ui.heard('action'))[0].context, await ui.count('a2h-text')], [{ id: 'A-9' }, 1]);
});

const batchesOf = (replies) => [...replies].filter(Array.isArray).flat();

/** Answers the action that the page has just sent, as the scripted agent does. */
async function answer(ui) {
  const [action] = await ui.heard('action');
  await ui.send(...batchesOf(operations.actions[action.name](action)));
}

const receipt = { name: 'dent.png', mimeType: 'image/png', buffer: Buffer.from('picture') };

test('the operations conversation approves orders and refunds one', async (t) => {
  const ui = await open(t);
  const { page } = ui;
  await ui.send(...batchesOf(operations.start()));
  await page.getByRole('searchbox').fill('pending lodz');
  await page.getByRole('checkbox', { name: 'Select all' }).check();
  await page.getByRole('button', { name: /Approve [1-9]\d selected/ }).click();
  await answer(ui);
  await page.getByText(/\d+ orders are approved/).waitFor();
  await page.getByText('No rows match.').waitFor();

  await page.getByRole('searchbox').fill('A-2500');
  await ui.button('A-2500').click();
  await answer(ui);
  await page.getByRole('combobox', { name: 'Reason' }).click();
  await page.getByRole('option', { name: 'Arrived damaged' }).click();
  await ui.button('Refund').click();
  await page.getByText('Add at least one photo.').waitFor();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByText('Add photos of the damage').click(),
  ]);
  await chooser.setFiles(receipt);
  await ui.button('Remove dent.png').waitFor();
  await ui.button('Refund').click();
  await answer(ui);
  await page.getByText('The carrier gets dent.png.').waitFor();
});

test('every component passes axe and fits 320 px, in light, dark and right to left', async (t) => {
  const ui = await open(t);
  const { page } = ui;
  await page.setViewportSize({ width: 320, height: 800 });
  await page.evaluate(readFileSync(fileURLToPath(import.meta.resolve('axe-core/axe.min.js')), 'utf8'));
  const tones = ['neutral', 'info', 'success', 'warning', 'danger'].flatMap((tone) => [
    part(`badge-${tone}`, 'Badge', { text: tone, tone }),
    part(`alert-${tone}`, 'Alert', { text: tone, tone }),
  ]);
  const plain = table({ sortable: false, rows: orders(300) });
  const several = part('several', 'Select', {
    label: 'Sizes',
    multiple: true,
    options: orders(300).map(({ id }) => id),
    value: ['A-1'],
  });
  await ui.send(...batchesOf(operations.start()), ...[revenue, invoices, expense].flatMap(({ messages }) => messages));
  await ui.send(create(), define(column(...tones, plain, part('busy', 'Progress'), several)));
  await ui.button('By region').click();
  await page.locator('input[type=file]').setInputFiles(receipt);
  await page.getByRole('combobox', { name: 'Sizes' }).press('ArrowDown');
  await page.getByRole('option', { name: 'A-2', exact: true }).waitFor();

  for (const [colorScheme, dir] of [
    ['light', 'ltr'],
    ['dark', 'rtl'],
  ]) {
    const found = await page.evaluate(
      async ([colorScheme, dir]) => {
        const root = Object.assign(document.documentElement, { dir });
        Object.assign(root.style, { colorScheme, background: colorScheme === 'dark' ? '#121212' : '#fff' });
        await window.settled(3);
        const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];
        const rules = { region: { enabled: false } };
        const { violations } = await window.axe.run('#box', {
          runOnly,
          rules,
          resultTypes: ['violations'],
          preload: false,
        });
        return [
          root.scrollWidth,
          ...violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
        ];
      },
      [colorScheme, dir],
    );
    assert.deepEqual(found, [320]);
  }
});
