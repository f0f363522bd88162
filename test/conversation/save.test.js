import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Client, succeeds } from '../support/agents/client.js';
import { components, create, form, layout, write } from '../support/agents/messages.js';
import { scripted } from '../support/agents/scripted.js';
import { gate, until } from '../support/agents/server.js';
import { serveModel, tagged } from '../support/models/server.js';

const stored = (client) => JSON.stringify(client.conversation.save());

test('turns, surfaces, their places and unsent typing come back', async (t) => {
  const { client } = scripted(t, [['Here.', form(), form('t')], [write('/note', 'Hello')], [new Error('Boom')]]);
  await client.prompt();
  await client.submit();
  await client.prompt();
  client.surface('t').model.edit(['name'], 'Unsent');
  const next = scripted(t, [[write('/', { name: '', note: 'Later' }, 't')]], { saved: stored(client) }).client;
  assert.deepEqual([next.turns, next.state, next.diagnostics], [client.turns, client.state, []]);
  assert.deepEqual(next.conversation.placeOf('s'), client.conversation.placeOf('s'));
  assert.deepEqual([next.turnEvents, next.textEvents, next.surface().settled], [[], [], true]);
  assert.equal(stored(next), stored(client));
  await succeeds(next.conversation.retry());
  assert.deepEqual(next.data('t'), { name: 'Unsent', note: 'Later' });
});

test('a running turn comes back stopped, and a retry sends its action and replaces what it made', async (t) => {
  const { client, requests } = scripted(t, [[form()], ['Half', create('receipt'), gate()]]);
  await client.prompt();
  void client.submit().catch(() => {});
  await until(() => client.surface('receipt'));
  const next = scripted(t, [['Whole', create('receipt'), layout('Paid', 'receipt')]], { saved: stored(client) });
  assert.deepEqual([client.turns[1].outcome, next.client.turns[1].outcome], ['running', 'stopped']);
  assert.ok(!next.client.surface().busy);
  await succeeds(next.client.conversation.retry());
  assert.deepEqual([next.requests[0].messages, next.client.texts], [requests[1].messages, ['Whole']]);
  assert.deepEqual([next.client.turns.length, next.client.diagnostics], [2, []]);
});

for (const secret of ['hunter"2', 'pw']) {
  test(`the secret ${secret} reaches the model, and not what is saved; its turn cannot be retried`, async (t) => {
    const echo = secret.length > 3 ? secret : '';
    const answers = [{ text: tagged(form()) }, { text: `Got ${echo}.${tagged([write('/note', echo)])}`, end: 'error' }];
    const model = await serveModel(t, answers);
    const settings = { transport: 'openai', url: `${model.url}/v1` };
    const client = new Client(t, settings);
    await client.prompt();
    await client.type(['name'], secret, { secret: true }).act();
    assert.equal(JSON.parse(model.calls[1].messages.at(-1).content).action.context.name, secret);
    assert.doesNotMatch(stored(client), /hunter|\\?"pw\\?"/);
    assert.deepEqual(client.turns[1].input.action.context, { name: '' });

    const next = new Client(t, { ...settings, saved: stored(client) });
    assert.deepEqual([next.texts, await next.conversation.retry(), model.calls.length], [['Got .'], undefined, 2]);
    await succeeds(client.conversation.retry());
    assert.deepEqual(model.calls[2], model.calls[1]);
  });
}

test('a secret that is also a word of the format damages nothing', async (t) => {
  const { client } = scripted(t, [['Some text.', form()], []]);
  await client.prompt();
  await client.type(['name'], 'text', { secret: true }).act();
  assert.deepEqual(new Client(t, { saved: stored(client) }).texts, ['Some .']);
});

test('what is no saved conversation is refused with its reason, and costs nothing', async (t) => {
  const { client } = scripted(t, [['Here.', form()]]);
  await client.prompt();
  const saved = client.conversation.save();
  const { turns, state } = client;
  for (const [input, pattern] of [
    [null, /not what save/],
    [JSON.stringify(saved).slice(0, -9), /not what save/],
    [{ ...saved, format: 2 }, /format is 2/],
    [{ ...saved, turns: [{ ...saved.turns[0], parts: [{ type: 'text' }] }] }, /turns are damaged/],
    [{ ...saved, surfaces: 5 }, /surfaces are damaged/],
  ]) {
    assert.equal(client.conversation.restore(input), false);
    assert.match(client.errors.at(-1).message, pattern);
    assert.deepEqual([client.turns, client.state], [turns, state]);
  }
  const odd = {
    ...saved,
    places: [5, { surfaceId: 's', typing: [{ path: '/__proto__' }] }],
    retry: 1,
    wire: [],
    stream: 'x',
  };
  assert.ok(client.conversation.restore(odd));
  assert.deepEqual(client.state, state);
});

test('a restored surface that this page refuses starts no repair', async (t) => {
  const saved = { format: 1, turns: [], surfaces: [create('s', { catalogId: 'gone' }), components()] };
  const { client } = scripted(t, []);
  client.conversation.restore(saved);
  assert.deepEqual([client.errors[0].code, client.sent], ['CATALOG_NOT_FOUND', []]);
});

// This file is never written again: it stands for what people have stored.
test('format 1 opens, and its conversation goes on', async (t) => {
  const saved = readFileSync(new URL('saved/format-1.json', import.meta.url), 'utf8');
  const model = await serveModel(t, [
    {
      text: `Booked.${tagged([create('receipt'), layout('Done', 'receipt'), write('/', { name: '', note: 'New' }, 't')])}`,
    },
  ]);
  const client = new Client(t, { transport: 'openai', url: `${model.url}/v1`, saved });
  assert.deepEqual(
    client.turns.map(({ input, parts, outcome, error }) => [
      Object.keys(input ?? {}).join(),
      parts.length,
      outcome,
      error?.status,
    ]),
    [
      ['', 1, 'done', undefined],
      ['text', 3, 'done', undefined],
      ['text', 0, 'failed', 429],
      ['action', 2, 'stopped', undefined],
    ],
  );
  assert.deepEqual(
    [client.store.surfaceIds, client.data().name, client.turns[3].label],
    [['s', 't', 'receipt'], 'Ada', 'Send'],
  );
  assert.equal(client.conversation.placeOf('t').shownIn, client.turns[1].id);
  assert.equal(client.conversation.save().conversationId, 'conversation-1');

  await succeeds(client.conversation.retry());
  const [, ...said] = model.calls[0].messages;
  assert.deepEqual(
    said.map(({ role }) => role),
    ['user', 'assistant', 'user'],
  );
  assert.deepEqual([said[0].content, JSON.parse(said[2].content).action.context], ['Two forms', { name: 'Ada' }]);
  assert.deepEqual([client.data('t'), client.diagnostics], [{ name: 'Unsent', note: 'New' }, []]);
});
