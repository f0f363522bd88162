import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Client, succeeds } from '../support/agents/client.js';
import { broken, create, form, layout, remove, write } from '../support/agents/messages.js';
import { until } from '../support/agents/server.js';
import { standing } from '../support/agents/standing.js';

const shown = (client) => client.render()[0]?.props.text;

/** Waits for all that has been pushed to be applied, by a message that follows it. */
async function flushed({ client, push }) {
  const surfaceId = `marker-${Math.random()}`;
  push([create(surfaceId), layout('', surfaceId)]);
  await until(() => client.surface(surfaceId));
}

describe('after a cut', { concurrency: true }, () => {
  test('a resent state that begins like the history is shown', async (t) => {
    const { client, push, cut } = await standing(t);
    push(create(), layout('List'), write('/', { n: 1, gone: true }), layout('Confirm deletion?'));
    await until(() => shown(client) === 'Confirm deletion?');
    await cut();
    push(create(), layout('List'), write('/n', 2));
    await until(() => client.data().n === 2);
    assert.deepEqual([shown(client), client.data(), client.errors], ['List', { n: 2 }, []]);
  });

  test('so is one that is exactly its beginning, and what came next then is news when it answers an action', async (t) => {
    const { client, push, cut } = await standing(t);
    push(...form(), write('/note', 'Sure?'));
    await until(() => client.data()?.note === 'Sure?');
    await cut();
    push(...form());
    await until(() => client.data().note === 'Ready');
    const turn = client.submit();
    await until(() => client.status === 'open' && client.turns.at(-1).input);
    push('Really?', write('/note', 'Sure?'));
    assert.deepEqual((await succeeds(turn)).parts, [{ type: 'text', text: 'Really?' }]);
    assert.equal(client.data().note, 'Sure?');
  });

  test('a server that goes on with the messages that it began with builds the surface again', async (t) => {
    const { client, push, cut } = await standing(t);
    push(create(), layout('List'), remove());
    await until(() => client.applied.length === 3);
    await cut();
    push(create(), layout('List'));
    await until(() => shown(client) === 'List');
    push(write('/n', 1));
    await until(() => client.data().n === 1);
    assert.deepEqual(client.errors, []);
  });

  test('a replay says no prose, makes no call and reports no error twice, and keeps the surface itself', async (t) => {
    const call = {
      version: '1.0',
      callRendererFunction: { functionCallId: 'c', callFunction: { '@call': 'none', catalogId: 'basic' } },
    };
    const history = [
      'Hi.',
      ...form(),
      remove(),
      ...form(),
      broken(),
      '{"version":"v0.9",',
      call,
      'Bye.',
      write('/name', 'Bo'),
    ];
    const agent = await standing(t, { limits: { repairTurns: 0 } });
    const { client, push, cut } = agent;
    push(...history);
    await until(() => client.data()?.name === 'Bo');
    const [surface, { length }, { revision }] = [client.surface(), client.sent, client.surface()];
    client.type(['name'], 'Bob');
    await cut();
    push(...history);
    await flushed(agent);
    assert.equal(client.surface(), surface);
    assert.deepEqual(
      [client.data().name, client.prose, client.sent.length, surface.revision],
      ['Bob', 'Hi.Bye.', length, revision],
    );
  });

  test('a replay keeps typing in a row, though the list was once empty, and data that came by another way', async (t) => {
    const history = [create(), layout('List'), write('/', { rows: [] }), write('/rows', [{ id: 1, note: '' }])];
    const agent = await standing(t);
    const { client, push, cut } = agent;
    push(...history);
    await until(() => client.data()?.rows?.length);
    client.type(['rows', '0', 'note'], 'Mine');
    await cut();
    push(...history);
    await flushed(agent);
    assert.deepEqual(client.data(), { rows: [{ id: 1, note: 'Mine' }] });
  });

  test('prose that only begins like the history is said', async (t) => {
    const { client, push, cut } = await standing(t);
    push('The', ' first.');
    await until(() => client.prose === 'The first.');
    await cut();
    push('The', ' second.');
    await until(() => client.prose === 'The first.The second.');
  });

  test('a removed host that comes back, and a restored one, take the replay as one', async (t) => {
    const agent = await standing(t);
    const { client, push, streams, server } = agent;
    push('Hi.', ...form());
    await until(() => client.data()?.note);
    client.type(['name'], 'Ada').conversation.disconnect();
    const saved = client.conversation.save();
    client.conversation.connect();
    for (const restores of [false, true]) {
      const next = restores ? new Client(t, { url: server.url, actionUrl: server.url, saved }) : client;
      await until(() => streams.length === (restores ? 3 : 2));
      push('Hi.', ...form(), write('/', { name: '', note: 'Back' }));
      await until(() => next.data().note === 'Back');
      assert.deepEqual([next.data().name, next.texts, next.diagnostics, server.posted()], ['Ada', ['Hi.'], [], []]);
    }
  });
});
