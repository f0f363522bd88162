import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { basicCatalog, Catalog, catalogToJson, t } from '../../dist/lib/src/index.js';
import { button, column, speak, text } from '../support/protocol/messages.js';
import { editions, examples, needsShared, oracle } from '../support/protocol/official.js';
import { Session, settled } from '../support/protocol/session.js';

const own = basicCatalog.extend({
  id: 'own',
  inline: true,
  components: [
    { name: 'Page', props: { child: t.child() }, allowedParents: ['Surface'], allowedChildren: ['Text'] },
    {
      name: 'Rating',
      props: { value: t.number({ minimum: 0 }).twoWay(), tags: t.array(t.string()).optional() },
      checks: true,
    },
  ],
  functions: [
    { name: 'width', args: {}, returns: 'number', allowedCallers: 'rendererOrAgent', run: () => 80 },
    { name: 'search', args: { query: t.string().dynamic() }, returns: 'array' },
  ],
});
const catalogs = [basicCatalog, own];

/** Our own JSON for a catalog, in the place of the official `catalog.json`. */
function asSchema(catalog, version) {
  const json = catalogToJson(catalog, version);
  const anyOf = (part) => ({ oneOf: Object.keys(json[part]).map((name) => ({ $ref: `#/${part}/${name}` })) });
  return {
    ...json,
    $defs: { anyComponent: anyOf('components'), anyFunction: anyOf('functions'), surfaceProperties: {} },
  };
}

function check(isValid, value) {
  assert.ok(isValid(value), `${JSON.stringify(value)?.slice(0, 300)} ${JSON.stringify(isValid.errors?.at(-1))}`);
}

/** Has the session send one of everything that the version can, and returns the kinds that are due. */
async function converse(session, version) {
  if (version === 'v0.8') {
    const action = { name: 'go', context: [{ key: 'a', value: { path: '/missing' } }] };
    const components = [{ id: 'root', component: { Button: { child: 'x', action } } }, { id: 'x' }];
    session.receive(
      { surfaceUpdate: { surfaceId: 's', components } },
      { beginRendering: { surfaceId: 's', root: 'root' } },
    );
    session.press('root');
    return ['error', 'userAction'];
  }
  const { create, update, write, bind, call, message } = speak(version);
  const more = { 'v1.0': { wantResponse: true }, '1.0': { userMessage: bind('/name') } }[version];
  const event = { name: 'go', context: { name: bind('/name'), missing: bind('/missing') }, ...more };
  session.receive(
    create({ catalogId: 'own', sendDataModel: true }),
    write('/name', 'Ada'),
    update(column('root', 'page'), button('go', { event }), { id: 'page', component: 'Page', child: 'x' }),
    update({ id: 'bad' }),
    write('/name/first', 1),
    create(),
    message('updateDataModel', { surfaceId: 'other', value: 1 }),
    message('deleteSurface', { surfaceId: 5 }),
    '{"cut',
  );
  session.press('go');
  if (version === 'v0.9.1') return ['action', 'error'];
  for (const name of ['width', 'required']) {
    const [functionCallId, callFunction] = [name, call(name, {}, version === '1.0' && { catalogId: 'own' })];
    const draft = { version, functionCallId, wantResponse: true, callFunction };
    session.receive(version === '1.0' ? message('callRendererFunction', { functionCallId, callFunction }) : draft);
  }
  if (version === 'v1.0') return ['action', 'error', 'functionResponse'];
  session.receive(update(button('go', { functionCall: call('search', { query: bind('/name') }) }))).press('go');
  await settled();
  return ['action', 'callAgentFunction', 'error', 'rendererFunctionResponse'];
}

for (const [version, { role, dataModel }] of Object.entries(editions)) {
  describe(`what we send in ${version}`, needsShared, () => {
    test('is valid, with its capabilities, inline catalogs and data model', async (context) => {
      const session = new Session({ catalogs });
      context.after(() => session.store.reset());
      const kinds = await converse(session, version);
      assert.deepEqual([...new Set(session.sent.map((message) => Object.keys(message).at(-1)))].sort(), kinds);
      const isValid = oracle(version, 'toAgent', version === '1.0' ? asSchema(own, version) : undefined);
      for (const message of session.sent) check(isValid, message);

      const { metadata } = session.outgoing.findLast(({ message }) => !message.error);
      const capabilities = metadata[`a2ui${role}Capabilities`];
      check(oracle(version, 'capabilities'), capabilities);
      assert.ok((capabilities[version] ?? capabilities).supportedCatalogIds.includes('own'));
      if (!dataModel) return;
      assert.equal(capabilities[version].inlineCatalogs[0].catalogId, 'own');
      check(oracle(version, 'dataModel'), metadata[`a2ui${role}DataModel`]);
      assert.deepEqual(metadata[`a2ui${role}DataModel`], { version, surfaces: { s: { name: 'Ada' } } });
    });

    test('includes snapshots that are valid and rebuild each example', () => {
      const isValid = oracle(version, 'toRenderer');
      for (const { name, messages } of examples(version, ['basic'])) {
        const { state } = new Session().receive(messages);
        for (const message of state.snapshot) check(isValid, message);
        const copy = new Session({ validation: 'strict' }).receive(JSON.stringify(state.snapshot));
        assert.deepEqual([copy.state, copy.errors], [state, []], name);
      }
    });

    if (!version.includes('1.0')) return;
    test('includes a basic catalog under which the official examples are valid', () => {
      const isValid = oracle(version, 'toRenderer', asSchema(basicCatalog, version));
      for (const message of examples(version).flatMap(({ messages }) => messages)) check(isValid, message);
      assert.ok(!isValid(speak(version).update(text('a', 5))));
    });
  });
}

test('a catalog is sent inline only if it asks to be', () => {
  const { capabilities } = new Session({ catalogs: [new Catalog({ id: 'quiet' })] }).store;
  assert.deepEqual(capabilities['v0.9'], { supportedCatalogIds: ['quiet'] });
});

test('what a version lacks in an action is ignored, as its warning says', () => {
  const { create, update } = speak('v0.9');
  const event = { name: 'go', wantResponse: true, responsePath: '/answer', userMessage: 'Go' };
  const session = new Session().receive(
    create(),
    update({ id: 'root', component: 'Button', child: 'label', action: { event } }),
  );
  assert.equal(session.diagnostics.filter(({ message }) => message.endsWith('It is ignored.')).length, 3);
  session.press('root');
  assert.deepEqual(Object.keys(session.sent.at(-1).action), [
    'name',
    'surfaceId',
    'sourceComponentId',
    'timestamp',
    'context',
  ]);
});
