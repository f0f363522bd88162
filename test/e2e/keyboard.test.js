import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/agents/page.js';

const { open } = useBrowser();

const text = (id) => ({ id, component: 'Text', text: id });
const button = (id, props) => [
  { id, component: 'Button', child: `${id} text`, action: { event: { name: id } }, ...props },
  { ...text(id), id: `${id} text` },
];
const column = (...children) => ({ id: 'root', component: 'Column', children });
const input = (component, props) => ({ id: 'field', component, label: 'Field', value: { path: '/v' }, ...props });
const checks = [{ condition: { call: 'required', args: { value: { path: '/v' } } }, message: 'Fill this in.' }];

async function show(t, components, attributes = '') {
  const { page } = await open(t, `<a2ui-host ${attributes}></a2ui-host>`);
  const host = page.locator('a2ui-host');
  const send = (key, body) =>
    host.evaluate((host, message) => (host.receive(message), host.updateComplete), {
      version: 'v0.9',
      [key]: { surfaceId: 's', ...body },
    });
  await host.evaluate((host) => {
    window.actions = [];
    host.addEventListener('a2ui-action', ({ detail }) => window.actions.push(detail.name));
  });
  await send('createSurface', { catalogId: 'basic' });
  await send('updateComponents', { components: components.flat() });
  return {
    page,
    send,
    /** Presses each key, and lets the frame after it pass. */
    async press(...keys) {
      for (const key of keys) {
        await page.keyboard.press(key);
        await host.evaluate((host) => host.updateComplete);
      }
    },
    value: () => host.evaluate((host) => host.getDataModel('s').v),
    actions: () => page.evaluate(() => window.actions),
    hasFocus: (role, name) => page.getByRole(role, { name, exact: true }).and(page.locator(':focus')).waitFor(),
  };
}

for (const [dir, forward] of Object.entries({ ltr: 'ArrowRight', rtl: 'ArrowLeft' })) {
  test(`tabs follow the arrow keys, Home and End (${dir})`, async (t) => {
    const tabs = ['a', 'b', 'c'].map((child) => ({ title: child, child }));
    const ui = await show(t, [{ id: 'root', component: 'Tabs', tabs }, text('a'), text('b'), text('c')], `dir=${dir}`);
    for (const [key, name] of [
      ['Tab', 'a'],
      [forward, 'b'],
      ['End', 'c'],
      [forward, 'a'],
      [forward, 'b'],
      ['Home', 'a'],
    ]) {
      await ui.press(key);
      await ui.hasFocus('tab', name);
      await ui.page.getByRole('tabpanel', { name }).waitFor();
    }
    await ui.press('Tab');
    await ui.hasFocus('tabpanel', 'a');
  });
}

for (const [kind, trigger] of Object.entries({ Button: button('Open'), Text: text('Open') })) {
  test(`a dialog opens from a ${kind}, closes on Escape or the backdrop, and gives the focus back`, async (t) => {
    const modal = { id: 'root', component: 'Modal', trigger: 'Open', content: 'field' };
    const ui = await show(t, [modal, trigger, input('TextField')]);
    await ui.press('Tab');
    for (const [key, close] of [
      ['Enter', () => ui.press('Escape')],
      ['Space', () => ui.page.mouse.click(2, 2)],
    ]) {
      await ui.press(key);
      await ui.hasFocus('textbox', 'Field');
      await close();
      await ui.hasFocus('button', 'Open');
      assert.equal(await ui.page.getByRole('dialog').count(), 0);
    }
  });
}

for (const displayStyle of ['checkbox', 'chips']) {
  const options = ['a', 'b', 'c'].map((value) => ({ label: value, value }));

  test(`a single choice is one tab stop with arrow keys (${displayStyle})`, async (t) => {
    const ui = await show(t, [
      column('field', 'Next'),
      input('ChoicePicker', { options, displayStyle }),
      button('Next'),
    ]);
    await ui.press('Tab', 'ArrowDown', 'ArrowDown', 'Tab');
    assert.deepEqual(await ui.value(), ['c']);
    await ui.hasFocus('button', 'Next');
  });

  test(`Space toggles each of several choices (${displayStyle})`, async (t) => {
    const ui = await show(t, [
      column('field'),
      input('ChoicePicker', { options, displayStyle, variant: 'multipleSelection' }),
    ]);
    await ui.press('Tab', 'Space', 'Tab', 'Space', 'Tab', 'Space', 'Shift+Tab', 'Space');
    assert.deepEqual(await ui.value(), ['a', 'c']);
  });
}

test('Enter submits from a single line, but not from several lines or a composition', async (t) => {
  const ui = await show(t, [column('field', 'Send'), input('TextField', { variant: 'longText' }), button('Send')]);
  await ui.press('Tab', 'a', 'Enter');
  await ui.send('updateComponents', { components: [input('TextField')] });
  await ui.page.getByRole('textbox').focus();
  const session = await ui.page.context().newCDPSession(ui.page);
  await session.send('Input.imeSetComposition', { text: 'に', selectionStart: 1, selectionEnd: 1 });
  await ui.press('Enter');
  assert.deepEqual(await ui.actions(), []);
  await session.send('Input.insertText', { text: '日' });
  await ui.press('Enter');
  assert.deepEqual(await ui.actions(), ['Send']);
});

test('the caret stays where the person types', async (t) => {
  const ui = await show(t, [column('field'), input('TextField')]);
  await ui.press('Tab', 'a', 'd', 'ArrowLeft', 'b', 'c');
  assert.equal(await ui.value(), 'abcd');
});

test('a half-typed number or date is left alone', async (t) => {
  for (const [field, keys, expected] of [
    [input('TextField', { variant: 'number' }), '-1.5', '-1.5'],
    [input('DateTimeInput', { enableDate: true }), '03032026', '2026-03-03'],
  ]) {
    const ui = await show(t, [column('field'), field]);
    await ui.press('Tab');
    for (const key of keys) {
      await ui.press(key);
      await ui.send('updateComponents', { components: [{ ...field, label: `After ${key}` }] });
    }
    assert.equal(await ui.value(), expected);
  }
});

test('a disabled button is reached by Tab and says why', async (t) => {
  const ui = await show(t, [column('Send'), button('Send', { checks })]);
  await ui.press('Tab', 'Enter', 'Space');
  await ui.page.getByRole('alert').getByText('Fill this in.').waitFor();
  assert.deepEqual(await ui.actions(), []);
});

test('a failure that shows on leaving a field does not move a button from under the pointer', async (t) => {
  const ui = await show(t, [column('field', 'Cancel'), input('TextField', { checks }), button('Cancel')]);
  await ui.press('Tab');
  await ui.page.getByRole('button').click({ position: { x: 20, y: 4 }, delay: 200 });
  await ui.page.getByRole('alert').waitFor();
  assert.deepEqual(await ui.actions(), ['Cancel']);
});
