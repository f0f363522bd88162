import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as m from '../support/promises/messages.js';
import { useHost } from '../support/promises/page.js';

const { button, column, create, define, field, tabs, text, write } = m;

const requests = [];
const open = useHost(({ path, headers }, response) => {
  requests.push([path, headers.referer]);
  response.type('html').send('');
});

/** The tag and the attributes of every element under the host, shadow roots included. */
const inventory = (ui) =>
  ui.page.evaluate(() => {
    const under = (root) =>
      [...root.querySelectorAll('*')].flatMap((e) => [e, ...(e.shadowRoot ? under(e.shadowRoot) : [])]);
    return under(window.host.shadowRoot).map(({ localName, attributes }) => ({
      ...Object.fromEntries([...attributes].map(({ name, value }) => [name, value])),
      tag: localName,
    }));
  });

const UNSAFE = [
  'javascript:window.ran=1',
  ' \tJaVa\nScRiPt:window.ran=1',
  'vbscript:x',
  'data:text/html,<script>window.ran=1</script>',
  'blob:null/0',
  'file:///no-such-file',
];

const opener = (url) => {
  const [go, label] = button('go');
  return [{ ...go, action: { functionCall: { call: 'openUrl', args: { url } } } }, label];
};

test('markup in any text stays text', async (t) => {
  const ui = await open(t);
  const markup = '<img src=/files/markup onerror="window.ran=1"><script>window.ran=1</script>';
  const markdown = `**Bold** ${markup} [link](/files/link) ![image](/files/image) <http://127.0.0.1/>\n\n<iframe></iframe>`;
  const components = [
    { ...text('plain', markup), accessibility: { label: markup } },
    text('markdown', markdown),
    { ...field('field', '/markup', markup), checks: [{ condition: false, message: markup }] },
    { ...tabs('tabs', 'plain'), tabs: [{ title: markup, child: 'plain' }] },
    { id: 'choice', component: 'ChoicePicker', options: [{ label: markup, value: markup }], value: [] },
    { id: 'icon', component: 'Icon', name: { svgPath: `M0 0"/>${markup}` } },
  ];
  const root = column(
    'root',
    components.map(({ id }) => id),
  );
  await ui.send(create('s', { theme: { agentDisplayName: markup } }), define(root, components), write('/', { markup }));
  await ui.page.getByRole('textbox').press('x');
  await ui.settled();
  const elements = await inventory(ui);
  assert.ok(elements.some(({ tag }) => tag === 'strong'));
  assert.deepEqual(
    elements.filter((e) => /^(?:a|img|script|iframe)$/.test(e.tag) || e.onerror),
    [],
  );
  assert.ok((await ui.page.getByText(markup).count()) >= 6);
});

test('an unsafe URL is refused wherever it stands, written out or bound', async (t) => {
  const ui = await open(t);
  const { create, define, write, remove } = m.dialects['v1.0'];
  await ui.page.evaluate(() => (window.open = (url) => (window.ran = url)));
  const holders = (url) => [
    [{ id: 'go', component: 'Image', url }],
    [{ id: 'go', component: 'Video', url }],
    [{ id: 'go', component: 'Video', url: '', posterUrl: url }],
    [{ id: 'go', component: 'AudioPlayer', url }],
    opener(url),
  ];
  for (const url of UNSAFE) {
    const surfaces = [...holders(url), ...holders({ path: '/url' })].map((holder) => [
      create(),
      write('/url', url),
      define(column('root', ['go']), holder),
    ]);
    surfaces.push([create('s', { surfaceProperties: { iconUrl: url } }), define(text('root', ''))]);
    for (const messages of surfaces) {
      await ui.send(...messages);
      if (await ui.count('a2h-button')) await ui.press('Tab').then(() => ui.press('Enter'));
      const what = JSON.stringify(messages);
      assert.deepEqual(
        (await inventory(ui)).filter(({ src, poster, href }) => src ?? poster ?? href),
        [],
        what,
      );
      assert.ok(
        (await ui.heard('error')).some(({ severity }) => severity === 'error'),
        what,
      );
      await ui.page.evaluate((message) => window.host.receive(message), remove());
    }
  }
  assert.equal(await ui.page.evaluate(() => window.ran), undefined);
});

test('images load without a referrer, and a URL opens only on a gesture', async (t) => {
  const ui = await open(t);
  const { create, define } = m.dialects['v1.0'];
  const iconUrl = `${ui.page.url()}files/agent`;
  await ui.send(
    create('s', { surfaceProperties: { iconUrl } }),
    define(
      column('root', ['go', 'image', 'video', 'bound']),
      { id: 'image', component: 'Image', url: '/files/image' },
      { id: 'video', component: 'Video', url: '/files/video', posterUrl: '/files/poster' },
      text('bound', { call: 'openUrl', args: { url: '/files/bound' } }),
      opener('/files/opened'),
    ),
  );
  assert.equal((await ui.codes()).length, 1);
  const [popup] = await Promise.all([ui.page.context().waitForEvent('page'), ui.button('go').click()]);
  await popup.waitForLoadState();
  assert.equal(await popup.evaluate(() => window.opener), null);
  await popup.close();
  await ui.page.waitForLoadState('networkidle');
  const expected = ['/agent', '/image', '/opened', '/poster'].map((path) => [path, undefined]);
  assert.deepEqual(requests.filter(([path]) => path !== '/icon').sort(), expected);
});

test('theme values cannot carry CSS', async (t) => {
  const ui = await open(t);
  const payload = 'red; position: fixed; background: url(/files/theme)';
  const { create, define } = m.dialects['v0.8'];
  for (const font of [payload, 'url(/files/theme)', `a", ${payload}`, 'var(--secret)']) {
    await ui.send(
      { beginRendering: { ...create().beginRendering, styles: { primaryColor: payload, font } } },
      define(button('root')),
    );
    const style = await ui.page.evaluate(() => [...window.all('a2h-surface')[0].style]);
    assert.deepEqual(style, []);
    assert.notDeepEqual(await ui.codes(), []);
  }
});
