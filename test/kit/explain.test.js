import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { basicCatalog, t, validate } from '../../dist/lib/src/index.js';
import { exampleSets } from '../support/examples.js';
import { placeIn, placesOf } from '../support/places.js';
import { button, column, speak, text } from '../support/protocol/messages.js';

const { create, update, write, bind, call } = speak('v0.9');
const list = (id, path, componentId = 'row') => ({ id, component: 'List', children: { componentId, path } });
const field = (id, path) => ({ id, component: 'TextField', label: id, value: bind(path) });
const format = (value) => call('formatString', { value });
const data = { user: { name: 'Ada', email: 'a@b.c' }, items: [{ title: 'Tea' }, { title: 'Jam', note: 'New' }] };

const surface = (...components) => [create(), write('/', data), update(...components)];
const explain = (input, options) => validate(input, { ...options, explain: true });

describe('a mistake is explained at its place, with the nearest match', () => {
  const rows = text('row', bind('title'));
  const cases = [
    ['MISSING_ROOT', '"main"', /"main" looks like its root/, text('a'), column('main', 'a')],
    ['MISSING_CHILDREN', '"titel"', /"titel".*mean "title"/, column('root', 'titel'), text('title', 'Hi')],
    ['MISSING_CHILDREN', '"send_btn"', /mean "sendBtn"/, column('root', 'send_btn'), text('sendBtn', 'Hi')],
    ['MISSING_CHILDREN', '"row2"', /no component has that id\.$/, column('root', 'row1', 'row2'), text('row1', 'Hi')],
    ['UNUSED_COMPONENT', '{"id":"aside"', /"aside"/, text('root'), column('aside', 'inner'), text('inner')],
    ['NO_DATA', '"/item"', /list "\/item".*mean "\/items"/, list('root', '/item'), rows],
    ['NO_DATA', '"/products"', /mean "\/items"/, list('root', '/products'), rows],
    ['NO_DATA', '"/shop/items"', /mean "\/items"/, list('root', '/shop/items'), rows],
    ['NOT_A_LIST', '"/user"', /holds an object/, list('root', '/user'), rows],
    ['NO_DATA', '"/user/nmae"', /mean "\/user\/name"/, text('root', bind('/user/nmae'))],
    ['NO_DATA', '"user.name"', /mean "\/user\/name"/, text('root', bind('user.name'))],
    ['NO_DATA', '"/user/age"', /"\/user" has "name", "email"\.$/, text('root', bind('/user/age'))],
    ['NO_DATA', '"Hi ${', /"\/name".*mean "\/user\/name"/, text('root', format('Hi ${/name}'))],
    ['NO_DATA', '"/title"', /mean "title"/, list('root', '/items'), text('row', bind('/title'))],
    ['NO_DATA', '"price"', /in any item\. An item has "title"/, list('root', '/items'), text('row', bind('price'))],
    ['NO_DATA', '"user/name"', /mean "\/user\/name"/, list('root', '/items'), text('row', bind('user/name'))],
    ['NO_DATA', '"/user/emial"', /mean "\/user\/email"/, field('root', '/user/emial')],
    [
      'NO_DATA',
      '"/cty"',
      /mean "\/city"/,
      column('root', 'f', 'go'),
      field('f', '/city'),
      text('label'),
      button('go', { event: { name: 'go', context: { city: bind('/cty') } } }),
    ],
    ['UNSAFE_URL', '"/user/name"', /does not allow/, { id: 'root', component: 'Image', url: bind('/user/name') }],
  ];
  for (const [code, culprit, words, ...components] of cases) {
    test(`${code} at ${culprit}`, () => {
      const input = surface(...components)
        .map((message) => JSON.stringify(message))
        .join('\n');
      const found = explain(input, { allowUrl: () => false });
      assert.deepEqual([found.map((one) => one.code), placesOf(found)], [[code], [placeIn(input, culprit)]]);
      assert.match(found[0].message, words);
    });
  }
});

describe('there is no false alarm for', () => {
  const send = button('go', { event: { name: 'go', context: { all: bind('/form'), one: bind('/form/city') } } });
  const cases = {
    'a form without data, and what reads it': surface(
      column('root', 'f', 'echo', 'go'),
      field('f', '/form/city'),
      text('echo', bind('/form/city')),
      send,
      text('label'),
    ),
    'an empty field beside one that is filled': surface(
      column('root', 'a', 'b'),
      field('a', '/user/name'),
      field('b', '/user/names'),
    ),
    'a key that only some items have': surface(list('root', '/items'), text('row', bind('note'))),
    'the rows of an empty list': [...surface(list('root', '/items'), text('row', bind('price'))), write('/items', [])],
    'a value of null': [...surface(text('root', bind('/none'))), write('/none', null)],
    'what a new layout has left behind': [
      ...surface(column('root', 'card'), column('card', 'a'), text('a')),
      update(text('root')),
    ],
    'a tree that repeats itself over its data': [
      create(),
      write('/kids', [{ kids: [{ kids: [] }] }]),
      update(list('root', 'kids', 'root')),
    ],
  };
  for (const [name, messages] of Object.entries(cases)) test(name, () => assert.deepEqual(explain(messages), []));

  for (const { version, examples, skip } of exampleSets) {
    test(`the official examples of ${version}`, { skip }, () => {
      // Some name icons that the catalog lacks.
      const found = examples.flatMap(({ messages }) => explain(messages)).filter(({ code }) => code !== 'UNKNOWN_ICON');
      assert.deepEqual(found, []);
    });
  }
});

test('a child that was forgotten is found, even though its parent has changed since', () => {
  const found = explain([...surface(column('root'), text('a'), text('b')), update(column('root', 'a'))]);
  assert.deepEqual(
    found.map(({ code, componentId }) => [code, componentId]),
    [['UNUSED_COMPONENT', 'b']],
  );
});

test('a refused component is not also missing, and its children are not unused', () => {
  const found = explain(surface(column('root', 'card'), { id: 'card', component: 'Crad', child: 'a' }, text('a')));
  assert.deepEqual(
    found.map(({ code }) => code),
    ['VALIDATION_FAILED'],
  );
});

test('v0.8 is told of the message that names its root', () => {
  const components = [{ id: 'top', component: { Text: { text: { literalString: 'Hi' } } } }];
  assert.match(explain({ surfaceUpdate: { surfaceId: 's', components } })[0].message, /beginRendering.*"top"/);
});

test("explaining runs none of a catalog's own functions, and still sees their arguments", () => {
  const run = () => assert.fail('It was run.');
  const catalogs = [
    basicCatalog.extend({ functions: [{ name: 'ask', args: { q: t.string().dynamic() }, returns: 'string', run }] }),
  ];
  const found = explain(surface(text('root', call('ask', { q: bind('/query') }))), { catalogs });
  assert.deepEqual(
    found.map(({ code }) => code),
    ['NO_DATA'],
  );
});
