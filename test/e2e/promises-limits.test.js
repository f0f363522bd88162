import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as m from '../support/promises/messages.js';
import { useHost } from '../support/promises/page.js';

const { button, chain, column, create, define, each, field, list, text, times, write } = m;
const open = useHost();

const texts = (ui) => ui.page.evaluate(() => window.all('a2h-text').map(({ shadowRoot }) => shadowRoot.textContent));

async function assertRefused(ui, limit) {
  const [error, ...others] = await ui.heard('error');
  assert.deepEqual([error?.severity, error?.code, others], ['error', 'LIMIT_EXCEEDED', []]);
  assert.match(error.message, new RegExp(`"${limit}"`));
}

test('100 levels are shown, and a deeper or a doubling graph leaves them on screen', async (t) => {
  const ui = await open(t);
  await ui.send(create(), define(chain(100)));
  const doubling = [...times(30, (i) => column(i ? `d${i}` : 'root', [`d${i + 1}`, `d${i + 1}`])), text('d30', 'x')];
  for (const [components, limit] of [
    [chain(101), 'depth'],
    [chain(5000), 'depth'],
    [doubling, 'elements'],
  ]) {
    await ui.send(define(components));
    await assertRefused(ui, limit);
    assert.deepEqual(await texts(ui), ['Deepest']);
  }
});

test('a cycle is cut and reported once, and mends when it is taken back', async (t) => {
  const ui = await open(t);
  const parts = [text('a', 'A'), text('b', 'B'), column('root', ['a', 'inner'])];
  await ui.send(create(), write('/items', [1, 2]), define(parts, column('inner', ['b', 'root', 'inner'])));
  assert.deepEqual(await texts(ui), ['A', 'B']);
  assert.deepEqual(await ui.codes(), ['INTEGRITY_ERROR', 'INTEGRITY_ERROR']);
  await ui.send(define(column('inner', each('row', '/items')), column('row', ['b', 'inner'])));
  assert.deepEqual(await texts(ui), ['A', 'B', 'B']);
  assert.equal((await ui.codes()).length, 1);
  await ui.send(define(column('inner', ['b', 'a'])));
  assert.deepEqual(await texts(ui), ['A', 'B', 'A']);
});

test('a template that contains itself shows a tree, up to the depth limit', async (t) => {
  const ui = await open(t);
  await ui.page.evaluate(() => (window.host.limits = { depth: 20 }));
  const tree = (levels) => (levels ? { name: `${levels}`, kids: [tree(levels - 1)].filter(Boolean) } : undefined);
  const node = [column('root', ['name', 'kids']), text('name', { path: 'name' }), column('kids', each('root', 'kids'))];
  await ui.send(create(), define(node), write('/', tree(10)));
  assert.equal((await texts(ui)).length, 10);
  await ui.send(write('/', tree(11)));
  await assertRefused(ui, 'depth');
});

test('templates that multiply are refused, and the rest stays', async (t) => {
  const ui = await open(t);
  const nested = times(6, (i) => column(`n${i}`, each(`n${i + 1}`, '/items')));
  await ui.send(create(), define(column('root', ['stays', 'n0']), text('stays', 'Stays'), nested, text('n6', 'x')));
  await ui.send(write('/items', times(200, Number)));
  await assertRefused(ui, 'elements');
  assert.deepEqual(await texts(ui), ['Stays']);
  await ui.send(write('/items', [1]));
  assert.deepEqual(await texts(ui), ['Stays', 'x']);
});

for (const [limit, value, fits] of [
  ['elements', 201, 200],
  ['templateItems', 200, 200],
]) {
  test(`a template just over "${limit}" leaves its rows on screen`, async (t) => {
    const ui = await open(t);
    await ui.page.evaluate((limits) => (window.host.limits = limits), { [limit]: value });
    const rows = times(fits, String);
    await ui.send(create(), define(list('root', each('row', '/')), text('row', { path: '.' })), write('/', rows));
    assert.deepEqual(await texts(ui), rows);
    await ui.send(write('/', [...rows, 'over']));
    await assertRefused(ui, limit);
    assert.deepEqual(await texts(ui), rows);
    await ui.send(
      write(
        '/',
        times(fits + 5, (i) => `over ${i}`),
      ),
    );
    await ui.codes();
    assert.deepEqual(await texts(ui), rows);
    const others = times(fits, (i) => `other ${i}`);
    await ui.send(write('/', others));
    assert.deepEqual(await texts(ui), others);
  });
}

test('an endless stream stays bounded and reaches the DOM while frames are stopped', async (t) => {
  const ui = await open(t);
  await ui.send(create(), define(text('root', { path: '/n' })));
  const pour = (count) =>
    ui.page.evaluate(async (count) => {
      window.requestAnimationFrame = () => 1;
      const stop = new AbortController();
      async function* lines() {
        for (let n = 1; ; n++) {
          yield `{"version":"v0.9","updateDataModel":{"surfaceId":"s","value":{"n":${n},"k${n % 9}":"${'x'.repeat(500)}"}}}\n`;
          if (n >= count && window.all('a2h-text')[0].shadowRoot.textContent > count) stop.abort();
        }
      }
      await window.host.consume(lines(), { signal: stop.signal });
      await window.host.updateComplete;
      return window.host.getDataModel('s').n;
    }, count);
  await pour(1000);
  const before = await ui.usage();
  const last = await pour(30_000);
  assert.deepEqual(await texts(ui), [`${last}`]);
  assert.ok((await ui.usage()).heap - before.heap < 1e6);
});

test('hostile patterns and Markdown finish, and leave the surface working', async (t) => {
  const ui = await open(t);
  const patterns = [
    '^(a+)+$',
    '^(a|a?)+$',
    '(.*a){25}$',
    '^(?=(a*)*b)',
    '((a{100}){100}){100}',
    '((((){999}){999}){999}){999}',
  ];
  const fields = patterns.map((pattern, i) => ({
    ...field(`f${i}`, '/value'),
    validationRegexp: pattern,
    checks: [{ condition: { call: 'regex', args: { value: { path: '/value' }, pattern } }, message: 'No match' }],
  }));
  const markdown = ['[', '*a ', '> ', '`a``', '- ', '![[]()', '|a'].map((unit, i) =>
    text(`m${i}`, unit.repeat(20_000)),
  );
  const ids = [...fields, ...markdown].map(({ id }) => id);
  const value = `${'a'.repeat(60)}!`;
  await ui.send(
    create(),
    define(column('root', ['go', ...ids]), button('go'), fields, markdown),
    write('/', { value }),
  );
  await ui.textbox('f0').pressSequentially('!');
  await ui.page.getByText('No match').waitFor();
  await ui.button('go').click();
  assert.equal((await ui.heard('action')).length, 1);
  assert.deepEqual([...new Set(await ui.codes())], ['EXPRESSION_ERROR']);
});
