/** What a number, a date or a slider shows is what its action sends, in a browser whose own language is German. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, column, create, define, write } from '../support/promises/messages.js';
import { useHost } from '../support/promises/page.js';

const open = useHost();

const NUMBER = { component: 'TextField', variant: 'number' };
const DATE = { component: 'DateTimeInput', enableDate: true };

/** A field bound to `/v`, a button "go" that carries it, and a button "cancel" that does not. */
async function form(t, field, { v, variant, lang = 'en' } = {}) {
  const ui = await open(t);
  await ui.cdp.send('Emulation.setLocaleOverride', { locale: 'de-DE' });
  await ui.page.evaluate((tag) => (document.documentElement.lang = tag), lang);
  const [go, label] = button('go', { name: 'go', context: { v: { path: '/v' } } });
  await ui.send(
    create(),
    write('/', { v }),
    define(
      column('root', ['field', 'go', 'cancel']),
      { id: 'field', label: 'Field', value: { path: '/v' }, ...field },
      [{ ...go, variant }, label],
      button('cancel'),
    ),
  );
  await ui.page.locator('input').focus();
  return {
    ...ui,
    alert: () => ui.page.getByRole('alert').textContent(),
    /** Presses "go", and gives the values that have been sent. */
    async go() {
      await ui.button('go').click();
      return (await ui.heard('action')).map(({ context }) => context.v);
    },
  };
}

test("a number is sent as the page's language means it", async (t) => {
  for (const [lang, sent] of Object.entries({ en: '1234', de: '1.234' })) {
    const ui = await form(t, NUMBER, { lang });
    await ui.type('1,234');
    assert.deepEqual(await ui.go(), [sent]);
  }
});

test('what is no number stops the action that carries it until it is mended, and no other', async (t) => {
  const ui = await form(t, NUMBER);
  await ui.type('12-');
  assert.deepEqual([await ui.go(), await ui.alert()], [[], 'Enter a number, such as 1234.5.']);
  await ui.settled();
  assert.equal(await ui.focus(), 'Field: 12-[]');
  await ui.button('cancel').click();
  assert.equal((await ui.heard('action')).length, 1);
  await ui.page.locator('input').press('End');
  await ui.press('Backspace');
  assert.deepEqual(await ui.go(), ['12']);
});

test('half a date stops Enter and a click, until it is emptied', async (t) => {
  const ui = await form(t, DATE, { v: '' });
  await ui.type('03\n');
  assert.equal(await ui.alert(), 'Enter a complete date.');
  assert.deepEqual(await ui.go(), []);
  await ui.settled();
  await ui.press('Backspace');
  assert.deepEqual(await ui.go(), ['']);
});

test('a date that cannot be shown is not sent', async (t) => {
  const ui = await form(t, DATE, { v: '03/04/2031' });
  assert.deepEqual([await ui.go(), await ui.codes()], [[], ['EXPRESSION_ERROR']]);
});

test('a date outside its range stops a primary button only', async (t) => {
  for (const [variant, sent] of Object.entries({ primary: [], default: ['2027-03-06'] })) {
    const ui = await form(t, { ...DATE, max: '2027-03-05' }, { v: '2027-03-06', variant });
    assert.deepEqual(await ui.go(), sent);
    assert.match(await ui.alert(), /Choose Mar 5, 2027 or earlier/);
  }
});

test('a Slider with no data sends what it shows, and writes nothing before', async (t) => {
  const ui = await form(t, { component: 'Slider', min: 2, max: 9 });
  assert.deepEqual([await ui.model(), await ui.go()], [{}, [2]]);
});

test('a required CheckBox with no data does not pass for being sent', async (t) => {
  const checks = [{ condition: { call: 'required', args: { value: { path: '/v' } } }, message: 'Agree first.' }];
  const ui = await form(t, { component: 'CheckBox', checks }, { variant: 'primary' });
  assert.deepEqual([await ui.go(), await ui.alert()], [[], 'Agree first.']);
});

test('the message for an unfinished number does not move a button from under the pointer', async (t) => {
  const ui = await form(t, NUMBER);
  await ui.type('-');
  await ui.button('cancel').click({ position: { x: 20, y: 4 }, delay: 200 });
  assert.deepEqual([await ui.alert(), (await ui.heard('action')).length], ['Enter a number, such as 1234.5.', 1]);
});
