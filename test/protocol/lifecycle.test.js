import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { button, column, speak, text } from '../support/protocol/messages.js';
import { Session } from '../support/protocol/session.js';

const { create, update, write, remove, bind, call } = speak('v0.9.1');
const start = (...messages) => new Session().receive(create(), ...messages);
const texts = (session) => session.show('root').children.map(({ props }) => props.text);
const list = (path) => ({ id: 'root', component: 'List', children: { componentId: 'row', path } });

describe('a surface', () => {
  test('takes data before components, and shows nothing before its root', () => {
    const session = start(write('/name', 'Ada'), update(text('a', bind('/name')), text('b', bind('/later'))));
    assert.deepEqual([session.render(), session.surface().status], [[undefined], 'waiting']);
    session.receive(update(column('root', 'a', 'missing', 'b')));
    assert.deepEqual([texts(session), session.surface().status, session.faults], [['Ada', ''], 'ready', []]);
  });

  test('reports a cycle once', () => {
    const cycle = update(column('root', 'a'), column('a', 'root'));
    assert.deepEqual(start(cycle, cycle).faults, ['error INTEGRITY_ERROR']);
  });

  test('keeps an input whose check has neither condition nor message', () => {
    const checks = [call('required', { value: bind('/name') })];
    const session = start(update({ id: 'root', component: 'TextField', label: 'Name', checks }));
    assert.deepEqual([session.show('root').failures.length, session.faults], [1, ['warning VALIDATION_FAILED']]);
  });

  test('starts empty when its id is used again', () => {
    const session = start(write('/a', 1), update(text('root')), remove(), create());
    assert.deepEqual([session.ids(), session.data(), session.faults], [[], {}, []]);
  });

  test('counts refused messages in the revision that an action carries', () => {
    const session = start(update(button('root', { event: { name: 'go' } })), create()).press('root');
    assert.deepEqual(session.outgoing.at(-1).metadata.a2uiRevision, { s: 3 });
  });
});

describe('data', () => {
  for (const version of ['v0.9', 'v1.0', '1.0']) {
    test(`null ${version === 'v0.9' ? 'is stored' : 'deletes'} in ${version}`, () => {
      const { create, write } = speak(version);
      const session = new Session().receive(create(), write('/', { a: 1, b: 2 }), write('/a', null));
      assert.deepEqual(session.data(), version === 'v0.9' ? { a: null, b: 2 } : { b: 2 });
    });
  }

  test('an omitted value removes a key, and keeps the length of an array', () => {
    const session = start(write('/', { a: 1, list: [1, 2] }), write('/a'), write('/list/0'));
    assert.deepEqual(session.data(), { list: [undefined, 2] });
  });

  test('a write that cannot be made leaves no half-built containers', () => {
    const session = start(write('/a', 'text'), write('/a/b/c', 1), write('/list', []), write('/list/4000000000/b', 1));
    assert.deepEqual(
      [session.faults, session.data()],
      [['error DATA_ERROR', 'error LIMIT_EXCEEDED'], { a: 'text', list: [] }],
    );
  });

  test('a __proto__ key is data', () => {
    const session = start(JSON.stringify(write('/', 'VALUE')).replace('"VALUE"', '{"__proto__":{"admin":true}}'));
    assert.deepEqual([session.data().admin, Object.keys(session.data())], [undefined, ['__proto__']]);
  });

  for (const value of [bind('/name'), call('formatString', { value: '${/name}' })]) {
    test(`warns of ${JSON.stringify(value)} where the template item was meant`, () => {
      const session = start(
        write('/people', [{ name: 'A' }, { name: 'B' }]),
        update(list('/people'), text('row', value)),
      );
      assert.deepEqual([texts(session), session.faults], [['', ''], ['warning ABSOLUTE_PATH']]);
    });
  }

  test('a numeric string is a number, and a blank one is not zero', () => {
    const price = call('formatCurrency', { value: bind(''), currency: 'USD' });
    const session = start(write('/all', ['12.5', ' ', '0x10']), update(list('/all'), text('row', price)));
    assert.deepEqual(texts(session), ['$12.50', '', '']);
  });

  test('a date that cannot be read shows as nothing, with a warning', () => {
    const day = call('formatDate', { value: bind(''), format: 'd' });
    const session = start(write('/all', ['2026-03-02', '']), update(list('/all'), text('row', day)));
    assert.deepEqual([texts(session), session.faults], [['2', ''], []]);
    session.receive(write('/all', ['02/03/2026', 1772409600]));
    assert.deepEqual([texts(session), session.faults], [['', ''], Array(2).fill('warning EXPRESSION_ERROR')]);
  });

  test('a bound URL is held to the policy too', () => {
    const session = start(write('/url', 'javascript:1'), update({ id: 'root', component: 'Image', url: bind('/url') }));
    assert.deepEqual([session.show('root').props.url, session.faults], ['', ['error UNSAFE_URL']]);
  });
});

describe('v0.8', () => {
  const components = (...entries) => ({
    surfaceUpdate: { surfaceId: 's', components: entries.map(([id, component]) => ({ id, component })) },
  });
  const begin = { beginRendering: { surfaceId: 's', root: 'top' } };

  test('shows nothing before beginRendering, and seeds a path from the literal beside it', () => {
    const session = new Session().receive(components(['top', { Text: { text: { path: '/a', literalString: 'x' } } }]));
    assert.deepEqual(session.render(), [undefined]);
    assert.deepEqual([session.receive(begin).render()[0].props.text, session.data()], ['x', { a: 'x' }]);
  });

  test('repeats a template over a map, trying the item before the root', () => {
    const item = (key) => ({ key, valueMap: [{ key: 'name', valueString: key }] });
    const session = new Session().receive(
      components(
        ['top', { List: { children: { template: { componentId: 'row', dataBinding: '/items' } } } }],
        ['row', { Text: { text: { path: '/name' } } }],
      ),
      { dataModelUpdate: { surfaceId: 's', path: 'items', contents: [item('a'), item('b')] } },
      begin,
    );
    assert.deepEqual([session.show('top').children.map(({ props }) => props.text), session.faults], [['a', 'b'], []]);
  });

  test('takes no newer message', () => {
    const session = new Session().receive(begin, write('/a', 1));
    assert.deepEqual([session.faults, session.data()], [['error VERSION_MISMATCH'], {}]);
  });
});

describe('v1.0', () => {
  const { create, update, call } = speak('v1.0');
  const field = (more) => ({ id: 'root', component: 'CheckBox', label: '', value: true, ...more });
  const unexplained = update(field({ checks: [{ condition: call('required', { value: 1 }) }] }));

  test('is held to the draft at strict, until the surface shows a sign of the release candidate', () => {
    const faults = (validation, ...messages) => new Session({ validation }).receive(messages, unexplained).faults;
    assert.deepEqual(faults('strict', create()), ['error VALIDATION_FAILED']);
    assert.deepEqual(faults('standard', create()), []);
    assert.deepEqual(faults('strict', create({ metadata: {} })), []);
    for (const sign of [{ accessibility: { live: 'off' } }, { catalogId: 'basic' }, { value: { '@path': '/a' } }]) {
      assert.deepEqual(faults('strict', create(), update(field(sign))), []);
    }
  });

  test("is not told by the names in an action's context", () => {
    const action = { event: { name: 'go', context: { hidden: true, metadata: 'x', catalogId: 'y' } } };
    const session = new Session().receive(create({ surfaceProperties: {} }), update(button('root', action)));
    assert.deepEqual(Object.keys(session.press('root').outgoing[0].metadata), [
      'a2uiClientCapabilities',
      'a2uiRevision',
    ]);
  });
});

test('1.0 reads a bare path as data, and @@ as @', () => {
  const { create, update } = speak('1.0');
  const context = { a: { path: '/x' }, b: { '@@type': 'T' } };
  const session = new Session().receive(create(), update(button('root', { event: { name: 'go', context } })));
  assert.deepEqual(session.press('root').sent[0].action.context, { a: { path: '/x' }, b: { '@type': 'T' } });
});
