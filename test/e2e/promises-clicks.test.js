import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import * as m from '../support/promises/messages.js';
import { useHost } from '../support/promises/page.js';

const { button, column, create, define, each, field, list, remove, write } = m;
const open = useHost();

/** Ways to press a button, with something happening before the release. */
const presses = {
  async mouse(ui, name, meanwhile) {
    await ui.button(name).hover();
    await ui.page.mouse.down();
    await meanwhile();
    await ui.page.mouse.up();
  },
  async space(ui, name, meanwhile) {
    await ui.button(name).focus();
    await ui.page.keyboard.down(' ');
    await meanwhile();
    await ui.page.keyboard.up(' ');
  },
};

/** The actions since the last call, each as its name, context and revision. */
async function sent(ui) {
  const messages = (await ui.heard('message')).filter(({ message }) => !message.error);
  return messages.map(({ message, metadata }) => {
    const { name, context } = message.action ?? message.userAction;
    return [name, context, metadata.a2uiRevision.s];
  });
}

const pay = (name = 'pay') => button('root', { name, context: { price: { path: '/price' } } }, 'Go');

for (const [dialect, { create, define, write }] of Object.entries(m.dialects)) {
  test(`in ${dialect}, a click means the action and the values at the press`, async (t) => {
    const ui = await open(t);
    await ui.send(create(), define(pay()), write('/price', '10'));
    await presses.mouse(ui, 'Go', () => ui.send(define(pay()), write('/price', '99')));
    assert.deepEqual(await sent(ui), [['pay', { price: '10' }, 3]]);
    await presses.space(ui, 'Go', () => ui.send(write('/price', '5')));
    assert.deepEqual(await sent(ui), [['pay', { price: '99' }, 5]]);
    await presses.mouse(ui, 'Go', () => ui.send(define(pay('delete'))));
    await presses.space(ui, 'Go', () => ui.send(define(pay('erase'))));
    assert.deepEqual(await sent(ui), []);
    await ui.press('Enter');
    assert.deepEqual(await sent(ui), [['erase', { price: '5' }, 8]]);
  });
}

test('a modifier key during the press does not renew it', async (t) => {
  const ui = await open(t);
  await ui.send(create(), define(pay()));
  for (const [name, press] of Object.entries(presses)) {
    await press(ui, 'Go', async () => {
      await ui.send(define(pay(name)));
      await ui.press('Shift');
    });
  }
  assert.deepEqual(await sent(ui), []);
});

test('a change that is received but not yet shown counts as after the press', async (t) => {
  const ui = await open(t);
  await ui.send(create(), define(pay()));
  const clickAfter = (message) =>
    ui.button('Go').evaluate((element, m) => (window.host.receive(m), element.click(), window.settled()), message);
  await clickAfter(define(pay('delete')));
  await clickAfter(write('/other', 1));
  await clickAfter([remove(), create(), define(pay())]);
  assert.deepEqual(await sent(ui), [['delete', { price: null }, 3]]);
});

test('a click does nothing once its row is another item', async (t) => {
  const ui = await open(t);
  const row = button('row', { name: 'drop', context: { id: { path: 'id' } } }, 'Drop');
  await ui.send(create(), define(list('root', each('row', '/items')), row), write('/items', [{ id: 1 }]));
  for (const press of Object.values(presses)) {
    for (const change of [write('/items', [{ id: 2 }]), write('/items/0', { id: 3 }), write('/items/0/id', 1)]) {
      await press(ui, 'Drop', () => ui.send(change));
    }
  }
  assert.deepEqual(await sent(ui), []);
  await presses.space(ui, 'Drop', () => ui.send(write('/items', [{ id: 0 }, { id: 1, seen: true }])));
  assert.deepEqual(await sent(ui), [['drop', { id: 1 }, 9]]);
});

test('the revision counts refused messages, and only those of its surface', async (t) => {
  const ui = await open(t);
  await ui.send(create(), define(pay()), create('other'), create(), write('/__proto__/x', 1), { version: 'v0.9' });
  assert.equal((await ui.codes()).length, 3);
  await ui.button('Go').click();
  assert.deepEqual(await sent(ui), [['pay', { price: null }, 4]]);
});

test('a value that the click itself sets is in the context', async (t) => {
  const ui = await open(t);
  await ui.addCustomComponents();
  const event = { name: 'rate', context: { stars: { path: '/stars' }, film: { path: '/film' } } };
  const stars = { id: 'root', component: 'Stars', value: { path: '/stars' }, action: { event } };
  await ui.send(create(), define(stars), write('/', { stars: 1, film: 'seen' }));
  await presses.mouse(ui, 'Five', () => ui.send(write('/film', 'unseen')));
  await presses.mouse(ui, 'Five', () => ui.send(define({ ...stars, action: { event: { name: 'other' } } })));
  assert.deepEqual(await sent(ui), [['rate', { stars: 5, film: 'seen' }, 3]]);
});

test('a button whose checks fail stays focusable, and says why when activated', async (t) => {
  const ui = await open(t);
  const [go, label] = button('go');
  const checks = [{ condition: { call: 'required', args: { value: { path: '/name' } } }, message: 'Name needed' }];
  await ui.send(create(), define(column('root', ['name', 'go']), field('name', '/name'), { ...go, checks }, label));
  await ui.press('Tab');
  await ui.press('Tab');
  assert.equal(await ui.focus(), 'button');
  assert.equal(await ui.button('go').getAttribute('aria-disabled'), 'true');
  assert.equal(await ui.page.getByText('Name needed').count(), 0);
  await ui.press('Enter');
  await ui.page.getByText('Name needed').waitFor();
  assert.deepEqual(await sent(ui), []);
  await ui.textbox('name').fill('Ada');
  await ui.button('go').click();
  assert.deepEqual(await sent(ui), [['go', {}, 2]]);
});

describe('a press on a button that another replaces does nothing', () => {
  const screen = (id) => define(column('root', [id]), button(id, { name: id }, 'Go'));
  const replacements = {
    'in the same surface': () => [screen('erase')],
    'in a new surface': () => [remove(), create(), screen('erase')],
  };
  const ways = {
    ...presses,
    /** As in Safari, where a click does not focus a button. */
    async 'mouse, without the focus'(ui, name, meanwhile) {
      await ui.page.evaluate(() => addEventListener('mousedown', (event) => event.preventDefault()));
      await presses.mouse(ui, name, meanwhile);
    },
    async touch(ui, name, meanwhile) {
      const { x, y } = await ui.button(name).boundingBox();
      await ui.cdp.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + 9, y: y + 9 }] });
      await meanwhile();
      await ui.cdp.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      await ui.settled(4);
    },
  };
  for (const [where, replacement] of Object.entries(replacements)) {
    for (const [how, press] of Object.entries(ways)) {
      test(`${where}, by ${how}`, async (t) => {
        const ui = await open(t);
        await ui.send(create(), screen('pay'));
        await press(ui, 'Go', () => ui.send(...replacement()));
        assert.deepEqual(await sent(ui), []);
        await press(ui, 'Go', () => {});
        assert.equal((await sent(ui))[0][0], 'erase');
      });
    }
  }
});
