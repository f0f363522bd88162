import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { column, speak, text } from '../support/protocol/messages.js';
import { Session } from '../support/protocol/session.js';

/** One way of writing for each dialect. v0.8 has no `null`, and sends structure as JSON in a string. */
function dialect(name) {
  if (name !== 'v0.8') {
    const version = { draft: 'v1.0', candidate: 'v1.0' }[name] ?? name;
    const sign = { draft: { surfaceProperties: { agentDisplayName: 'A' } }, candidate: { metadata: {} } }[name];
    const { create, update, write } = speak(version);
    return { open: create(sign), label: (id, value) => update(text(id, value)), write };
  }
  const literal = (id, literalString) => ({ id, component: { Text: { text: { literalString } } } });
  return {
    open: { beginRendering: { surfaceId: 's', root: 'root' } },
    label: (id, value) => ({ surfaceUpdate: { surfaceId: 's', components: [literal(id, value)] } }),
    write: (path, value) => ({
      dataModelUpdate: { surfaceId: 's', path, contents: [{ key: '.', valueString: JSON.stringify(value) }] },
    }),
  };
}

function reopen(session, options) {
  const copy = new Session({ validation: 'strict', ...options }).receive(JSON.stringify(session.store.snapshot()));
  assert.deepEqual(copy.diagnostics, []);
  assert.deepEqual(copy.render(), session.render());
  assert.deepEqual(copy.ids(), session.ids());
  return copy;
}

for (const name of ['v0.8', 'v0.9', 'v0.9.1', 'draft', 'candidate', '1.0']) {
  const { open, label, write } = dialect(name);

  describe(`a snapshot in ${name}`, () => {
    test('keeps holes, nulls, odd keys and text that looks like JSON', () => {
      const data = { nothing: null, list: [null, [1]], '': 1, 'a/b~': { '@path': '/x' }, 'a.b': '[1]' };
      const session = new Session().receive(open, label('root', 'Hi'), write('/', data), write('/list/4', {}));
      assert.deepEqual(session.data().list, [null, [1], undefined, undefined, {}]);
      assert.deepEqual(reopen(session).data(), session.data());
    });

    test('splits a surface that is larger than one message', () => {
      const limits = { messageSize: 2000 };
      const session = new Session({ limits }).receive(open, label('root', 'Hi'));
      for (let i = 0; i < 60; i++) {
        const row = { json: '{}', cells: [i, null, '[]'], note: '"\n'.repeat(150), none: null, last: '[1]' };
        session.receive(label(`t${i}`, 'x'.repeat(100)), write(`/rows/${i * 2}`, row), write(`/byId/k${i}`, row));
      }
      assert.deepEqual(session.diagnostics, []);
      assert.deepEqual(reopen(session, { limits }).data(), session.data());
    });

    test('keeps what was typed, but no secret', () => {
      const session = new Session().receive(open, write('/user', { pin: 'unset' }));
      session.type(['user', 'name'], 'Ada');
      for (const key of ['pin', 'password']) session.type(['user', key], 'hunter2', { secret: true });
      assert.deepEqual(reopen(session).data(), { user: { pin: 'unset', name: 'Ada' } });
    });

    // Pages store snapshots, so these files must open in every later release. Add to them, but never change them.
    test('from the first release still opens', () => {
      const stored = readFileSync(new URL(`snapshots/${name}.json`, import.meta.url), 'utf8');
      const session = new Session({ validation: 'strict' }).receive(stored);
      const [list, field] = session.render()[0].children;
      assert.deepEqual(
        list.children.map(({ props }) => props.text),
        ['Tea', 'Cake'],
      );
      assert.deepEqual([field.props.value, session.diagnostics], ['Ada', []]);
      assert.deepEqual(session.data(), { name: 'Ada', items: [{ title: 'Tea' }, undefined, { title: 'Cake' }] });
    });
  });
}

test('a snapshot of the release candidate opens as that, with no catalog on the surface', () => {
  const { message, update } = speak('v1.0');
  const session = new Session().receive(message('createSurface'), update({ ...column('root'), catalogId: 'basic' }));
  assert.deepEqual(reopen(session).ids(), ['root']);
});
