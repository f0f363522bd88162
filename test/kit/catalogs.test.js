import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import {
  basicCatalog,
  Catalog,
  catalogToJson,
  catalogToPrompt,
  systemPrompt,
  t,
  validate,
} from '../../dist/lib/src/index.js';
import { speak } from '../support/protocol/messages.js';
import { mutate } from '../support/protocol/mutate.js';
import { editions, examples, needsShared, oracle, readJson, shared } from '../support/protocol/official.js';
import { seeded } from '../support/protocol/random.js';
import { Session } from '../support/protocol/session.js';
import { boxOf, common, component, load, show } from './harness.js';

const fileOf = (version, name) =>
  version === 'v0.8'
    ? shared(
        'spec/v0_8/json',
        name === 'basic' ? 'standard_catalog_definition.json' : 'catalogs/minimal/minimal_catalog.json',
      )
    : join(editions[version].catalogs, name, 'catalog.json');

const OFFICIAL = [
  ...Object.keys(editions).map((version) => [version, 'basic']),
  ['v0.8', 'minimal'],
  ['v0.9.1', 'minimal'],
];

for (const [version, name] of OFFICIAL) {
  describe(`the official ${name} catalog of ${version}`, needsShared, () => {
    test('loads with no warning, and shows its examples as the built-in one does', () => {
      const { catalog, warnings } = load(readJson(fileOf(version, name)));
      assert.deepEqual(warnings, []);
      const all = examples(version, [name]);
      assert.ok(all.length > 4);
      for (const example of all) {
        const [ours, theirs] = [undefined, [catalog]].map((catalogs) => {
          const session = new Session({ catalogs }).receive(example.messages);
          const strict = validate(example.messages, { catalogs, validation: 'strict' });
          return [
            JSON.parse(JSON.stringify(session.render(), (_, value) => (value === '' ? undefined : value))),
            session.faults,
            strict.length,
          ];
        });
        assert.deepEqual(theirs, ours, example.name);
      }
    });

    if (version === 'v0.8' || name !== 'basic') return;
    test('refuses at strict each mutated component that the official schema refuses', () => {
      const catalogs = [load(readJson(fileOf(version, name))).catalog];
      const isValid = oracle(version, 'toRenderer');
      const { create, update } = speak(version);
      const seeds = examples(version, [name]).flatMap(({ messages }) =>
        messages.flatMap((message) => message.updateComponents?.components ?? []),
      );
      const varied = seeds.filter(({ component, text }) => component !== 'Text' || typeof text !== 'string');
      const random = seeded(2);
      let refused = 0;
      for (let i = 0; i < 1500; i++) {
        const message = update(mutate(random.pick(varied), random, random.pick(varied)));
        const [ours, theirs] = [undefined, catalogs].map(
          (catalogs) => new Session({ catalogs, validation: 'strict' }).receive(create(), message).errors[0],
        );
        if (theirs) refused++;
        // The built-in catalog has its own test against the schema, which lists where we refuse more.
        if (!ours !== !theirs) assert.equal(!theirs, isValid(message), `${JSON.stringify(message)} ${theirs?.message}`);
      }
      assert.ok(refused > 500 && refused < 1450);
    });
  });
}

test("the official testing catalogs declare the agent's functions", needsShared, () => {
  for (const [folder, ping] of [
    ['v1_0', 'pingAgent'],
    ['v1_0_draft', 'pingServer'],
  ]) {
    const { catalog, warnings } = load(readJson(shared('spec', folder, 'test/testing_catalog.json')));
    assert.deepEqual(
      [warnings, catalog.functions.get(ping).returns, catalog.functions.get(ping).run],
      [[], 'void', undefined],
    );
    assert.equal(catalog.functions.get('openUrl').requiresUserActivation, true);
  }
});

describe('our own JSON', () => {
  const own = basicCatalog.extend({
    id: 'own',
    components: [
      { name: 'Page', props: { child: t.child() }, allowedParents: ['Surface'], allowedChildren: ['Gallery'] },
      {
        name: 'Gallery',
        description: 'Pictures',
        checks: true,
        props: {
          cover: t.url('image').dynamic().describe('The first picture'),
          current: t.number().twoWay(),
          value: t.string().dynamic().optional(),
          columns: t.number({ integer: true, minimum: 1 }).default(3),
          kind: t.enum('grid', 'strip').dynamic().optional(),
          items: t
            .array(t.object({ url: t.url(), thumbs: t.array(t.url()), poster: t.url(), open: t.action().optional() }), {
              minItems: 1,
            })
            .dynamic(),
          footer: t.children().optional(),
          extra: t.any().optional(),
        },
      },
    ],
    functions: [{ name: 'width', args: { of: t.string() }, returns: 'number', run: () => 80 }],
  });
  const views = { width: { run: () => 80 } };

  for (const version of ['v0.9', 'v1.0', '1.0']) {
    test(`comes back the same in ${version}`, () => {
      const json = catalogToJson(own, version);
      const { catalog, warnings } = load(JSON.stringify(json), views);
      assert.deepEqual([catalogToJson(catalog, version), warnings], [json, []]);
      const line = (one) => catalogToPrompt(one, version).match(/^Gallery.*/m)[0];
      assert.equal(line(catalog), line(own));
      const { props } = catalog.components.get('Gallery');
      assert.deepEqual(
        Object.keys(props).filter((name) => props[name].traits.twoWay),
        ['current'],
      );
      for (const example of systemPrompt(catalog, { version }).match(/^<a2ui-json>$.*?^<\/a2ui-json>$/gms)) {
        assert.deepEqual(validate(example, { catalogs: [catalog], validation: 'strict' }), []);
      }
    });
  }
});

describe('a v0.8 catalog', () => {
  const wrapper = (literals) => ({ type: 'object', properties: { ...literals, path: { type: 'string' } } });
  const words = wrapper({ literalString: { type: 'string', maxLength: 5 } });
  const point = { type: 'object', properties: { lat: { type: 'number' } }, required: ['lat'] };
  const components = {
    Text: { properties: { text: words, tone: { enum: ['warm'] } } },
    Map: {
      properties: {
        center: wrapper({ literalObject: point }),
        title: words,
        child: { type: 'string' },
        pins: { type: 'object', properties: { explicitList: { type: 'array' } } },
        pick: { type: 'object', properties: { name: { type: 'string' }, context: { type: 'array' } } },
      },
    },
  };
  const { catalog } = load({ catalogId: 'c', components });
  const start = (map, text, validation = 'strict') =>
    new Session({ catalogs: [catalog], validation }).receive(
      {
        surfaceUpdate: {
          surfaceId: 's',
          components: [
            { id: 'root', component: { Map: map } },
            { id: 'a', component: { Text: text } },
          ],
        },
      },
      { beginRendering: { surfaceId: 's', root: 'root', catalogId: 'c' } },
    );
  const hello = { text: { literalString: 'Hi' }, tone: 'warm' };

  test('gives plain values, children and actions', () => {
    const map = {
      center: { literalObject: { lat: 1 } },
      title: { path: '/t', literalString: 'Oslo' },
      child: 'a',
      pins: { explicitList: ['a'] },
      pick: { name: 'go' },
    };
    const session = start(map, hello);
    const { props, children } = session.show('root');
    assert.deepEqual([props.center, props.title, props.pick, session.faults], [{ lat: 1 }, 'Oslo', 'pick', []]);
    assert.deepEqual(
      children.map((child) => child.props.tone),
      ['warm', 'warm'],
    );
  });

  test('holds custom and basic components to its rules', () => {
    assert.match(start({ center: { literalObject: {} } }, hello).errors[0].message, /center\/lat" is missing/);
    assert.match(start({}, { text: { literalString: 'Too long' } }).errors[0].message, /text" must obey/);
    assert.deepEqual(start({}, { text: { literalString: 'Too long' } }, 'standard').faults, [
      'warning VALIDATION_FAILED',
    ]);
  });
});

test('a basic name follows the schema, and says when its built-in view cannot', () => {
  const Button = component('Button', { label: common('DynamicString'), variant: { enum: ['danger'] } });
  const json = { catalogId: 'c', components: { Button } };
  const { catalog, warnings } = load(json);
  assert.deepEqual(
    show(catalog, { component: 'Button', label: 'Go', variant: 'danger' }, { validation: 'strict' }).faults,
    [],
  );
  assert.deepEqual(
    warnings.map(({ message }) => /"child"|"action"|label/.exec(message)[0]),
    ['"child"', '"action"', 'label'],
  );
  assert.deepEqual(load(json, { Button: { element: 'my-button' } }).warnings, []);
});

test('a basic component keeps the URL policy when the schema takes any value', () => {
  const { catalog } = load({
    catalogId: 'c',
    components: { Image: component('Image', { url: common('DynamicValue') }, { required: ['url'] }) },
  });
  const options = { data: { url: 'https://example.com/a.png' }, allowUrl: () => false };
  assert.deepEqual(show(catalog, { component: 'Image', url: options.data.url }, options).faults, ['error UNSAFE_URL']);
  assert.equal(show(catalog, { component: 'Image', url: { path: '/url' } }, options).show('root').props.url, '');
});

test('components of the basic catalog are taken in by reference, and bundled common types are known', () => {
  const Box = component('Box', { body: { $ref: '#/$defs/common_types_ComponentId' }, kid: { $ref: '#/$defs/Child' } });
  const $defs = { common_types_ComponentId: { type: 'string' }, Child: { type: 'object' } };
  const allOf = [{ $ref: 'catalogs/basic/catalog.json#/components/Text' }, { Box }];
  const { catalog, warnings } = load({ $id: 'c', components: { allOf }, $defs });
  const others = [{ id: 'a', component: 'Text', text: 'A' }];
  const { props, children } = show(catalog, { body: 'a', kid: { age: 3 } }, { others }).show('root');
  assert.deepEqual([warnings, props.kid, children.length], [[], { age: 3 }, 1]);
  assert.equal(
    load({ $id: 'c', components: { $ref: 'standard_catalog_definition.json#/components' } }).catalog.components.size,
    18,
  );
});

test('functions check their arguments, and run what the caller gives', () => {
  const args = {
    properties: { a: { type: 'integer' }, b: { type: 'integer' } },
    anyOf: [{ required: ['a'] }, { required: ['b'] }],
  };
  const functions = { not: { returnType: 'number', properties: { args } } };
  const json = { catalogId: 'c', components: { Box: component('Box', { p: common('DynamicNumber') }) }, functions };
  assert.equal(
    load(json).catalog.functions.get('not').inline ?? load(json).catalog.functions.get('not').run,
    undefined,
  );
  const { catalog } = load(json, { not: { run: ({ a }) => -a } });
  const calling = (args) => show(catalog, { p: { call: 'not', args } });
  assert.equal(calling({ a: 2 }).show('root').props.p, -2);
  assert.deepEqual([calling({}).errors.length, calling({ a: 0.5 }).errors.length], [1, 1]);
  functions.not.properties.args.minProperties = 1;
  assert.match(load(json).warnings[0].message, /not enforced/);
});

test("a view's props replace only those that it names", () => {
  const json = {
    catalogId: 'c',
    components: { Box: component('Box', { app: { type: 'string', format: 'uri' }, n: { type: 'number' } }) },
  };
  const { catalog } = load(json, { Box: { props: { app: t.string() } } });
  assert.deepEqual(show(catalog, { app: 'ui://app', n: 1 }, { validation: 'strict' }).show('root').props, {
    app: 'ui://app',
    n: 1,
  });
});

test('instructions reach the prompt and the JSON of 1.0', () => {
  const catalog = boxOf({}, {}, { instructions: 'Use one Box.' }).catalog.extend({ inline: true }).only('Box');
  assert.match(systemPrompt(catalog), /^Use one Box\.$/m);
  assert.equal(catalogToJson(catalog, '1.0').instructions, 'Use one Box.');
});

test('warnings go to the console unless they are asked for, and the JSON is left as it was', (context) => {
  const { mock } = context.mock.method(console, 'warn', () => {});
  const json = { catalogId: 'c', components: { Box: component('Box', { p: { odd: 1 } }) } };
  assert.ok(Catalog.fromJson(json) instanceof Catalog && basicCatalog instanceof Catalog);
  assert.match(mock.calls[0].arguments[0], /\/components\/Box\/properties\/p\/odd/);
  assert.deepEqual(json.components.Box.properties.p, { odd: 1 });
});

test('what is no catalog, and a view for nothing, are refused', () => {
  for (const json of [undefined, [], {}, { components: 3 }, { components: { Box: 'box' } }]) {
    assert.throws(() => Catalog.fromJson(json), { name: 'TypeError', message: /catalog has|must be/ });
  }
  assert.throws(() => load({ catalogId: 'c', components: { Box: {} } }, { Bx: {} }), /no entry "Bx"\. It has: Box/);
});
