import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { getEncoding } from 'js-tiktoken';
import { basicCatalog, Catalog, catalogToPrompt, systemPrompt, t, validate } from '../../dist/lib/src/index.js';
import { needsShared, oracle } from '../support/protocol/official.js';
import { Session } from '../support/protocol/session.js';

const VERSIONS = ['v0.9', 'v0.9.1', 'v1.0', '1.0'];

const examplesIn = (prompt) => prompt.match(/^<a2ui-json>$.*?^<\/a2ui-json>$/gms) ?? [];
const messagesOf = (example) => JSON.parse(example.replace(/<\/?a2ui-json>/g, ''));

/** Asserts that the prompt's examples pass `strict`, and returns the component types that they use. */
function typesShown(catalogs, version) {
  const examples = examplesIn(systemPrompt(catalogs, { version }));
  for (const example of examples) assert.deepEqual(validate(example, { catalogs, validation: 'strict' }), [], example);
  const components = examples.flatMap(messagesOf).flatMap((message) => message.updateComponents?.components ?? []);
  return components.map(({ component }) => component);
}

const charts = new Catalog({
  id: 'charts',
  components: [
    { name: 'Legend', props: { text: t.string() }, allowedParents: ['Chart'] },
    {
      name: 'Chart',
      props: {
        kind: t.enum('bar', 'line'),
        height: t.number({ minimum: 100 }),
        points: t.array(t.object({ x: t.string(), y: t.number() })).dynamic(),
        pick: t.action(),
      },
    },
    { name: 'Page', props: { children: t.children() }, allowedParents: ['Surface'] },
  ],
});

for (const version of VERSIONS) {
  describe(`the system prompt for ${version}`, () => {
    const prompt = systemPrompt(basicCatalog, { version });

    test('takes at most 2,500 tokens', (context) => {
      for (const encoding of ['o200k_base', 'cl100k_base']) {
        const { length } = getEncoding(encoding).encode(prompt);
        context.diagnostic(`${length} tokens in ${encoding}`);
        assert.ok(length <= 2500);
      }
    });

    test('has examples that pass strict, and show what they mean to', () => {
      assert.deepEqual(typesShown([basicCatalog], version), ['Column', 'TextField', 'Button', 'Text', 'List', 'Text']);
      const session = new Session({ validation: 'strict' }).receive(...examplesIn(prompt));
      const [form, list] = session.render();
      assert.equal(form.children[0].failures[0].message, 'Enter your name');
      assert.equal(list.children[0].props.text, 'Tea: €3.00');
      assert.deepEqual(session.diagnostics, []);
    });

    test('has examples that pass the official schema', needsShared, () => {
      const accepts = oracle(version === 'v0.9' ? 'v0.9.1' : version, 'toRenderer');
      for (const message of examplesIn(prompt).flatMap(messagesOf)) assert.ok(accepts(message), message);
    });

    test('has a line for each component and function', () => {
      for (const name of [...basicCatalog.components.keys(), ...basicCatalog.functions.keys()]) {
        assert.match(prompt, new RegExp(`^${name}\\(`, 'm'));
      }
    });

    test("makes an example of a custom catalog's own components, where they are allowed", () => {
      assert.deepEqual(typesShown([charts], version), ['Page', 'Chart']);
      assert.deepEqual(typesShown([charts.only('Chart')], version), ['Chart']);
    });

    test('names nothing that a restricted catalog lacks', () => {
      const names = [...basicCatalog.components.keys(), ...basicCatalog.functions.keys()];
      const removals = fc.subarray(names.filter((name) => name !== 'Divider'));
      const holds = (removed) => {
        const catalog = basicCatalog.without(...removed);
        assert.ok(typesShown([catalog], version).length);
        const text = systemPrompt(catalog, { version });
        // Functions such as `and` are also plain words.
        for (const name of removed.filter((name) => /[A-Z]/.test(name))) {
          assert.doesNotMatch(text, new RegExp(`\\b${name}\\b`));
        }
      };
      fc.assert(fc.property(removals, holds), { seed: 1, numRuns: 60 });
    });
  });
}

test('a prompt offers only the props and values of its version', () => {
  for (const describe of [catalogToPrompt, (catalog, version) => systemPrompt(catalog, { version })]) {
    assert.match(describe(basicCatalog, 'v0.9'), /"h1"/);
    assert.doesNotMatch(describe(basicCatalog, 'v0.9.1'), /placeholder|@path/);
    assert.doesNotMatch(describe(basicCatalog, '1.0'), /"h1"|validationRegexp|\{"path"/);
    assert.match(describe(basicCatalog, '1.0'), /^TextField\(label: ~string, value: /m);
  }
});

test('a list of catalogs describes each entry once, and its examples use the largest', () => {
  const shop = basicCatalog.extend({ id: 'shop', components: [...charts.components.values()] });
  const prompt = systemPrompt([basicCatalog, shop]);
  assert.equal(prompt.match(/^Slider\(/gm).length, 1);
  assert.match(prompt, /# Catalog "shop"\nComponents:\nAs above: Text, Image, .*\nLegend\(/);
  assert.equal(messagesOf(examplesIn(prompt)[0])[0].createSurface.catalogId, 'shop');
  assert.ok(typesShown([basicCatalog, shop], 'v0.9').length);
  assert.equal(systemPrompt([basicCatalog, basicCatalog.only('Text')]), systemPrompt(basicCatalog.only('Text')));
});

test('calls to and from the agent are taught only where they can be made', () => {
  const functions = [
    { name: 'locate', args: {}, returns: 'string', allowedCallers: 'agentOnly', run: () => 'here' },
    { name: 'lookUp', args: {}, returns: 'string' },
  ];
  const prompt = (version) => systemPrompt(basicCatalog.extend({ functions }), { version });
  assert.doesNotMatch(prompt('v0.9') + systemPrompt(basicCatalog, { version: '1.0' }), /locate|lookUp|functionCallId/);
  assert.match(prompt('v1.0'), /wantResponse.*^locate\(/ms);
  assert.match(prompt('1.0'), /callRendererFunction.*You run lookUp/s);
});

test('an unknown version and an empty catalog are refused', () => {
  assert.throws(() => systemPrompt(basicCatalog, { version: 'v0.8' }), /must be one of v0\.9, v0\.9\.1, v1\.0, 1\.0/);
  assert.throws(() => systemPrompt([]), /at least one component/);
});
