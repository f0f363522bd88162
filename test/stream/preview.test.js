import assert from 'node:assert/strict';
import { test } from 'node:test';
import { column, speak, text } from '../support/protocol/messages.js';
import { Session } from '../support/protocol/session.js';

const { create, update } = speak('v0.9');
const shown = (session) => session.render()[0].children.map(({ props }) => props.text ?? props.url);
const whole = JSON.stringify(
  update(column('root', 'a', 'b', 'c'), text('a', 'new'), text('b', 5), {
    id: 'c',
    component: 'Image',
    url: 'https://a.example/c',
  }),
);
const cut = whole.indexOf('example/c');

/** Streams `whole` up to the middle of its URL, and then `rest`. Returns what showed at each point. */
async function stream(rest, { validation, surfaceId = 's', spell = (text) => text } = {}) {
  const opening = [create({ surfaceId }), update(column('root', 'a'), text('a', 'old'))];
  const session = new Session({ validation }).receive(JSON.stringify(opening).replaceAll('"s"', `"${surfaceId}"`));
  const before = session.store.snapshot();
  let during;
  await session.consume(
    (function* () {
      yield* spell(whole.slice(0, cut));
      during = shown(session);
      assert.deepEqual([session.store.snapshot(), session.diagnostics], [before, []]);
      yield rest;
    })(),
  );
  return { during, after: shown(session), errors: session.errors.length };
}

test('each component shows once it is whole and valid, and its faults wait for the end', async () => {
  assert.deepEqual(await stream(whole.slice(cut)), {
    during: ['new'],
    after: ['new', 'https://a.example/c'],
    errors: 1,
  });
});

test('a surface id with escapes is previewed too', async () => {
  const spell = (text) => text.replace('"s"', String.raw`"\u00e9"`);
  assert.deepEqual((await stream('', { surfaceId: 'é', spell })).during, ['new']);
});

test('a message that is cut or refused is rolled back', async () => {
  for (const rest of ['', `${whole.slice(cut, -1)},"extra":1}`]) {
    assert.deepEqual(await stream(rest), { during: ['new'], after: ['old'], errors: 1 });
  }
});

test('strict has no preview', async () => {
  assert.deepEqual((await stream('', { validation: 'strict' })).during, ['old']);
});
