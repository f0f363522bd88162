import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { useBrowser } from '../support/agents/page.js';
import { serve, until } from '../support/agents/server.js';
import { button, column, jsonl, speak, text } from '../support/protocol/messages.js';

const { open, visit } = useBrowser();
const { create, update, write, remove, bind } = speak('v0.9');

function withHost(ui, tag = 'a2ui-host') {
  const host = ui.page.locator(tag);
  const explain = () => host.evaluate((element) => element.explain());
  return {
    ...ui,
    host,
    explain,
    receive: (input) => host.evaluate((element, given) => element.receive(given), input),
    /** Each explanation as its code and its message. */
    reasons: async () => (await explain()).map(({ code, message }) => `${code} ${message}`).join('\n'),
    notes: ui.page.getByRole('note', { name: 'Debug' }),
  };
}

const hostWith = async (t, attributes = '', inner = '') =>
  withHost(await open(t, `<a2ui-host ${attributes}>${inner}</a2ui-host>`));

const mapTo = (ui, element) =>
  ui.host.evaluate(async (host, tag) => {
    const { basicCatalog } = await import('/dist/a2ui-host.js');
    host.catalogs = [basicCatalog.extend({ components: [{ name: 'Gauge', props: {}, element: tag }] })];
  }, element);

test('a sound surface has no explanation, and its code is fetched only when it is asked for', async (t) => {
  const ui = await hostWith(t);
  const fetched = () =>
    ui.page.evaluate(() => performance.getEntriesByType('resource').filter(({ name }) => /explain/.test(name)).length);
  await ui.receive([
    create(),
    update(text('root', 'Hello'), { id: 'x' }),
    update(column('root', 'x'), text('x', 'Hello')),
  ]);
  await ui.sees('Hello');
  assert.equal(await fetched(), 0);
  assert.deepEqual([await ui.explain(), await fetched()], [[], 1]);
});

describe('explain() tells of', () => {
  const hello = [create(), update(text('root', 'Hello'))];
  const cases = [
    ['nothing to show', '', undefined, /^NO_INPUT .*Set "src"/],
    ['an agent that was asked nothing', 'action-url="/agent"', undefined, /^NO_INPUT .*prompt\(\)/],
    ['a root under another name', '', [create(), update(text('main'))], /^MISSING_ROOT .*"main"/],
    [
      'a mistyped surface-id',
      'surface-id="Orders"',
      jsonl(hello).replaceAll('"s"', '"order"'),
      /^UNKNOWN_SURFACE .*mean "order"/,
    ],
    [
      'an update to a mistyped surface',
      '',
      jsonl(hello).replace('"s"', '"S"'),
      /^SURFACE_NOT_FOUND .*mean "S"\?\nMISSING_ROOT/,
    ],
    ['an unknown catalog', '', [create({ catalogId: 'mine' })], /^CATALOG_NOT_FOUND .*"mine"/],
    [
      'a refused component',
      '',
      [create(), update(column('root', 'a'), { id: 'a', component: 'Txet' }), write('/a', 1)],
      /^VALIDATION_FAILED Component "a".*"Txet".*$/,
    ],
    [
      'a refused change to a component',
      '',
      [...hello, update(text('root', 5)), write('/a', 1)],
      /^VALIDATION_FAILED Component "root".*$/,
    ],
    [
      'a message that strict refused',
      'validation="strict"',
      [create(), update(text('root'), { id: 'a' }), write('/a', 1)],
      /^VALIDATION_FAILED Component "a".*\nMISSING_ROOT/,
    ],
    ['a refused write', '', [...hello, write('/a', 'x'), write('/a/b', 1)], /^DATA_ERROR .*$/],
    [
      'a format string with bad syntax',
      '',
      [create(), update(text('root', { call: 'formatString', args: { value: '${' } })), write('/a', 1)],
      /^EXPRESSION_ERROR .*$/,
    ],
    ['broken JSON', '', jsonl(hello).slice(0, -4), /^VALIDATION_FAILED .*not valid JSON.*\nMISSING_ROOT/],
    ['messages that are encoded twice', '', JSON.stringify(jsonl(hello)), /^NO_A2UI .*encoded twice/],
    ['a deleted surface', '', [...hello, remove()], /^SURFACE_DELETED .*"s"/],
    ['a hidden host', 'hidden', hello, /^NOT_VISIBLE The host/],
  ];
  for (const [name, attributes, input, reasons] of cases) {
    test(name, async (t) => {
      const ui = await hostWith(t, attributes);
      if (input) await ui.receive(input);
      assert.match(await ui.reasons(), reasons);
    });
  }

  test('a script of the wrong type', async (t) => {
    const ui = await hostWith(t, '', '<script type="application/json">[]</script>');
    assert.match(await ui.reasons(), /application\/a2ui\+json/);
  });

  test('a src that is silent, empty or missing, without its query', async (t) => {
    const { url } = await serve(t, (app) =>
      app.get('/silent', () => {}).get('/empty', (_, response) => response.end()),
    );
    for (const [path, status, reasons] of [
      ['silent', 'connecting', /^NO_ANSWER .*\/silent" has sent no message so far\.$/],
      ['empty', 'closed', /^NO_ANSWER .*\/empty" has answered with no message\.$/],
      ['missing', 'error', /^TRANSPORT_ERROR .*404.*$/],
    ]) {
      const ui = await hostWith(t, `src="${url}/${path}?token=sesame"`);
      await until(async () => (await ui.status()) === status);
      assert.match(await ui.reasons(), reasons);
      assert.doesNotMatch(await ui.reasons(), /sesame/);
    }
  });

  test('a tag that is not defined, until it is', async (t) => {
    const ui = await hostWith(t);
    await mapTo(ui, 'my-gauge');
    await ui.receive([create(), update({ id: 'root', component: 'Gauge' })]);
    assert.match(await ui.reasons(), /^UNDEFINED_ELEMENT .*<my-gauge>/);
    await ui.page.evaluate(() => customElements.define('my-gauge', class extends HTMLElement {}));
    assert.deepEqual(await ui.explain(), []);
  });

  test('its own code, if that does not load', async (t) => {
    const ui = await hostWith(t);
    await ui.page.route('**/*explain*', (route) => route.fulfill({ status: 503 }));
    assert.match(await ui.reasons(), /^CHUNK_FAILED/);
  });
});

test('an explanation never quotes a secret, typed or echoed', async (t) => {
  const ui = await hostWith(t, 'debug');
  const password = { id: 'pw', component: 'TextField', label: 'Password', variant: 'obscured', value: bind('/pw') };
  const slider = (id, path) => ({ id, component: 'Slider', max: 9, value: bind(path) });
  const go = button('go', { event: { name: 'go', context: { pw: bind('/pw') } } });
  await ui.receive([
    create(),
    update(
      column('root', 'pw', 'go', 'a', 'b', 'c'),
      password,
      go,
      text('label', 'Go'),
      slider('a', '/pw'),
      slider('b', '/echo'),
      text('c', bind('/seen/who')),
    ),
  ]);
  await ui.page.getByLabel('Password').fill('hunter2!');
  assert.doesNotMatch(await ui.reasons(), /hunter/);
  await ui.page.getByRole('button', { name: 'Go' }).click();
  await ui.receive([write('/echo', `${'x'.repeat(113)}hunter2!`), write('/seen', { 'hunter2!': true })]);
  const reasons = await ui.reasons();
  assert.match(reasons, /"\/seen" has[^]*"\/echo" holds/);
  assert.doesNotMatch(reasons + (await ui.notes.textContent()), /hunter/);
});

describe('debug', () => {
  test('shows the explanations as text, outlines their components, and keeps up', async (t) => {
    const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'; require-trusted-types-for 'script'">`;
    const ui = withHost(
      await visit(t, `${policy}<script type="module" src="/dist/a2ui-host.js"></script><a2ui-host debug></a2ui-host>`),
    );
    const outline = () => ui.page.locator('a2h-column').evaluate((element) => getComputedStyle(element).outlineStyle);
    await ui.notes.getByText('has been given no message').waitFor();
    await ui.receive([create(), update(column('root', 'a', '<img src=x>'), text('a', 'Hello'))]);
    await ui.notes.getByText('the child "<img src=x>"').waitFor();
    await until(async () => (await outline()) === 'dashed');
    await ui.receive(update(column('root', 'a')));
    await ui.notes.waitFor({ state: 'detached' });
    assert.equal(await outline(), 'none');

    await ui.receive(update(text('a', bind('/gone'))));
    await ui.notes.getByText('"/gone" has no data').waitFor();
    await ui.host.evaluate((host) => (host.debug = false));
    assert.equal(await ui.notes.count(), 0);
  });

  test('works on a subclass that draws its own shadow root', async (t) => {
    const page = `<my-host debug surface-id="t"></my-host><script type="module">
      import { A2uiHost } from '/dist/a2ui-host.js';
      customElements.define('my-host', class extends A2uiHost {
        turnChanged() { this.shadowRoot.replaceChildren(this.turns.length + ' turns'); }
      });
    </script>`;
    const ui = withHost(await visit(t, page), 'my-host');
    await ui.notes.getByText('no such surface').waitFor();
    await ui.receive([create(), update(text('root'))]);
    await ui.notes.getByText('The store has "s"').waitFor();
  });
});

describe('without being asked, a host warns', () => {
  const codes = async (ui) => (await ui.faults()).map(({ code }) => code);
  const rests = (ui) => until(async () => (await ui.turns()).every(({ outcome }) => outcome === 'done'));

  test('of a root under another name, but not of one that is yet to come', async (t) => {
    const ui = await hostWith(t);
    await ui.receive([create(), update(column('card', 'a'), text('a'))]);
    await rests(ui);
    assert.deepEqual(await codes(ui), []);
    await ui.receive(update(column('main', 'card')));
    await until(async () => (await codes(ui)).length);
    assert.deepEqual(await codes(ui), ['MISSING_ROOT']);
  });

  test('of a list over what is no list, but not over what has not arrived', async (t) => {
    const ui = await hostWith(t);
    await ui.receive([
      create(),
      update({ id: 'root', component: 'List', children: { componentId: 'a', path: '/found' } }, text('a')),
    ]);
    for (const [value, expected] of [
      [undefined, []],
      [[], []],
      [{ items: [1] }, ['NOT_A_LIST']],
    ]) {
      await ui.receive(write('/found', value));
      await ui.host.evaluate((host) => host.updateComplete);
      assert.deepEqual(await codes(ui), expected);
    }
  });

  test('of a tag that stays undefined, but not of one that is defined late', async (t) => {
    for (const [defines, expected] of [
      [true, []],
      [false, ['UNDEFINED_ELEMENT']],
    ]) {
      const ui = await hostWith(t);
      await ui.page.clock.install();
      await mapTo(ui, 'my-gauge');
      await ui.receive([create(), update({ id: 'root', component: 'Gauge' })]);
      await ui.page.clock.runFor(5000);
      if (defines) await ui.page.evaluate(() => customElements.define('my-gauge', class extends HTMLElement {}));
      await ui.page.clock.runFor(6000);
      assert.deepEqual(await codes(ui), expected);
    }
  });
});
