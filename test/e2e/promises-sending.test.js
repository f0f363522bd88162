/** What an action takes with it, what stops it, and what its reply does to the form. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { column, create, define, field, tabs, text, write } from '../support/promises/messages.js';
import { useHost } from '../support/promises/page.js';

const open = useHost();

const bind = (path) => ({ path });
const go = (context, props) => [
  { id: 'go', component: 'Button', child: 'label', action: { event: { name: 'go', context } }, ...props },
  text('label', 'go'),
];
const required = (id) => ({
  ...field(id, `/${id}`),
  checks: [{ condition: { call: 'required', args: { value: bind(`/${id}`) } }, message: `${id} is needed` }],
});
const tall = text('tall', 'Line\n'.repeat(80));
const isOnScreen = (locator) =>
  locator.evaluate(
    (one) => one.getBoundingClientRect().top >= -1 && one.getBoundingClientRect().bottom <= innerHeight + 1,
  );

test('an action releases only what it carried', async (t) => {
  const ui = await open(t);
  const context = { zip: bind('/zip'), hasNotes: { call: 'required', args: { value: bind('/notes') } } };
  const empty = write('/', { notes: '', zip: '' });
  await ui.send(
    create(),
    define(column('root', ['notes', 'zip', 'go']), field('notes', '/notes'), field('zip', '/zip'), go(context)),
    empty,
  );
  await ui.textbox('notes').fill('Ring twice');
  await ui.textbox('zip').fill('1010');
  await ui.button('go').click();
  await ui.send(empty);
  assert.deepEqual(await ui.model(), { notes: 'Ring twice', zip: '' });
});

const replies = [
  ['clears it', 'milk', 'eg', [write('/draft', '')], 'eg'],
  ['clears it through the root', 'milk', 'eg', [write('/', { draft: '' })], 'eg'],
  ['deletes it', 'milk', 'eg', [write('/draft')], 'eg'],
  [
    'echoes and then clears it',
    'milk',
    'eg',
    [write('/draft', 'milk'), write('/draft', ''), write('/draft', '')],
    'eg',
  ],
  ['echoes it', 'first', ' second', [write('/draft', 'first')], 'first second'],
  ['corrects it', 'first', ' second', [write('/', { draft: 'First' })], 'first second'],
  ['clears what was sent empty', '', 'eg', [write('/draft', '')], 'eg'],
];
for (const [what, sent, more, reply, expected] of replies) {
  test(`what is typed after an action survives a reply that ${what}, but not a later write`, async (t) => {
    const ui = await open(t);
    await ui.send(
      create(),
      define(column('root', ['draft', 'go']), field('draft', '/draft'), go({ draft: bind('/draft') })),
    );
    await ui.textbox('draft').click();
    await ui.type(`${sent}\n${more}`);
    await ui.send(...reply);
    await ui.type('gs');
    assert.equal(await ui.focus(), `draft: ${expected}gs[]`);
    await ui.send(write('/draft', 'Later'));
    assert.equal(await ui.focus(), 'draft: Later[]');
  });
}

const confirmation = define(column('root', ['done']), text('done', bind('/guests')));
const slider = { id: 'guests', component: 'Slider', label: 'guests', max: 10, value: bind('/guests') };
const endings = [
  ['writes, then removes the field', [write('/guests', 3), confirmation], 3],
  ['removes the field, then writes', [confirmation, write('/', { guests: 3 })], 3],
  ['only removes the field', [confirmation], 2],
  ['hides the field in a tab', [define(tabs('root', 'label', 'guests'))], 9],
  [
    'moves the field to a parent that comes later',
    [define(column('root', ['new'])), define(column('new', ['guests']))],
    9,
  ],
];
for (const [what, reply, expected] of endings) {
  test(`a change made after booking, when the reply ${what}`, async (t) => {
    const ui = await open(t);
    await ui.send(
      create(),
      write('/guests', 1),
      define(column('root', ['guests', 'go']), slider, go({ n: bind('/guests') })),
    );
    await ui.page.getByRole('slider').fill('2');
    await ui.button('go').click();
    await ui.page.getByRole('slider').fill('9');
    for (const message of reply) await ui.send(message);
    assert.deepEqual(await ui.model(), { guests: expected });
  });
}

test('a primary button is stopped by the fields that it carries, and the first is revealed', async (t) => {
  const ui = await open(t);
  const zip = { ...field('zip', '/zip'), validationRegexp: '^\\d+$' };
  const context = { name: bind('/name'), zip: bind('/zip') };
  const parts = [tabs('tabs', 'other', 'name'), required('other'), required('name'), zip, tall];
  await ui.send(
    create(),
    define(column('root', ['tabs', 'zip', 'tall', 'go']), parts, go(context, { variant: 'primary' })),
  );
  await ui.textbox('zip').fill('x');
  await ui.button('go').click();
  await ui.settled();
  assert.equal(await ui.focus(), 'name: []');
  assert.ok(await isOnScreen(ui.page.getByText('name is needed')));
  await ui.type('Ada\n');
  await ui.settled();
  assert.equal((await ui.focus()).slice(0, 4), 'zip:');
  assert.deepEqual(await ui.heard('action'), []);
  await ui.textbox('zip').fill('1');
  await ui.press('Enter');
  assert.deepEqual((await ui.heard('action'))[0].context, { name: 'Ada', zip: '1' });
});

test('with sendDataModel, only a primary button is stopped, and not by a field in a dialog', async (t) => {
  const ui = await open(t);
  const modal = [
    { id: 'modal', component: 'Modal', trigger: 'more', content: 'inner' },
    text('more', 'More'),
    required('inner'),
  ];
  await ui.send(
    create('s', { sendDataModel: true }),
    define(column('root', ['name', 'modal', 'go']), required('name'), modal, go({})),
  );
  const press = async () => (await ui.button('go').click(), (await ui.heard('action')).length);
  assert.equal(await press(), 1);
  await ui.send(define(go({}, { variant: 'primary' })));
  assert.equal(await press(), 0);
  await ui.type('Ada');
  assert.equal(await press(), 1);
});

test("a button's failing check, and a failure to send, are scrolled into view", async (t) => {
  const ui = await open(t);
  const { checks } = required('name');
  await ui.send(
    create(),
    define(column('root', ['name', 'tall', 'go', 'tall']), required('name'), tall, go({}, { checks })),
  );
  await ui.button('go').click({ force: true });
  await ui.settled();
  assert.ok(await isOnScreen(ui.page.getByText('name is needed').first()));
  await ui.page.evaluate(
    () => Object.assign(window.host, { actionUrl: '/x', fetch: async () => Response.error() }) && 0,
  );
  await ui.textbox('name').fill('Ada');
  await ui.button('go').click();
  assert.ok(await isOnScreen(ui.page.getByText('could not be sent')));
  await ui.codes();
});

const next = define(column('root', ['done', 'again']), text('done', 'Done'), field('again'));
const deletion = { version: 'v0.9', deleteSurface: { surfaceId: 's' } };
for (const [what, reply] of Object.entries({ button: [next], surface: [deletion, create(), next] })) {
  test(`the focus stays in the host when the reply removes the pressed ${what}`, async (t) => {
    const ui = await open(t);
    await ui.send(create(), define(column('root', ['go']), go({})));
    await ui.button('go').press('Enter');
    await ui.send(...reply);
    assert.equal(await ui.page.evaluate(() => document.activeElement.localName), 'a2ui-host');
    await ui.press('Tab');
    assert.equal(await ui.focus(), 'again: []');
  });
}

test('a long tab title can be read whole on a phone', async (t) => {
  const ui = await open(t);
  await ui.page.setViewportSize({ width: 320, height: 600 });
  const titles = ['Short', 'Donaudampfschifffahrtsgesellschaftskapitänswitwenrente'];
  await ui.send(
    create(),
    define({ id: 'root', component: 'Tabs', tabs: titles.map((title) => ({ title, child: 'a' })) }, text('a', 'A')),
  );
  const tab = ui.page.getByRole('tab').last();
  await tab.click();
  assert.ok(
    await tab.evaluate((one) => one.scrollWidth <= one.clientWidth && one.getBoundingClientRect().right <= 320),
  );
});

test('`messages` takes a last message that has grown, and typing stays', async (t) => {
  const ui = await open(t);
  const set = (last) => ui.page.evaluate((all) => ((window.host.messages = all), window.settled()), [create(), last]);
  await set(define(column('root', ['name']), field('name', '/name')));
  await ui.textbox('name').pressSequentially('Ada');
  await set(define(column('root', ['hint', 'name']), field('name', '/name'), text('hint', 'Your name')));
  await ui.page.getByText('Your name').waitFor();
  assert.equal(await ui.focus(), 'name: Ada[]');
  await set(define(field('root', '/name')));
  assert.deepEqual(await ui.model(), {});
});
