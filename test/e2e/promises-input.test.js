import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import * as m from '../support/promises/messages.js';
import { useHost } from '../support/promises/page.js';

const { button, card, column, create, define, each, field, list, tabs, text, times, write } = m;

/** Ten seconds of silence, as a WAV file. */
function silence() {
  const wav = Buffer.alloc(80_044, 128);
  wav.write(
    'RIFF\xa4\x38\x01\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x80\x38\x01\0',
    'latin1',
  );
  return wav;
}

const open = useHost((request, response) => response.type('wav').send(silence()));

const note = (...args) => ({ ...field(...args), component: 'Note' });
const cases = [
  ...Object.entries(m.dialects).map(([name, dialect]) => [name, dialect, field]),
  ['a custom component', m.dialects['v0.9'], note],
];

for (const [name, { create, define, write }, input] of cases) {
  describe(`in ${name}`, () => {
    const form = [column('root', ['a', 'name', 'draft']), text('a', 'A'), input('name', '/name'), input('draft')];
    const disturbances = {
      'a resend': define(form),
      'a resent model': write('/', { name: '', other: 1 }),
      'a reorder': define(column('root', ['draft', 'name', 'a'])),
      'a new parent': define(column('root', ['draft', 'card']), card('card', 'name')),
      'a second new parent': define(column('root', ['inner', 'draft']), column('inner', ['a', 'name'])),
      'a parent of another type': define({ ...column('root', ['inner', 'draft']), component: 'Row' }),
      'a parent whose code is not loaded': define(
        column('root', ['tabs', 'draft']),
        tabs('tabs', 'inner', 'card2'),
        card('card2', 'a'),
      ),
      'the first layout': define(form),
    };

    test('text, selection and a composition survive every rearrangement', async (t) => {
      const ui = await open(t);
      await ui.addCustomComponents();
      await ui.send(create(), define(form), write('/', { name: '' }));
      await ui.textbox('draft').pressSequentially('unbound');
      await ui.textbox('name').pressSequentially('Ada');
      await ui.press('ArrowLeft');
      await ui.press('Shift+ArrowLeft');
      const control = await ui.textbox('name').elementHandle();
      for (const [what, message] of Object.entries(disturbances)) {
        await ui.send(message);
        assert.equal(await ui.focus(), 'name: A[d]a', what);
        assert.ok(await control.evaluate((element) => element.isConnected), what);
      }
      await ui.type('n');
      await ui.compose('k');
      for (const [what, message] of Object.entries(disturbances)) {
        await ui.send(message);
        await ui.compose('か');
        assert.equal(await ui.focus(), 'name: Anか[]a', what);
      }
      await ui.send(write('/name', 'Agent'));
      await ui.commit('火');
      await ui.settled();
      assert.equal(await ui.focus(), 'name: An火[]a');
      assert.equal((await ui.model()).name, 'An火a');
      assert.equal(await ui.textbox('draft').inputValue(), 'unbound');

      await ui.send(write('/name', 'Agent'));
      assert.equal(await ui.focus(), 'name: Agent[]');
    });

    test('a row keeps its focus, edits and drafts while the list changes around it', async (t) => {
      const ui = await open(t);
      await ui.addCustomComponents();
      const items = (...names) =>
        write(
          '/items',
          names.map((id) => ({ id, note: '' })),
        );
      const row = [column('row', ['note', 'draft']), input('note', 'note', { path: 'id' }), input('draft')];
      await ui.send(create(), define(list('root', each('row', '/items')), row), items('a', 'b'));
      await ui.textbox('draft').nth(1).fill('mine');
      await ui.textbox('b').click();
      for (const order of ['xab', 'bxa', 'axyb', 'b']) {
        await ui.type(order[0]);
        await ui.send(items(...order));
      }
      assert.equal(await ui.focus(), 'b: xbab[]');
      assert.equal(await ui.textbox('draft').inputValue(), 'mine');

      await ui.send(items('c'));
      await ui.type('lost');
      assert.equal(await ui.focus(), 'body');
      assert.deepEqual(await ui.model(), { items: [{ id: 'c', note: '' }] });
      assert.equal(await ui.textbox('draft').inputValue(), '');
    });
  });
}

test('a keystroke between a message and its frame goes to the row on screen', async (t) => {
  const ui = await open(t);
  const row = field('row', 'note', { path: 'id' });
  await ui.send(create(), define(list('root', each('row', '/')), row), write('/', [{ id: 'a' }, { id: 'b' }]));
  const typeDuring = async (message) => {
    await ui.page.evaluate((m) => addEventListener('keydown', () => window.host.receive(m), { once: true }), message);
    await ui.type('x');
    await ui.settled();
  };
  await ui.textbox('a').click();
  await typeDuring(write('/', [{ id: 'new' }, { id: 'a' }]));
  assert.deepEqual(await ui.model(), [{ id: 'new' }, { id: 'a', note: 'x' }]);
  await typeDuring(write('/', [{ id: 'new' }, { id: 'other' }]));
  assert.deepEqual(await ui.model(), [{ id: 'new' }, { id: 'other' }]);
});

test('the field loses the focus when its item cannot be told from an identical one', async (t) => {
  const ui = await open(t);
  await ui.send(create(), define(list('root', each('row', '/')), field('row', 'note')), write('/', [{}, {}]));
  await ui.textbox('row').nth(1).pressSequentially('a');
  await ui.send(write('/', [{}, {}]));
  assert.equal(await ui.focus(), 'row: a[]');
  await ui.send(write('/', [{}, {}, {}]));
  assert.equal(await ui.focus(), 'body');
});

test('the focus returns to a field whose new parent arrives in a later frame, or whose control changes', async (t) => {
  const ui = await open(t);
  await ui.send(create(), define(column('root', ['name', 'other']), field('name'), field('other')));
  await ui.textbox('name').pressSequentially('Ada');
  await ui.press('ArrowLeft');
  await ui.send(define(column('root', ['card', 'other'])));
  await ui.send(define(card('card', 'name')));
  assert.equal(await ui.focus(), 'name: Ad[]a');
  await ui.send(define({ ...field('name'), variant: 'longText' }));
  assert.equal(await ui.focus(), 'name: Ad[]a');

  await ui.send(define(column('root', ['later', 'other'])));
  await ui.textbox('other').click();
  await ui.send(define(card('later', 'name')));
  assert.equal(await ui.focus(), 'other: []');
});

test('the focus survives in a browser that cannot move an element with its state', async (t) => {
  const ui = await open(t);
  await ui.page.evaluate(() => delete Element.prototype.moveBefore);
  await ui.send(create(), define(column('root', ['name']), field('name', '/name')));
  await ui.textbox('name').pressSequentially('Ada');
  await ui.press('Shift+ArrowLeft');
  await ui.send(define(column('root', ['card']), card('card', 'name')));
  assert.equal(await ui.focus(), 'name: Ad[a]');
});

test('the first tab stays selected while it is typed in and another is put before it', async (t) => {
  const ui = await open(t);
  await ui.send(create(), define(tabs('root', 'name'), field('name'), text('news', 'News')));
  await ui.textbox('name').pressSequentially('A');
  await ui.send(define(tabs('root', 'news', 'name')));
  await ui.type('da');
  assert.equal(await ui.focus(), 'name: Ada[]');
});

test('a half-typed number is left alone', async (t) => {
  const ui = await open(t);
  const number = { ...field('root', '/n'), variant: 'number' };
  await ui.send(create(), define(number), write('/', { n: 3 }));
  await ui.page.getByRole('spinbutton').selectText();
  for (const key of '-1.5') {
    await ui.type(key);
    await ui.send(define({ ...number, label: key }), write('/', { n: 3 }));
  }
  assert.deepEqual(await ui.model(), { n: '-1.5' });
});

test('the tab, the dialog, the scroll position and playing media survive', async (t) => {
  const ui = await open(t);
  const parts = [
    { id: 'audio', component: 'AudioPlayer', url: '/files/silence.wav' },
    list('strip', each('cell', '/cells'), { direction: 'horizontal' }),
    text('cell', { path: '.' }),
    tabs('tabs', 'one', 'modal'),
    text('one', 'One'),
    { id: 'modal', component: 'Modal', trigger: 'opener', content: 'name' },
    text('opener', 'Open'),
    field('name', '/name'),
  ];
  const data = write('/', { cells: times(60, (i) => `Cell number ${i}`) });
  await ui.send(create(), define(column('root', ['audio', 'strip', 'tabs']), parts), data);
  await ui.page.getByRole('tab', { name: 'modal' }).click();
  await ui.page.locator('audio').evaluate((audio) => ((audio.loop = true), audio.play()));
  await ui.page.getByText('Open').click();
  await ui.textbox('name').pressSequentially('Ada');
  await ui.page.evaluate(() => (window.all('a2h-list')[0].scrollLeft = 500));

  for (const message of [
    define(parts),
    data,
    define(column('root', ['tabs', 'strip', 'audio'])),
    define(tabs('tabs', 'modal', 'one')),
    define(card('root', 'inner'), column('inner', ['strip', 'audio', 'tabs'])),
    define(column('root', ['audio', 'strip', 'tabs'])),
  ]) {
    await ui.send(message);
    await ui.settled();
    const state = await ui.page.evaluate(() => {
      const inside = (tag, selector) => window.all(tag)[0].shadowRoot.querySelector(selector);
      return [
        inside('a2h-tabs', '[aria-selected=true]').textContent.trim(),
        inside('a2h-modal', 'dialog').matches(':modal'),
        inside('a2h-audio-player', 'audio').paused,
        window.all('a2h-list')[0].scrollLeft,
      ];
    });
    assert.deepEqual([...state, await ui.focus()], ['modal', true, false, 500, 'name: Ada[]'], JSON.stringify(message));
  }
});

test('media plays on while a long list scrolls it away', async (t) => {
  const ui = await open(t);
  const player = { id: 'row', component: 'AudioPlayer', url: '/files/silence.wav' };
  await ui.send(create(), define(list('root', each('row', '/')), player), write('/', times(1000, Number)));
  const audio = await ui.page.locator('audio').nth(5).elementHandle();
  await audio.evaluate((element) => element.play().then(() => scrollTo(0, 20_000)));
  await ui.settled();
  assert.deepEqual(await audio.evaluate(({ isConnected, paused }) => [isConnected, paused]), [true, false]);
  await audio.evaluate((element) => new Promise((resolve) => ((element.onpause = resolve), element.pause())));
  await ui.page.evaluate(() => scrollTo(0, 40_000));
  await ui.settled();
  assert.equal(await audio.evaluate(({ isConnected }) => isConnected), false);
});

describe('the agent can reset a form', () => {
  const context = { name: { path: '/name' } };
  const send = { event: { name: 'send', context } };
  const cancel = () => addEventListener('a2ui-action', (event) => event.preventDefault());
  const fail = () => {
    window.host.fetch = async () => new Response('', { status: 400 });
    window.host.actionUrl = '/files/action';
  };
  const actions = [
    ['after an action that went out', send, ''],
    ['but not after a cancelled one', send, 'typed', cancel],
    ['but not after a failed one', send, 'typed', fail],
    ['but not after a local one', { functionCall: { call: 'not', args: { value: true } } }, 'typed'],
    ['but not after one that wants a response', { event: { name: 'ask', wantResponse: true, context } }, 'typed'],
    ['but not after one that did not carry it', { event: { name: 'send' } }, 'typed'],
  ];
  for (const [when, action, expected, setup = () => {}] of actions) {
    test(when, async (t) => {
      const ui = await open(t);
      const { create, define, write } = m.dialects['v1.0'];
      const [go, label] = button('go');
      const fields = [field('name', '/name'), field('draft'), field('later', '/later')];
      const form = define(column('root', ['name', 'draft', 'later', 'go']), fields, { ...go, action }, label);
      await ui.page.evaluate(setup);
      await ui.send(create(), form, write('/', { name: '' }));
      for (const name of ['name', 'draft']) await ui.textbox(name).fill('typed');
      await ui.button('go').click();
      if (setup === fail) {
        await ui.page.getByRole('alert').waitFor();
        await ui.codes();
      }
      await ui.textbox('later').fill('after');
      await ui.send(form, write('/', { name: '' }));
      assert.deepEqual(await ui.model(), { name: expected, later: 'after' });
      assert.equal(await ui.textbox('name').inputValue(), expected);
      assert.equal(await ui.textbox('draft').inputValue(), 'typed');
    });
  }
});
