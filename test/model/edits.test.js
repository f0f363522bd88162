import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { parsePath } from '../../dist/lib/src/shared/pointer.js';
import { DataModel } from '../../dist/lib/src/model/data-model.js';
import { Rows } from '../../dist/lib/src/model/scope.js';
import { Scope } from '../../dist/lib/src/model/scope.js';
import { Settings } from '../../dist/lib/src/surface/settings.js';

const keys = (path) => parsePath(path).keys;

function modelOf(data) {
  const model = new DataModel(new Settings());
  const write = (path, value) => model.write(keys(path), value && JSON.parse(JSON.stringify(value)));
  write('/', data);
  return { model, write, data: () => model.peek([]) };
}

describe('an edit of /form/name', () => {
  const named = (name, more) => ({ form: { name, ...more } });
  const cases = [
    ['stays when the model is resent', named('a'), '/', named('a'), named('typed')],
    ['stays when its parent is resent changed', named('a'), '/form', { name: 'a', n: 1 }, named('typed', { n: 1 })],
    ['stays while the agent has no value', {}, '/', { other: 1 }, { other: 1, ...named('typed') }],
    ['stays when its absent parent is deleted', {}, '/form', undefined, named('typed')],
    ['gives way to a changed value', named('a'), '/', named('b'), named('b')],
    ['gives way to a first value, even an empty one', {}, '/', named(''), named('')],
    ['gives way to a removed value', named(''), '/form', {}, { form: {} }],
    ['gives way to the same value at its exact path', named('a'), '/form/name', 'a', named('a')],
    ['gives way where it has no place any more', {}, '/', { form: 'closed' }, { form: 'closed' }],
  ];
  for (const [name, before, path, value, expected] of cases) {
    test(name, () => {
      const { model, write, data } = modelOf(before);
      model.edit(keys('/form/name'), 'typed');
      write(path, value);
      assert.deepEqual(data(), expected);
      write(path, value);
      assert.deepEqual(data(), expected);
    });
  }

  test('does not come back once it has given way', () => {
    const { model, write, data } = modelOf(named('a'));
    model.edit(keys('/form/name'), 'typed');
    write('/', named('b'));
    write('/', named('a'));
    assert.deepEqual(data(), named('a'));
  });
});

test('a list of choices is one leaf', () => {
  const { model, write, data } = modelOf({ chosen: ['a'] });
  model.edit(['chosen'], ['b', 'c']);
  write('/', { chosen: ['a'] });
  assert.deepEqual(data(), { chosen: ['b', 'c'] });
  write('/', { chosen: ['a', 'd'] });
  assert.deepEqual(data(), { chosen: ['a', 'd'] });
});

test('an edit at a fixed index does not move to an equal value', () => {
  const { model, write, data } = modelOf(['', 'b']);
  model.edit(['0'], 'typed');
  write('/', ['a', '']);
  assert.deepEqual(data(), ['a', '']);
});

/** Shows every row of the list at `path` under `scope`, as a template does. */
function show(scope, path) {
  const rows = new Rows(scope, parsePath(path), true);
  return Array.from({ length: rows.count }, (_, i) => rows.row(rows.keyAt(i)));
}

const typedIn = (items) => Object.keys(items).find((key) => items[key].note === 'typed');

describe('a row that was typed into', () => {
  const [a, b, c] = [{ v: 'a' }, { v: 'b' }, { v: 'c' }];
  const [x, y] = [{ key: 'x' }, { key: 'y' }];
  const id = (id, ...more) => Object.assign({ id }, ...more);
  const named = (name, more) => ({ name, ...more });
  // Each case: the list, the row, the next list, where the text is then, and whether the field keeps the focus.
  const cases = [
    ['follows its id', [id(1), id(2)], 0, [id(2), id(1, a)], '1', true],
    ['follows the id 0', [id(0, a), id(1)], 0, [id(1, a), id(0)], '1', true],
    ['follows its key', [x], 0, [y, { ...x, ...a }], '1', true],
    ['follows its key where ids repeat', [id(1, x), id(1, y)], 0, [id(1, y), id(1, x, a)], '1', true],
    ['follows its content where ids repeat', [id(1, a), id(1, b)], 0, [id(1, b), id(1, a)], '1', true],
    ['follows its content', [a, b], 1, [c, a, b], '2', true],
    ['follows its content in any order of keys', [{ x: 1, y: 2 }], 0, [a, { y: 2, x: 1 }], '1', true],
    ['follows its name when the rest changes', [named('x', a)], 0, [named('y', c), named('x', b)], '1', true],
    ['follows the echo of what was typed', [a, b], 0, [b, { ...a, note: 'typed' }], '1', true],
    ['keeps its turn among identical items', [a, a, b], 0, [b, a, a], '1', true],
    ['stays while its twin changes', [a, a], 1, [b, a], '1', true],
    ['loses the focus when a twin is added', [a], 0, [a, a], '0', false],
    ['is dropped when it changes and its twin does not', [a, a], 0, [b, a], undefined, false],
    ['is dropped when it or its twin leaves', [a, a], 0, [a], undefined, false],
    ['is dropped when its id leaves', [id(1, a)], 0, [id(2, a)], undefined, false],
    ['is dropped when nothing is like it', [a], 0, [b], undefined, false],
    [
      'follows a unique value when another changes',
      [
        { _id: 'p', price: 5 },
        { _id: 'q', price: 7 },
      ],
      0,
      [
        { _id: 'q', price: 8 },
        { _id: 'p', price: 6 },
      ],
      '1',
      true,
    ],
    [
      'follows a value of any name',
      [{ ticker: 'AB', at: 5 }],
      0,
      [
        { ticker: 'CD', at: 1 },
        { ticker: 'AB', at: 6 },
      ],
      '1',
      true,
    ],
    ['follows a nested value', [{ who: { mail: 'a@b' }, n: 5 }, a], 0, [a, { who: { mail: 'a@b' }, n: 6 }], '1', true],
    [
      'follows a number when a text changes',
      [
        { o: 48, state: 'new' },
        { o: 7, state: 'paid' },
      ],
      0,
      [
        { o: 7, state: 'paid' },
        { o: 48, state: 'sent' },
      ],
      '1',
      true,
    ],
    [
      'ignores a rank',
      [
        { rank: 1, team: 'A' },
        { rank: 2, team: 'B' },
      ],
      0,
      [
        { rank: 1, team: 'B' },
        { rank: 2, team: 'A' },
      ],
      '1',
      true,
    ],
    [
      'is dropped when only its rank stays',
      [
        { rank: 11, team: 'A' },
        { rank: 12, team: 'B' },
      ],
      0,
      [
        { rank: 11, team: 'C' },
        { rank: 12, team: 'D' },
      ],
      undefined,
      false,
    ],
    [
      'keeps an id that counts, if nothing else tells',
      [
        { _id: 1, price: 5 },
        { _id: 2, price: 9 },
      ],
      1,
      [
        { _id: 1, price: 6 },
        { _id: 2, price: 4 },
      ],
      '1',
      true,
    ],
    [
      'is dropped when its values disagree',
      [
        { p: 'a', q: 'x' },
        { p: 'b', q: 'y' },
      ],
      0,
      [
        { p: 'a', q: 'y' },
        { p: 'b', q: 'x' },
      ],
      undefined,
      false,
    ],
    [
      'is dropped when another item takes over its price',
      [
        { p: 'a', n: 5 },
        { p: 'b', n: 9 },
      ],
      0,
      [{ p: 'b', n: 5 }],
      undefined,
      false,
    ],
    [
      'is dropped when a new item has its price',
      [named('Tea', { n: 5 }), a],
      0,
      [named('Pie', { n: 5 }), a],
      undefined,
      false,
    ],
    [
      'is dropped when a lone item shares only a state',
      [{ task: 'Milk', is: 'open' }],
      0,
      [{ task: 'Tea', is: 'open' }],
      undefined,
      false,
    ],
    [
      'keeps a key that is a name when another gets its content',
      { ada: a, bob: b },
      0,
      { ada: c, bob: a },
      'ada',
      true,
    ],
    ['keeps its key in a map of identical items', { x1: a, x2: a }, 0, { x0: a, x1: a, x2: a }, 'x1', true],
    ['keeps a key that is a name when its content changes', { ada: a }, 0, { bob: c, ada: b }, 'ada', true],
    ['follows its content in a map whose keys count', { 0: a, 1: b }, 0, { 0: c, 1: a, 2: b }, '1', true],
  ];
  for (const [name, before, index, after, where, alive] of cases) {
    test(name, () => {
      const { model, write, data } = modelOf({ items: before });
      const row = show(new Scope(model, model.root), '/items')[index];
      model.edit(['note'], 'typed', row.cell);
      write('/', { items: after });
      assert.deepEqual([typedIn(data().items), row.alive], [where, alive]);
      if (alive) assert.equal(row.cell.key, where);
    });
  }

  test('follows its item through both levels of a nested template', () => {
    const { model, write, data } = modelOf([{ items: [a] }, { items: [a, b] }]);
    const row = show(show(new Scope(model, model.root), '/')[1], 'items')[0];
    model.edit(['note'], 'typed', row.cell);
    write('/1/items', [b, a]);
    write('/', [{ items: [b, a] }, { items: [a] }]);
    assert.deepEqual(data(), [{ items: [b, { ...a, note: 'typed' }] }, { items: [a] }]);
    assert.deepEqual(row.cell.keys, ['0', 'items', '1']);
  });

  for (const order of ['012', '210']) {
    test(`follows its id while the list is shifted entry by entry, in the order ${order}`, () => {
      const { model, write, data } = modelOf([id(1), id(2)]);
      const [row] = show(new Scope(model, model.root), '/');
      model.edit(['note'], 'typed', row.cell);
      for (const index of order) write(`/${index}`, id(+index));
      assert.deepEqual([typedIn(data()), row.alive], ['1', true]);
    });
  }
});
