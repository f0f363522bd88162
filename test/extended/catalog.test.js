import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { getEncoding } from 'js-tiktoken';
import {
  basicCatalog,
  Catalog,
  catalogToJson,
  extendedCatalog,
  Store,
  systemPrompt,
  validate,
} from '../../dist/lib/src/index.js';
import { examples } from '../../demo/playground/examples/index.js';
import { create, define, dialects } from '../support/promises/messages.js';
import { Session } from '../support/protocol/session.js';
import { at, event, page, part } from './parts.js';

const catalogs = [extendedCatalog];
const UPLOAD_ID = 'https://a2ui.org/specification/v1_0/catalogs/file_upload/catalog.json';

const problems = (components, options) =>
  validate([create(), define(components)], { catalogs, validation: 'strict', ...options }).map(
    ({ message }) => message,
  );

const word = part('word', 'Text', { text: 'Word' });

/** One of each, with the props that it needs. */
const ALL = page(
  [part('table', 'Table', { columns: [{ key: 'a', child: 'word' }], rows: at('/rows'), selection: at('/ids') }), word],
  part('chart', 'Chart', { type: 'bar', data: at('/rows'), x: 'a', series: [{ key: 'b', label: 'B' }] }),
  part('select', 'Select', { options: ['a', { label: 'B', value: 'b' }], value: at('/choice') }),
  part('upload', 'FileUpload', { value: at('/files'), action: event('changed') }),
  part('metric', 'Metric', { label: 'Sales', value: 5, trend: 'up' }),
  part('badge', 'Badge', { text: 'New', tone: at('/tone') }),
  part('alert', 'Alert', { text: 'Careful', tone: 'warning' }),
  part('progress', 'Progress', {}),
  part('link', 'Link', { text: 'Write', url: 'mailto:ann@example.com' }),
  part('if', 'If', { condition: at('/on'), child: 'word', otherwise: 'word' }),
  part('disclosure', 'Disclosure', { title: 'More', child: 'word', open: at('/open') }),
  part('grid', 'Grid', { children: ['word'], columns: 2 }),
  part('modal', 'Modal', { content: 'word', open: at('/open') }),
);

for (const [version, { create, define }] of Object.entries(dialects).slice(1)) {
  test(`every component passes strict in ${version}`, () => {
    const messages = [create('s', { catalogId: extendedCatalog.id }), define(ALL)];
    assert.deepEqual(validate(messages, { catalogs, validation: 'strict' }), []);
  });
}

test('v0.8 wraps the values, and has its rows in a map', () => {
  const row = (key, a) => ({ key, valueMap: [{ key: 'a', valueString: a }] });
  const table = {
    columns: [{ key: 'a', label: { literalString: 'A' } }],
    rows: { path: '/rows' },
    action: { name: 'open' },
  };
  const components = [
    { id: 'root', component: { Modal: { entryPointChild: 'badge', contentChild: 'table', open: { path: '/open' } } } },
    { id: 'badge', component: { Badge: { text: { literalString: 'New' } } } },
    { id: 'table', component: { Table: table } },
  ];
  const session = new Session({ catalogs, validation: 'strict' }).receive(
    { surfaceUpdate: { surfaceId: 's', components } },
    { dataModelUpdate: { surfaceId: 's', path: '/rows', contents: [row('first', 'x'), row('second', 'y')] } },
    { beginRendering: { surfaceId: 's', root: 'root', catalogId: extendedCatalog.id } },
  );
  assert.deepEqual(session.diagnostics, []);
  assert.deepEqual(session.show('table').props.rows.values, [{ a: 'x' }, { a: 'y' }]);
  assert.equal(session.show('badge').props.text, 'New');
});

test('other producers’ tables pass strict', () => {
  const rows = [['Tea', 3]];
  assert.deepEqual(
    problems([part('root', 'Table', { columns: ['Name', { header: 'Price', field: 'price' }], rows })]),
    [],
  );
  assert.deepEqual(
    problems([part('root', 'Table', { columns: ['path'], rows: [{ path: '/checkout', hits: 5 }] })]),
    [],
  );
});

for (const [component, props, message] of [
  ['Table', { rows: [] }, /"columns" is missing/],
  ['Table', { columns: [5], rows: [] }, /"columns\/0" must be \{key\?/],
  ['Table', { columns: ['a'], rows: 'none' }, /"rows" must be \[any, …\], a binding/],
  ['Chart', { type: 'radar', data: [], x: 'a', series: ['b'] }, /"type" must be "bar"/],
  ['Select', { options: [{ label: 'A' }], value: '' }, /"options\/0\/value" is missing/],
  ['Link', { text: 'Run', url: 'javascript:alert(1)' }, /is refused/],
  ['If', { condition: true, child: 'root' }, /contains itself/],
]) {
  test(`${component} refuses ${JSON.stringify(props)}`, () =>
    assert.match(problems([part('root', component, props)])[0], message));
}

describe('its ids', () => {
  const badge = define(part('root', 'Badge', { text: 'New' }));

  for (const catalogId of ['urn:a2ui-host:extended:1', 'extended', 'basic', basicCatalog.id, UPLOAD_ID]) {
    test(catalogId, () => assert.deepEqual(validate([create('s', { catalogId }), badge], { catalogs }), []));
  }

  test('a basic catalog beside it keeps its own', () => {
    assert.match(
      validate([create(), badge], { catalogs: [basicCatalog, extendedCatalog] })[0].message,
      /not in the catalog/,
    );
  });

  test('a copy under another id has none of them', () => {
    const own = [extendedCatalog.extend({ id: 'shop' })];
    assert.equal(validate([create('s', { catalogId: 'extended' })], { catalogs: own })[0].code, 'CATALOG_NOT_FOUND');
  });

  test('are in the capabilities, its own first', () => {
    const { supportedCatalogIds } = new Store({ catalogs }).capabilities['1.0'];
    assert.deepEqual(supportedCatalogIds, [extendedCatalog.id, basicCatalog.id.replace('v0_9', 'v1_0'), UPLOAD_ID]);
  });
});

for (const version of ['v0.9', 'v0.9.1', 'v1.0', '1.0']) {
  test(`the system prompt for ${version} takes at most 4,000 tokens, and its examples pass strict`, (context) => {
    const prompt = systemPrompt(extendedCatalog, { version });
    for (const encoding of ['o200k_base', 'cl100k_base']) {
      const { length } = getEncoding(encoding).encode(prompt);
      context.diagnostic(`${length} tokens in ${encoding}`);
      assert.ok(length <= 4000);
    }
    const shown = prompt.match(/^<a2ui-json>$.*?^<\/a2ui-json>$/gms);
    assert.match(shown.join(), /"Table"/);
    for (const example of shown) assert.deepEqual(validate(example, { catalogs, validation: 'strict' }), []);
  });

  test(`its JSON for ${version} takes what the catalog takes`, () => {
    const imported = Catalog.fromJson(catalogToJson(extendedCatalog, version), {}, { onWarning: () => {} });
    const { create, define } = dialects[version === 'v0.9.1' ? 'v0.9' : version];
    const components = ALL.map((one) => (one.id === 'link' ? { ...one, url: 'https://example.com' } : one));
    const messages = [create('s', { catalogId: imported.id }), define(components)];
    assert.deepEqual(validate(messages, { catalogs: [imported], validation: 'strict' }), []);
  });
}

test('the gallery has every component that it adds', () => {
  const source = examples.map((example) => example.source).join();
  const added = [...extendedCatalog.components.keys()].filter((name) => !basicCatalog.components.has(name));
  assert.equal(added.length, 12);
  assert.deepEqual(
    added.filter((name) => !source.includes(`"component":"${name}"`)),
    [],
  );
});
