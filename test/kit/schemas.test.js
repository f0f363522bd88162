import assert from 'node:assert/strict';
import { test } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import fc from 'fast-check';
import { catalogToJson } from '../../dist/lib/src/index.js';
import { boxOf, common, load, show } from './harness.js';

const key = fc.constantFrom('a', 'b', 'c');
const scalar = fc.constantFrom(null, true, 0, 1, 2, 2.5, -3, '', 'x', 'xy', 'yyy', '😀', '2027-01-02', 'a@b.example');
const { value } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 2 }, scalar, fc.array(tie('value'), { maxLength: 3 }), fc.dictionary(key, tie('value'))),
}));

const { schema } = fc.letrec((tie) => {
  const inner = fc.oneof({ weight: 9, arbitrary: tie('schema') }, fc.boolean());
  const some = fc.array(tie('schema'), { minLength: 1, maxLength: 3 });
  const count = fc.nat(3);
  const type = fc.constantFrom('string', 'number', 'integer', 'boolean', 'null', 'array', 'object');
  const keys = fc.uniqueArray(key, { maxLength: 2 });
  const pick = (keywords) =>
    fc
      .subarray(Object.keys(keywords), { maxLength: 3 })
      .chain((names) => fc.record(Object.fromEntries(names.map((name) => [name, keywords[name]]))));
  const typed = (type, keywords) => pick(keywords).map((picked) => ({ type, ...picked }));
  const numbers = {
    minimum: count,
    maximum: count,
    exclusiveMinimum: count,
    exclusiveMaximum: count,
    multipleOf: fc.constantFrom(0.5, 2),
  };
  const strings = {
    minLength: count,
    maxLength: count,
    pattern: fc.constantFrom('^x', 'y$'),
    format: fc.constantFrom('date', 'email'),
  };
  const plain = {
    type: fc.oneof(type, fc.uniqueArray(type, { minLength: 1, maxLength: 3 })),
    enum: fc.uniqueArray(scalar, { minLength: 1 }),
    const: scalar,
  };
  const arrays = { items: inner, prefixItems: some, minItems: count, maxItems: count, uniqueItems: fc.boolean() };
  const objects = {
    properties: fc.dictionary(key, inner),
    patternProperties: fc.dictionary(fc.constant('^[ab]'), inner),
    additionalProperties: inner,
    required: keys,
    minProperties: count,
    propertyNames: fc.constant({ pattern: '[ab]' }),
    dependentRequired: fc.dictionary(key, keys),
    dependentSchemas: fc.dictionary(key, inner),
  };
  const logic = { allOf: some, anyOf: some, oneOf: some, not: inner, if: inner, then: inner, else: inner };
  return {
    schema: fc.oneof(
      { maxDepth: 2 },
      fc.oneof(pick(plain), typed('number', numbers), typed('string', strings), pick({ ...numbers, ...strings })),
      typed('array', arrays),
      fc.record({ contains: inner, maxContains: count }, { requiredKeys: ['contains'] }),
      typed('object', objects),
      pick({ ...objects, ...arrays }),
      pick({ ...logic, type }),
    ),
  };
});

// Long runs meet the one known difference: a property that only a condition declares is always held to its form.
test('a prop takes the literals that Ajv takes, and no others pass in silence', () => {
  const ajv = addFormats(new Ajv({ strict: false }));
  const verdicts = { true: 0, false: 0 };
  const agrees = (one, values) => {
    const isValid = ajv.compile(one);
    const { catalog, warnings } = boxOf({ p: { $ref: '#/$defs/p' } }, {}, { $defs: { p: one } });
    assert.deepEqual(warnings, []);
    for (const p of values) {
      const valid = isValid(p);
      verdicts[valid]++;
      for (const validation of ['strict', 'standard']) {
        const session = show(catalog, { p }, { validation });
        assert.equal(!session.faults.length, valid, `${JSON.stringify(p)}: ${session.diagnostics[0]?.message}`);
        if (valid)
          assert.deepEqual(JSON.stringify([session.show('root').props.p], sorted), JSON.stringify([p], sorted));
      }
    }
  };
  const sorted = (_, item) => (item?.constructor === Object ? Object.fromEntries(Object.entries(item).sort()) : item);
  const values = fc.array(value, { minLength: 8, maxLength: 8 }).map((all) => JSON.parse(JSON.stringify(all)));
  fc.assert(fc.property(schema, values, agrees), { seed: 1, numRuns: +(process.env.RUNS ?? 300) });
  assert.ok(Math.min(verdicts.true, verdicts.false) > 500);
});

test('a rule that is broken is named, and costs an optional prop or a whole component', () => {
  const code = { type: 'string', pattern: '^[A-Z]{3}$' };
  const { catalog } = boxOf({ code, note: { ...common('DynamicString'), maxLength: 3 } }, { required: ['code'] });
  const kept = show(catalog, { code: 'EUR', note: 'long' });
  assert.deepEqual(
    [kept.show('root').props, kept.faults],
    [{ code: 'EUR', note: undefined }, ['warning VALIDATION_FAILED']],
  );
  const [{ message, path }] = show(catalog, { code: 'euro' }).errors;
  assert.equal(message, 'Component "root": "code" must obey {"pattern":"^[A-Z]{3}$"}, but is "euro".');
  assert.equal(path, '/components/0/code');
});

test('a pattern cannot hang the page', () => {
  const { catalog } = boxOf({ p: { type: 'string', pattern: '^(a+)+$' } }, { required: ['p'] });
  assert.match(show(catalog, { p: `${'a'.repeat(5000)}!` }).errors[0].message, /must obey/);
});

test('rules across the props of a component hold, and props that only one option has are known', () => {
  const oneOf = [{ required: ['text'] }, { properties: { icon: { type: 'string' } }, required: ['icon'] }];
  const { catalog } = boxOf({ text: { type: 'string' } }, { oneOf });
  const errors = [{ text: 'a' }, { icon: 'b' }, {}, { text: 'a', icon: 'b' }].map(
    (props) => show(catalog, props).faults.length,
  );
  assert.deepEqual(errors, [0, 0, 1, 1]);
});

test('unevaluatedProperties sees through allOf', () => {
  const allOf = [{ properties: { a: {} } }, { properties: { b: {} } }];
  const { catalog } = boxOf({ p: { type: 'object', allOf, unevaluatedProperties: false } });
  assert.deepEqual(show(catalog, { p: { a: 1, b: 2 } }, { validation: 'strict' }).faults, []);
  const extra = show(catalog, { p: { a: 1, c: 3 } });
  assert.deepEqual([extra.show('root').props.p, extra.faults], [{ a: 1 }, ['warning VALIDATION_FAILED']]);
});

test('a schema may contain itself, and a deep value of a recursive union is judged at once', () => {
  const node = { $ref: '#/$defs/Node' };
  const option = (op) => ({
    type: 'object',
    properties: { of: node, op: { const: op }, label: common('DynamicString') },
  });
  const { catalog } = boxOf(
    { p: node },
    { required: ['p'] },
    { $defs: { Node: { anyOf: [option('a'), option('b')] } } },
  );
  const chain = (end) => Array.from({ length: 50 }).reduce((of) => ({ of, op: 'b' }), end);
  const session = show(
    catalog,
    { p: chain({ label: { path: '/x' } }) },
    { data: { x: 'bound' }, validation: 'strict' },
  );
  assert.match(JSON.stringify(session.show('root').props), /"label":"bound"/);
  assert.equal(show(catalog, { p: chain({ op: 'c' }) }).errors.length, 1);
  assert.deepEqual(load(catalogToJson(catalog)).warnings, []);
});

test('bound data is converted, keeps the keys of an open object, and finds its option of a union', () => {
  const row = { type: 'object', properties: { n: { type: 'number' } } };
  const { catalog } = boxOf({
    rows: { oneOf: [{ type: 'array', items: row }, common('DataBinding')] },
    size: { anyOf: [{ enum: ['small', 'large'] }, common('DynamicNumber')] },
    bad: { anyOf: [{ type: 'boolean' }, common('DynamicNumber')] },
  });
  const data = { rows: [{ n: '1', more: true }], size: 'Small' };
  const session = show(catalog, { rows: { path: '/rows' }, size: { path: '/size' }, bad: { path: '/rows' } }, { data });
  assert.deepEqual(session.show('root').props, { rows: [{ n: 1, more: true }], size: 'small', bad: undefined });
  assert.match(session.receive().diagnostics[0].message, /is not boolean \| number/);
});

test('a call in the place of a binding is refused only at strict', () => {
  const { catalog } = boxOf({ p: common('DataBinding') }, {}, { functions: { now: { returnType: 'string' } } });
  const faults = (validation) => show(catalog, { p: { call: 'now' } }, { validation }).faults.length;
  assert.deepEqual([faults('standard'), faults('strict')], [0, 1]);
});

test('URLs pass the policy, whether a format or a name tells of them, and whether literal or bound', () => {
  const uri = { type: 'string', format: 'uri' };
  const { catalog } = boxOf({
    home: uri,
    imageUrl: common('DynamicString'),
    pair: { type: 'array', prefixItems: [{ type: 'string' }, uri] },
    either: { oneOf: [uri, { type: 'object', properties: { src: { type: 'string' } } }, common('DataBinding')] },
  });
  const bad = 'javascript:alert(1)';
  for (const props of [
    { home: bad },
    { imageUrl: bad },
    { pair: ['a', bad] },
    { either: bad },
    { either: { src: bad } },
  ]) {
    assert.deepEqual(show(catalog, props).faults, ['error UNSAFE_URL']);
  }
  const bound = show(
    catalog,
    { imageUrl: { path: '/a' }, either: { path: '/b' } },
    { data: { a: bad, b: { src: bad } } },
  );
  assert.doesNotMatch(JSON.stringify(bound.show('root').props), /javascript/);
  const kinds = [];
  show(catalog, { home: '/a', imageUrl: '/b' }, { allowUrl: (url, kind) => kinds.push(kind) });
  assert.deepEqual(kinds, ['media', 'image']);
});

test('what is not enforced is reported with its place, and the rest of the schema holds', () => {
  const { catalog, warnings } = boxOf(
    {
      p: { type: 'string', maxLength: 2, format: 'ipv4', minLength: '1', pattern: '(a)\\1', maxLenght: 1 },
      q: { $ref: 'https://example.com/other.json#/$defs/Q' },
      r: { type: 'array', items: [{ type: 'string' }], unevaluatedItems: false },
    },
    { additionalProperties: true },
    { $defs: { theme: { properties: { primaryColor: {}, radius: {} } } } },
  );
  assert.deepEqual(
    warnings.map(({ path }) => path.replace('/components/Box', '').replace('/properties', '')),
    ['/p/format', '/p/minLength', '/p/pattern', '/p/maxLenght', '/q/$ref', '/r/items', '/r/unevaluatedItems', '', ''],
  );
  assert.match(warnings.at(-1).message, /radius/);
  assert.equal(show(catalog, { p: 'abc' }, { validation: 'strict' }).errors.length, 1);
});
