import assert from 'node:assert/strict';
import { test } from 'node:test';
import { column, create, define, each, field, list, text, write } from '../support/promises/messages.js';
import { useHost } from '../support/promises/page.js';

const requests = [];
const open = useHost((request, response) => {
  requests.push(request.url);
  response.status(204).end();
});

const SECRET = 'hunter2';
const format = (value) => ({ call: 'formatString', args: { value } });
const password = (path = '/user/pw') => ({ ...field('pw', path), variant: 'obscured' });
const submit = (action) => [{ id: 'go', component: 'Button', child: 'label', action }, text('label', 'go')];
const login = submit({ event: { name: 'login', context: { pw: { path: '/user/pw' } } } });
const snapshot = (ui) => ui.page.evaluate(() => JSON.stringify(window.host.snapshot()));
const words = (ui) => ui.page.locator('a2h-text').evaluateAll((all) => all.map((one) => one.shadowRoot.textContent));

/** Each way to draw a password field: the component, and what registers it. */
const fields = {
  'the built-in field': [password()],
  'a replaced TextField': [
    password(),
    ({ basicComponents }) => ({
      ...basicComponents.TextField,
      element: 'input',
      properties: ({ props }) => ({ value: props.value ?? '', ariaLabel: props.label }),
      events: { input: ({ set }, event) => set('value', event.target.value) },
    }),
  ],
  'a custom password control': [
    { id: 'pw', component: 'Pin', value: { path: '/user/pw' } },
    ({ t, html }) => ({
      name: 'Pin',
      props: { value: t.string().twoWay() },
      render: ({ props, set }) =>
        html`<input
          type="password"
          aria-label="pw"
          .value=${props.value}
          @input=${(e) => set('value', e.target.value)}
        />`,
    }),
  ],
};

for (const [name, [input, options]] of Object.entries(fields)) {
  test(`what is typed into ${name} reaches checks and the action, and no URL, text or snapshot`, async (t) => {
    const ui = await open(t);
    if (options) {
      await ui.page.evaluate(`import('/dist/a2ui-host.js').then((api) => {
        host.catalogs = [api.basicCatalog.extend({ components: [api.defineComponent((${options})(api))] })];
      })`);
    }
    const checks = [{ condition: { call: 'length', args: { value: { path: '/user/pw' }, min: 7 } }, message: 'Short' }];
    const readers = [
      {
        id: 'pixel',
        component: 'Image',
        url: format('/files/pixel?k=${/user/pw}&n=${length(value: /user/pw, min: 3)}'),
      },
      text('direct', { path: '/user/pw' }),
      text('parent', { path: '/user' }),
      text('indirect', format({ path: '/template' })),
    ];
    const root = column('root', ['pw', ...readers.map(({ id }) => id), 'go']);
    const data = { user: { pw: '' }, template: '<${/user/pw}>' };
    await ui.send(create(), write('/', data), define(root, input, readers, { ...login[0], checks }, login[1]));
    const before = await words(ui);
    await ui.page.getByLabel('pw').pressSequentially(SECRET, { delay: 20 });
    await ui.button('go').click();
    assert.deepEqual((await ui.heard('action'))[0].context, { pw: SECRET });

    await ui.page.getByLabel('pw').press('End');
    await ui.type('!');
    await ui.send(write('/', { ...data, user: { pw: SECRET } }));
    assert.equal(await ui.page.getByLabel('pw').inputValue(), `${SECRET}!`);
    assert.deepEqual(await words(ui), before);
    assert.doesNotMatch(await snapshot(ui), /hun/);
    assert.deepEqual([...new Set(requests.filter((url) => url.includes('pixel')))], ['/pixel?k=&n=false']);
  });
}

test('a place stays secret when its field changes variant, is joined by another, or is cleared', async (t) => {
  const ui = await open(t);
  await ui.send(create(), define(column('root', ['pw', 'twin', 'shown']), password(), field('twin', '/user/pw')));
  await ui.send(define(text('shown', { path: '/user/pw' })));
  await ui.page.getByLabel('pw').pressSequentially('hun');
  await ui.send(define(field('pw', '/user/pw')), write('/user/pw', ''));
  await ui.type('ter2');
  await ui.settled();
  assert.deepEqual(await ui.page.locator('input').evaluateAll((all) => all.map(({ type }) => type)), [
    'password',
    'password',
  ]);
  assert.deepEqual([await ui.model(), await words(ui)], [{ user: { pw: 'ter2' } }, ['']]);
  await ui.send(write('/user/pw', "The agent's own"));
  assert.deepEqual(await words(ui), ["The agent's own"]);
});

test('a secret in a row follows the row', async (t) => {
  const ui = await open(t);
  const row = [column('row', ['pw', 'all']), password('pw'), text('all', { path: '/rows' })];
  await ui.send(create(), define(list('root', each('row', '/rows')), row), write('/rows', [{ id: 1 }, { id: 2 }]));
  await ui.page.getByLabel('pw').first().fill(SECRET);
  await ui.send(write('/rows', [{ id: 2 }, { id: 1 }]));
  assert.equal((await ui.model()).rows[1].pw, SECRET);
  assert.doesNotMatch((await words(ui)) + (await snapshot(ui)), /hun/);
});

test('a link that depends on a secret is not opened, and the error does not quote it', async (t) => {
  const ui = await open(t);
  const leave = submit({ functionCall: { call: 'openUrl', args: { url: format('/files/out?${/user/pw}') } } });
  await ui.send(create(), define(column('root', ['pw', 'go']), password(), leave));
  await ui.page.getByLabel('pw').fill(SECRET);
  await ui.page.evaluate(() => (window.open = () => window.heard.violation.push('opened')));
  await ui.button('go').click();
  const errors = await ui.heard('error');
  assert.deepEqual(
    errors.map(({ code }) => code),
    ['UNSAFE_URL'],
  );
  assert.doesNotMatch(JSON.stringify(errors), /hun/);
});

for (const secret of [SECRET, 'user', 'root', 'obscured', 'login', 'a "b" &c']) {
  test(`a snapshot leaves out ${secret} wherever the agent echoes it, and still opens`, async (t) => {
    const ui = await open(t);
    await ui.send(create(), define(column('root', ['pw', 'go']), password(), login));
    await ui.page.getByLabel('pw').fill(secret);
    await ui.press('Enter');
    const echo = [column('root', ['pw', 'go', 'said']), text('said', format(`You typed ${secret}, \${/user/name}`))];
    await ui.send(define(echo), write('/user/name', 'Ada'), write('/log', [`got <${secret}>`]));
    await ui.page.evaluate(() => {
      const saved = window.host.snapshot();
      window.host.reset();
      window.host.receive(saved);
    });
    await ui.settled();
    assert.deepEqual(
      [await ui.model(), await words(ui)],
      [{ user: { name: 'Ada' }, log: ['got <>'] }, ['go', 'You typed , Ada']],
    );
    assert.equal(await ui.page.getByLabel('pw').getAttribute('type'), 'password');
  });
}
