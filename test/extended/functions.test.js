import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { extendedCatalog } from '../../dist/lib/src/index.js';
import { create, define, write } from '../support/promises/messages.js';
import { Session } from '../support/protocol/session.js';
import { at, button, call, event, format, page, part, set } from './parts.js';

const open = (data, ...components) =>
  new Session({ catalogs: [extendedCatalog], validation: 'strict' }).receive(
    create(),
    write('/', data),
    define(...components),
  );

/** What a Text shows for `text`, and the warnings that it gives. */
function show(text, data = {}) {
  const session = open(data, part('root', 'Text', { text }));
  const shown = session.show('root').props.text;
  assert.deepEqual(session.errors, []);
  return [shown, ...session.receive().diagnostics.map(({ message }) => message.replace('Component "root": ', ''))];
}

const apply = (name, a, b) => show(call(name, { a: at('/a'), b: at('/b') }), { a, b });

describe('arithmetic', () => {
  for (const [name, a, b, result] of [
    ['add', 0.1, 0.2, '0.3'],
    ['add', '1,234.50', '0.5', '1235'],
    ['add', '9007199254740993', 1, '9007199254740994'],
    ['add', '12345678901234567.89', '0.01', '12345678901234567.90'],
    ['subtract', 0.3, 0.1, '0.2'],
    ['subtract', '5', 7, '-2'],
    ['multiply', 1.1, 1.1, '1.21'],
    ['multiply', '19.99', 3, '59.97'],
    ['multiply', 0, -5, '0'],
    ['divide', 0.3, 0.1, '3'],
    ['divide', 1, 8, '0.125'],
    ['divide', -1, 3, '-0.3333333333333333'],
    ['add', '', 1, ''],
    ['multiply', null, 1, ''],
  ]) {
    test(`${name}(${a}, ${b}) is "${result}"`, () => assert.deepEqual(apply(name, a, b), [result]));
  }

  test('a third, times three, is one', () => {
    assert.deepEqual(show(format('${multiply(a: ${divide(a: 1, b: 3)}, b: 3)}')), ['1']);
  });

  test('amounts in cents add up and multiply exactly', () => {
    const cents = fc.integer({ min: -1e9, max: 1e9 });
    const property = fc.property(cents, cents, fc.integer({ min: 0, max: 999 }), (a, b, count) => {
      assert.deepEqual(apply('add', a / 100, b / 100), [`${(a + b) / 100}`]);
      assert.deepEqual(apply('multiply', a / 100, `${count}`), [`${(a * count) / 100}`]);
    });
    fc.assert(property, { seed: 15, numRuns: 100 });
  });

  test('dividing by zero shows nothing, and warns', () => {
    assert.deepEqual(apply('divide', 5, '0.0'), ['', 'divide() cannot divide 5 by zero.']);
  });

  test('what is no number shows nothing, and is named', () => {
    const [shown, warning] = apply('add', '5 kg', 1);
    assert.equal(shown, '');
    assert.match(warning, /^"\/a" holds "5 kg", which is no number/);
  });
});

describe('comparisons', () => {
  for (const [name, a, b, result] of [
    ['equals', '5', 5, true],
    ['equals', '12.50', '12.5', true],
    ['equals', '007', '7', false],
    ['equals', 'a', 'A', false],
    ['equals', ['a'], 'a', true],
    ['equals', '', null, true],
    ['equals', '', 0, false],
    ['equals', false, '', false],
    ['equals', { x: [1, 2] }, { x: [1, 2] }, true],
    ['greaterThan', '10', '9', true],
    ['greaterThan', 5, 5, false],
    ['greaterThan', '', -1, false],
    ['lessThan', '9007199254740992', '9007199254740993', true],
    ['lessThan', '2027-01-01T10:00+05:00', '2027-01-01T06:00Z', true],
    ['lessThan', '9:30', '10:00', true],
  ]) {
    const title = `${name}(${JSON.stringify(a)}, ${JSON.stringify(b)}) is ${result}`;
    test(title, () => assert.deepEqual(apply(name, a, b), [`${result}`]));
  }

  test('a number and a date cannot be compared', () => {
    assert.deepEqual(apply('lessThan', 1, '2027-01-01'), ['false', 'lessThan() cannot compare a number with a date.']);
  });
});

describe('lists', () => {
  const rows = [{ price: 0.1 }, { price: '0.2' }, { price: null }, {}, { price: 0.00001 }];
  const values = at('/rows');

  test('count takes lists, maps of rows and nothing', () => {
    const counts = [rows, { a: {}, b: {} }, [], undefined].map((list) =>
      show(call('count', { values }), { rows: list }),
    );
    assert.deepEqual(counts, [['5'], ['2'], ['0'], ['0']]);
    assert.match(
      show(call('count', { values }), { rows: { name: 'Ann' } })[1],
      /"\/rows" holds .*, which is not a list/,
    );
  });

  test('sum skips blanks, with or without a key, also in a format string', () => {
    assert.deepEqual(show(call('sum', { values, key: 'price' }), { rows }), ['0.30001']);
    assert.deepEqual(show(call('sum', { values: [0.1, at('/more')] }), { more: '0.7' }), ['0.8']);
    assert.deepEqual(show(format("${sum(values: ${/rows}, key: 'price')} in ${count(values: ${/rows})}"), { rows }), [
      '0.30001 in 5',
    ]);
  });

  test('sum gives no total rather than a wrong one', () => {
    const [shown, warning] = show(call('sum', { values, key: 'price' }), { rows: [{ price: 1 }, { price: 'n/a' }] });
    assert.equal(shown, '');
    assert.match(warning, /^"\/rows\/1\/price" holds "n\/a"/);
    assert.match(show(call('sum', { values, key: 'cost' }), { rows })[1], /finds no "cost"/);
  });

  test('contains compares as equals does', () => {
    const has = (value) => show(call('contains', { values, value }), { rows: ['tea', 7] })[0];
    assert.deepEqual(['tea', '7', 'te', ''].map(has), ['true', 'true', 'false', 'false']);
  });
});

test('if evaluates only the branch that it takes', () => {
  const share = call('divide', { a: 1, b: at('/n') });
  const guarded = call('if', { condition: call('equals', { a: at('/n'), b: 0 }), then: 'none', else: share });
  assert.deepEqual([show(guarded, { n: 0 }), show(guarded, { n: 4 })], [['none'], ['0.25']]);
  assert.deepEqual(show(format("${if(condition: true, then: 'yes', else: ${divide(a: 1, b: 0)})}")), ['yes']);
  assert.deepEqual(show(call('if', { condition: false, then: 'yes' })), ['']);
});

describe('set', () => {
  test('writes a value or a result, and tells the agent nothing', () => {
    const more = button('more', set('/n', call('add', { a: at('/n'), b: 1 })));
    const session = open({ n: 1 }, page(more, button('clear', set('/list', []))))
      .press('more')
      .press('more')
      .press('clear');
    assert.deepEqual([session.data(), session.sent, session.diagnostics], [{ n: 3, list: [] }, [], []]);
  });

  test('is the person’s edit, which a resend of the old value leaves', () => {
    const session = open({ tab: 'a' }, page(button('b', set('/tab', 'b')))).press('b');
    assert.equal(session.receive(write('/', { tab: 'a' })).data().tab, 'b');
    assert.equal(session.receive(write('/tab', 'a')).data().tab, 'a');
  });

  test('edits an object field by field, so that a form can still be reset', () => {
    const blank = { name: '', city: '' };
    const buttons = [
      button('fill', set('/form', at('/saved'))),
      button('send', event('send', { name: at('/form/name') })),
    ];
    const saved = { name: 'Ann', city: 'Oslo' };
    const session = open({ form: blank, saved }, page(...buttons))
      .press('fill')
      .press('send');
    assert.deepEqual(session.receive(write('/form', blank)).data(), { form: { name: '', city: 'Oslo' }, saved });
  });

  test('needs a binding, and an action', () => {
    const literal = { functionCall: call('set', { target: '/n', value: 1 }) };
    assert.match(open({}, page(button('b', literal))).errors[0].message, /target" must be binding/);
    const session = open({ n: 1 }, part('root', 'Text', { text: set('/n', 2).functionCall }));
    session.show('root');
    assert.match(session.receive().errors[0].message, /Only an action may write/);
    assert.deepEqual(session.data(), { n: 1 });
  });

  const starts = call('regex', { value: at('/pw'), pattern: '^h' });
  const failing = call('formatString', { value: at('/broken') });

  for (const [title, action] of Object.entries({
    'a copy': set('/out/value', at('/pw')),
    'a test of it': set('/out/value', starts),
    'a list whose length follows it': set('/out', call('if', { condition: starts, then: [1, 2], else: [] })),
    'a write that happens only if it fits': {
      functionCall: call('if', { condition: starts, then: set('/out/value', 1).functionCall }),
    },
    'a write that fails only if it fits': set('/out/value', call('if', { condition: starts, then: failing, else: 1 })),
    'a write over its parent': set('/', call('if', { condition: starts, then: at('/'), else: at('/broken') })),
  })) {
    test(`shows and stores nothing of a secret through ${title}`, () => {
      const seen = (password) => {
        const list = [
          part('list', 'List', { children: { componentId: 'item', path: '/out' } }),
          part('item', 'Divider'),
        ];
        const all = part('all', 'Text', { text: at('/') });
        const session = open({ pw: '', broken: '${' }, page(all, list, button('go', action)));
        session.type(['pw'], password, { secret: true }).press('go');
        return JSON.stringify([session.render(), session.store.snapshot()]);
      };
      assert.equal(seen('hunter22'), seen('swordfish'));
    });
  }

  test('keeps no secret as the old value of what it replaces', () => {
    const session = open({ form: { pw: '' } }, page(button('clear', set('/form', ''))));
    session.type(['form', 'pw'], 'hunter22', { secret: true }).press('clear');
    assert.deepEqual(session.surface().model.unsentEdits(), [
      { keys: ['form'], base: { pw: '' }, secret: false, isSent: false },
    ]);
  });

  test('a copy of a secret still reaches the agent', () => {
    const buttons = [button('copy', set('/again', at('/pw'))), button('send', event('send', { again: at('/again') }))];
    const session = open({ pw: '' }, page(...buttons)).type(['pw'], 'hunter22', { secret: true });
    assert.equal(session.press('copy').press('send').sent[0].action.context.again, 'hunter22');
  });
});
