import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { basicCatalog, Catalog, catalogToPrompt, t } from '../../dist/lib/src/index.js';
import { column, speak, text } from '../support/protocol/messages.js';
import { Session } from '../support/protocol/session.js';

const charts = new Catalog({
  id: 'charts',
  components: [
    { name: 'Chart', props: { points: t.array(t.number()).dynamic() } },
    { name: 'Page', props: { children: t.children() }, allowedParents: ['Surface'], allowedChildren: ['Chart'] },
  ],
  functions: [{ name: 'not', args: {}, returns: 'string', run: () => 'from charts' }],
});

for (const version of ['v1.0', '1.0']) {
  const { create, update, bind, call, at } = speak(version);
  const start = (components, options, payload) =>
    new Session({ catalogs: [basicCatalog, charts], ...options }).receive(create(payload), update(...components));
  const from = (id, component, more) => ({ id, component, [`${at}catalogId`]: 'charts', ...more });
  const chart = from('a', 'Chart', { points: bind('/points') });

  describe(`several catalogs on a ${version} surface`, () => {
    test("a component or call uses its own catalog, or else the surface's", () => {
      const calls = [text('b', call('not', {}, { catalogId: 'charts' })), text('c', call('not', { value: true }))];
      const session = start([column('root', 'a', 'b', 'c'), chart, ...calls], {}, { dataModel: { points: ['1', 2] } });
      const shown = session.show('root').children.map(({ props }) => props.points ?? props.text);
      assert.deepEqual([shown, session.faults], [[[1, 2], 'from charts', 'false'], []]);
    });

    test('a component is not sought in the other catalogs', () => {
      const session = start([{ id: 'a', component: 'Chart', points: [] }, from('b', 'Text', { text: '' })]);
      assert.deepEqual([session.ids(), session.errors.length], [[], 2]);
    });

    test('a component with an unknown catalog, or none, is refused, and is basic at lenient', () => {
      const components = [
        text('a', '', { [`${at}catalogId`]: 'invented' }),
        text('b'),
        text('c', '', { [`${at}catalogId`]: 'basic' }),
      ];
      const session = start(components, {}, { catalogId: undefined });
      assert.deepEqual([session.ids(), session.faults], [['c'], Array(2).fill('error CATALOG_NOT_FOUND')]);
      const lenient = start(components, { validation: 'lenient' }, { catalogId: undefined });
      assert.deepEqual([lenient.ids(), lenient.faults], [['a', 'b', 'c'], ['warning CATALOG_NOT_FOUND']]);
    });

    test('composition constraints hold, whichever end arrives last', () => {
      const page = (id) => from(id, 'Page', { children: ['a'] });
      assert.deepEqual(start([page('root'), chart]).faults, []);
      assert.deepEqual(start([page('root'), chart]).receive(update(text('a'))).faults, ['error UNALLOWED_CHILD']);
      assert.deepEqual(start([page('p')]).receive(update(column('root', 'p'))).faults, ['error UNALLOWED_PARENT']);
      assert.deepEqual(start([page('root'), text('a')], { validation: 'strict' }).ids(), []);
    });
  });
}

test('a restricted catalog refuses what it left out, and does not offer it', () => {
  const { create, update } = speak('v0.9');
  const catalog = basicCatalog.only('Text').without('openUrl');
  const session = new Session({ catalogs: [catalog] }).receive(create(), update(column('root'), text('a')));
  assert.deepEqual([session.ids(), session.faults], [['a'], ['error VALIDATION_FAILED']]);
  assert.match(catalogToPrompt(catalog), /^Text\(text: ~string/m);
  assert.doesNotMatch(catalogToPrompt(catalog), /Column|openUrl/);
});
