import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { basicCatalog, t, validate } from '../../dist/lib/src/index.js';
import { speak, text } from '../support/protocol/messages.js';
import { examples, needsShared } from '../support/protocol/official.js';
import { Session } from '../support/protocol/session.js';

describe('v0.8 as models write it', () => {
  const on = (key, payload) => ({ [key]: { surfaceId: 's', ...payload } });
  const literal = (literalString) => ({ literalString });
  const nested = (type, props, id = 'root') => ({ id, component: { [type]: props } });
  const data = on('dataModelUpdate', {
    contents: [
      { key: 'name', valueString: 'Sam' },
      { key: 'rows', valueString: '[1, 2]' },
    ],
  });
  const stream = (root) => [
    on('surfaceUpdate', { components: [root, nested('Text', { text: literal('A') }, 'a')] }),
    data,
    on('beginRendering', { root: 'root' }),
  ];

  /** Asserts that `standard` reads the messages with warnings only, that `strict` refuses them, and that they last. */
  function repaired(messages) {
    const session = new Session().receive(...messages);
    assert.deepEqual([...new Set(session.faults)], ['warning VALIDATION_FAILED']);
    assert.ok(session.diagnostics.every(({ message }) => !message.endsWith('It is ignored.')));
    assert.ok(new Session({ validation: 'strict' }).receive(...messages).errors.length);
    assert.deepEqual(new Session().receive(session.store.snapshot()).render(), session.render());
    return session;
  }

  const label = literal('L');
  const name = { path: '/name' };
  const options = [{ label, value: literal('x') }];
  const PROPS = [
    ['Slider', { value: { literalNumber: 2 }, min: 1, max: 5 }, { min: 1, max: 5 }],
    ['Slider', { value: { literalNumber: 2 }, maxValue: { literalNumber: 5 } }, { max: 5 }],
    ['Slider', { value: { valueNumber: 2 }, max: { literalNumber: 5 }, steps: 5 }, { value: 2, max: 5, steps: 5 }],
    ['TextField', { label, value: name, variant: 'obscured' }, { value: 'Sam', variant: 'obscured' }],
    ['TextField', { label, text: name, placeholder: literal('Name') }, { placeholder: 'Name' }],
    ['Text', { text: { call: 'formatString', args: { value: 'Hi ${/name}' } } }, { text: 'Hi Sam' }],
    ['Text', { text: label, variant: 'h2' }, { variant: 'h2' }],
    ['Image', { url: literal('/a.png'), description: name }, { description: 'Sam' }],
    ['Row', { children: ['a'], justify: 'end', align: 'center' }, { justify: 'end', align: 'center' }],
    ['DateTimeInput', { value: literal(''), label }, { label: 'L' }],
    ['Button', { child: 'a', action: { name: 'go' }, variant: 'primary' }, { variant: 'primary' }],
    [
      'MultipleChoice',
      { value: { literalArray: ['x'] }, options, label, variant: 'mutuallyExclusive' },
      { value: ['x'], options: [{ label: 'L', value: 'x' }], label: 'L', variant: 'mutuallyExclusive' },
    ],
  ];
  for (const [type, props, expected] of PROPS) {
    test(`${type} with ${Object.keys(props).join(', ')}`, () => {
      const shown = repaired(stream(nested(type, props))).show('root').props;
      assert.deepEqual({ ...shown, ...expected }, shown);
    });
  }

  const CHILDREN = [
    [nested('List', { children: { componentId: 'a', path: '/rows' } }), 2],
    [nested('List', { children: { template: { componentId: 'a', path: '/rows' } } }), 2],
    [nested('Tabs', { tabs: [{ title: label, child: 'a' }] }), 1],
    [nested('Modal', { trigger: 'a', content: 'a' }), 2],
    [nested('Card', { children: { explicitList: ['a'] } }), 1],
    [{ id: 'root', component: 'Column', children: ['a'] }, 1],
  ];
  for (const [root, count] of CHILDREN) {
    test(`the children of ${JSON.stringify(root.component)}`, () => {
      assert.equal(repaired(stream(root)).show('root').children.length, count);
    });
  }

  test('actions send their context in any spelling', () => {
    const context = { who: name, path: 'home' };
    const pairs = Object.entries(context).map(([key, value]) => ({ key, value }));
    for (const action of [
      { event: { name: 'go', context } },
      { name: 'go', context },
      { name: 'go', context: pairs },
    ]) {
      const { sent } = repaired(stream(nested('Button', { child: 'a', action }))).press('root');
      assert.deepEqual(sent[0].userAction.context, { who: 'Sam', path: 'home' });
    }
  });

  test('checks and accessibility apply', () => {
    const checks = [{ condition: { call: 'email', args: { value: name } }, message: 'No email' }];
    const root = nested('TextField', { label, checks, accessibility: { label: literal('Email') } });
    const { failures, accessibility } = repaired(stream(root)).show('root');
    assert.deepEqual([failures[0].message, accessibility.label], ['No email', 'Email']);
  });

  test("of two names for one prop, v0.8's own counts", () => {
    const session = new Session().receive(...stream(nested('Slider', { value: {}, maxValue: 7, max: 9 })));
    assert.equal(session.show('root').props.max, 7);
    assert.match(session.diagnostics[0].message, /max" is unknown.*It is ignored/);
  });

  test('a lone entry whose key names nothing is the value at the path', () => {
    for (const key of ['', '.', '/']) {
      const update = on('dataModelUpdate', { path: '/name', contents: [{ key, valueString: 'Sam' }] });
      const session = new Session({ validation: 'strict' }).receive(update);
      assert.deepEqual([session.data(), session.faults], [{ name: 'Sam' }, []]);
    }
  });

  test('data is read from where later versions put it', () => {
    const rows = [{ valueMap: [{ key: 'n', valueNumber: 1 }] }, { n: 2 }];
    for (const payload of [
      { value: { rows: [{ n: 1 }, { n: 2 }] } },
      { contents: { rows: [{ n: 1 }, { n: 2 }] } },
      { contents: [{ key: 'rows', value: [{ n: 1 }, { n: 2 }] }] },
      { contents: [{ key: 'rows', valueArray: rows }] },
    ]) {
      assert.deepEqual(repaired([on('dataModelUpdate', payload)]).data(), { rows: [{ n: 1 }, { n: 2 }] });
    }
  });

  test('beginRendering with a theme', () => {
    const [components] = stream(nested('Divider', {}));
    const session = repaired([components, on('beginRendering', { root: 'root', theme: { primaryColor: '#112233' } })]);
    assert.deepEqual([session.render()[0].type, session.surface().settings.theme.primaryColor], ['Divider', '#112233']);
  });
});

for (const version of ['v1.0', '1.0']) {
  describe(`@child, @action and @functionCall in ${version}`, () => {
    const { create, update, write } = speak(version);
    const child = (id) => ({ '@child': id });
    const catalogs = [basicCatalog.extend({ components: [{ name: 'Raw', props: { data: t.any() } }] })];
    const start = (components, validation = 'strict') =>
      new Session({ validation, catalogs }).receive(create(), write('/rows', [1, 2]), update(...components, text('a')));

    test('name one child, a list and a template, at any depth', () => {
      const session = start([
        { id: 'root', component: 'Column', children: child(['card', 'list', 'tabs']) },
        { id: 'card', component: 'Card', child: child('a') },
        { id: 'list', component: 'List', children: { '@child': 'a', '@path': '/rows' } },
        { id: 'tabs', component: 'Tabs', tabs: [{ title: 'One', child: child('a') }] },
      ]);
      assert.deepEqual(
        [session.show('root').children.map(({ children }) => children.length), session.faults],
        [[1, 2, 1], []],
      );
      assert.deepEqual(new Session().receive(session.store.snapshot()).render(), session.render());
    });

    test('send an event and run a function', () => {
      const button = (id, action) => ({ id, component: 'Button', child: child('a'), action });
      const session = start([
        button('send', { '@action': { name: 'go', context: { rows: { '@path': '/rows' } } } }),
        button('open', { '@functionCall': { '@call': 'openUrl', args: { url: 'https://example.com/' } } }),
      ]);
      session.press('send').press('open');
      assert.deepEqual([session.sent[0].action.context, session.opened], [{ rows: [1, 2] }, ['https://example.com/']]);
    });

    test('are refused where they are wrong, and are data inside data', () => {
      for (const wrong of [
        text('root', child('a')),
        { id: 'root', component: 'Card', child: child(['a']) },
        { id: 'root', component: 'Row', children: child('a') },
        { id: 'root', component: 'Row', children: { '@child': ['a'], '@path': '/rows' } },
        { id: 'root', component: 'Button', child: 'a', action: { '@action': { name: 'a' }, event: { name: 'b' } } },
      ]) {
        assert.deepEqual(start([wrong], 'standard').ids(), ['a'], JSON.stringify(wrong));
      }
      const data = [child('a')];
      assert.deepEqual(start([{ id: 'root', component: 'Raw', data }], 'standard').show('root').props, { data });
    });
  });
}

test('the official examples of 1.0 show the same when respelt with @child and @action', needsShared, () => {
  const respell = (key, value) => {
    if (['child', 'trigger', 'content'].includes(key) && typeof value === 'string') return { '@child': value };
    if (key === 'children') return { '@child': value.componentId ?? value, '@path': value.path };
    return key === 'action' ? { '@action': value.event, '@functionCall': value.functionCall } : value;
  };
  const all = examples('1.0');
  assert.ok(all.length > 40);
  for (const { name, messages } of all) {
    const respelt = messages.map((message) =>
      message.updateDataModel ? message : JSON.parse(JSON.stringify(message, respell)),
    );
    assert.deepEqual(validate(respelt, { validation: 'strict' }), validate(messages, { validation: 'strict' }), name);
    assert.deepEqual(new Session().receive(respelt).render(), new Session().receive(messages).render(), name);
  }
});
