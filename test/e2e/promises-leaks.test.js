import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as m from '../support/promises/messages.js';
import { useHost } from '../support/promises/page.js';

const { button, card, column, create, define, each, field, list, remove, tabs, text, times, write } = m;
const open = useHost();

const surface = [
  create(),
  define(
    column('root', ['name', 'go', 'tabs', 'rows']),
    field('name', '/name'),
    button('go'),
    tabs('tabs', 'prose'),
    text('prose', '**Bold** words'),
    list('rows', each('row', '/rows')),
    text('row', { path: '.' }),
  ),
  write('/', { name: '', rows: times(300, String) }),
];

/** Runs `work` to warm up, then `rounds` times more, and expects the page to use no more than after the warm-up. */
async function assertFlat(ui, rounds, work) {
  await work();
  const before = await ui.usage();
  for (let round = 0; round < rounds; round++) await work();
  const after = await ui.usage();
  assert.deepEqual({ ...after, heap: 0 }, { ...before, heap: 0 });
  assert.ok(after.heap - before.heap < 500_000, `The heap grew by ${after.heap - before.heap} bytes.`);
}

/** Applies each batch in a commit of its own. Frames are hurried, or a thousand would take 17 seconds. */
const replay = (ui, rounds, batches) =>
  ui.page.evaluate(
    async ([rounds, json]) => {
      window.requestAnimationFrame = (callback) => (queueMicrotask(callback), 1);
      window.serial ??= 0;
      while (rounds--) {
        for (const batch of JSON.parse(json.replaceAll('SERIAL', window.serial++))) {
          window.host.receive(batch);
          await window.host.updateComplete;
        }
      }
    },
    [rounds, JSON.stringify(batches)],
  );

test('1,000 surfaces come and go without a trace', async (t) => {
  const ui = await open(t);
  await ui.page.evaluate(() => (document.querySelector('#box').style.marginTop = '500px'));
  await assertFlat(ui, 4, () => replay(ui, 200, [surface, remove()]));
});

test('10,000 replacements on one surface leave nothing behind', async (t) => {
  const ui = await open(t);
  await ui.send(create(), define(column('root', ['x']), text('row', { path: 'id' })));
  const forms = [
    define(text('x', { path: '/text/SERIAL' })),
    define(field('x', '/field/SERIAL')),
    define(card('x', 'row')),
    [define(list('x', each('row', '/rows'))), write('/rows', [{ id: 'SERIAL' }])],
    define(button('x', { name: 'SERIAL' })),
  ];
  await assertFlat(ui, 4, () => replay(ui, 400, forms));
});

test('a host that was used and removed is collected, while its store lives on', async (t) => {
  const ui = await open(t);
  await ui.page.evaluate((messages) => window.host.store.receive(messages), surface);
  const removeHost = () =>
    ui.page.evaluate(() => {
      window.store = window.host.store;
      (window.removed ??= []).push(new WeakRef(window.host));
      window.host.remove();
    });
  await removeHost();
  await assertFlat(ui, 3, async () => {
    await ui.page.evaluate(() => {
      document.body.append(Object.assign(document.createElement('a2ui-host'), { store: window.store }));
      return window.settled().then(() => window.all('a2h-text-field')[0].focus());
    });
    await ui.press('Tab');
    await ui.press('Enter');
    assert.equal((await ui.heard('message')).length, 1);
    await removeHost();
    await ui.page.mouse.click(700, 500);
    await ui.page.waitForTimeout(450);
  });
  assert.deepEqual(await ui.page.evaluate(() => window.removed.map((host) => !!host.deref())), Array(5).fill(false));
});

test('a host that is moved, at once or after a while, keeps working', async (t) => {
  const ui = await open(t);
  await ui.send(...surface, define(field('name')));
  await ui.textbox('name').fill('draft');
  for (const away of [0, 30]) {
    await ui.page.evaluate(async (away) => {
      const { host } = window;
      host.remove();
      if (away) await new Promise((resolve) => setTimeout(resolve, away));
      const scroller = document.createElement('div');
      Object.assign(scroller.style, { height: '400px', overflow: 'auto' });
      document.body.replaceChildren(scroller);
      scroller.append(host);
    }, away);
    await ui.send(write('/rows/150', `Away ${away}`));
    assert.equal(await ui.textbox('name').inputValue(), 'draft');
    await ui.button('go').click();
    assert.equal((await ui.heard('action')).length, 1);
    await ui.page.evaluate(() => (window.host.parentNode.scrollTop = 150 * 36));
    await ui.page.getByText(`Away ${away}`).waitFor();
  }
});
