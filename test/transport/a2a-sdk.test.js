import assert from 'node:assert/strict';
import { describe, mock, test } from 'node:test';
import { a2aRouter } from '../../demo/agent/wires/a2a.js';
import { formAgent } from '../support/agents/agent.js';
import { Client, fails, succeeds } from '../support/agents/client.js';
import { components, create, form, write } from '../support/agents/messages.js';
import { gate, serve, until } from '../support/agents/server.js';

// The SDKs log every request that they refuse.
mock.method(console, 'error', () => {});

const greeted = [...form(), write('/note', 'Hello Ada')];

async function start(t, settings, agent = formAgent()) {
  const responses = [];
  const server = await serve(t, (app) =>
    app.use('/agent', (_, response, next) => next(void responses.push(response)), a2aRouter(agent, settings)),
  );
  const client = new Client(t, { transport: 'a2a', url: `${server.url}/agent` });
  return { agent, server, client, responses, sent: () => server.posted().map(({ params }) => params.message) };
}

for (const version of ['0.3', '1.0']) {
  describe(`the official A2A ${version} server`, () => {
    for (const streaming of [true, false]) {
      for (const finalState of ['completed', 'input-required']) {
        test(`${streaming ? 'streaming' : 'blocking'}, with tasks left ${finalState}`, async (t) => {
          const { agent, client, sent } = await start(t, { version, streaming, finalState });
          await succeeds(client.prompt());
          await succeeds(client.submit());
          assert.deepEqual(client.applied, greeted);
          assert.deepEqual(client.texts, ['Here is the form.']);
          assert.deepEqual([agent.turns[1].text, agent.turns[1].messages], [undefined, [client.lastAction]]);
          assert.equal(sent().length, 2);
          assert.ok(sent()[1].contextId);
          assert.equal('taskId' in sent()[1], finalState === 'input-required');
        });
      }
    }

    test('gets its own headers only, and the extensions on its card', async (t) => {
      const { server, client, sent } = await start(t, { version });
      await succeeds(client.submit());
      const { headers } = server.requests.at(-1);
      const uris = ['v0.9.1', 'v1.0'].map((name) => `https://a2ui.org/a2a-extension/a2ui/${name}`);
      assert.deepEqual(
        Object.fromEntries(Object.entries(headers).filter(([name]) => name.includes('a2a'))),
        version === '0.3'
          ? { 'x-a2a-extensions': uris.join(', ') }
          : { 'a2a-extensions': uris.join(', '), 'a2a-version': '1.0' },
      );
      assert.deepEqual(sent()[0].extensions, uris);
      assert.deepEqual(sent()[0].parts[0].data, version === '0.3' ? client.lastAction : [client.lastAction]);
    });

    for (const finishes of ['before', 'after']) {
      test(`a cut task that finishes ${finishes} the client is back is applied once`, async (t) => {
        const rest = gate();
        const agent = formAgent({
          async *onPrompt() {
            yield [create()];
            await rest;
            yield [components()];
          },
        });
        const { server, client, responses } = await start(t, { version }, agent);
        const sending = client.prompt();
        await until(() => client.applied.length);
        responses.at(-1).socket.destroy();
        if (finishes === 'after') await until(() => /subscribe/i.test(server.posted().at(-1).method));
        rest.open();
        await succeeds(sending);
        assert.deepEqual(client.applied, [create(), components()]);
        assert.equal(agent.turns.length, 1);
      });
    }

    test('an aborted turn does not rejoin its task', { timeout: 10_000 }, async (t) => {
      async function* onPrompt() {
        yield [create()];
        await gate();
      }
      const { server, client } = await start(t, { version }, formAgent({ onPrompt }));
      const sending = client.prompt();
      await until(() => client.applied.length);
      client.conversation.disconnect();
      assert.equal((await sending).outcome, 'stopped');
      assert.deepEqual([server.posted().length, client.diagnostics], [1, []]);
    });

    test('stop cancels the task, and the next turn starts another', async (t) => {
      const { onPrompt } = formAgent();
      const agent = formAgent({
        async *onPrompt() {
          yield [create()];
          await gate();
        },
      });
      const { server, client, sent } = await start(t, { version, finalState: 'input-required' }, agent);
      const sending = client.prompt();
      await until(() => client.applied.length);
      client.conversation.stop();
      await until(() => server.posted().length === 2);
      const { method, params } = server.posted()[1];
      assert.deepEqual([method, typeof params.id], [version === '0.3' ? 'tasks/cancel' : 'CancelTask', 'string']);
      assert.deepEqual([(await sending).outcome, client.diagnostics], ['stopped', []]);
      agent.onPrompt = onPrompt;
      await succeeds(client.conversation.retry());
      assert.deepEqual([sent()[2].taskId, client.diagnostics, client.data().note], [undefined, [], 'Ready']);
    });

    for (const streaming of [true, false]) {
      test(`a restored conversation goes on with its ${streaming ? 'streaming' : 'blocking'} task`, async (t) => {
        const { server, client, sent } = await start(t, { version, streaming, finalState: 'input-required' });
        await succeeds(client.prompt());
        const saved = client.type(['other'], 'typed').conversation.save();
        const next = new Client(t, { transport: 'a2a', url: `${server.url}/agent`, saved });
        await succeeds(next.submit());
        assert.deepEqual([next.applied, next.texts], [greeted.slice(3), ['Here is the form.']]);
        assert.deepEqual([sent()[1].contextId, typeof sent()[1].taskId], [saved.conversationId, 'string']);
      });
    }

    test('a crash is a failed task, and an error', async (t) => {
      const { client } = await start(t, { version }, formAgent({ onPrompt: () => assert.fail('out of tokens') }));
      await fails(client.prompt(), /ended as failed: .*out of tokens/);
    });

    test('an action for a task that a restart forgot reaches the agent once', async (t) => {
      const { agent, server, client } = await start(t, { version, finalState: 'input-required' });
      await succeeds(client.prompt());
      await server.kill();
      await fails(client.submit(), /Could not reach/);
      await server.restart();
      await succeeds(client.submit());
      assert.deepEqual([client.applied, agent.actions.length], [greeted, 1]);
    });
  });
}

test('a 1.0 server with legacyCompat, spoken to in 0.3, wraps arrays and never says final', async (t) => {
  const agent = formAgent();
  const server = await serve(t, (app) =>
    app
      .get('/card.json', (_, response) => response.json({ url: '/agent', capabilities: { streaming: true } }))
      .use('/agent', a2aRouter(agent, { version: '1.0', legacyCompat: true, finalState: 'input-required' })),
  );
  const client = new Client(t, { transport: 'a2a', url: `${server.url}/card.json` });
  await succeeds(client.prompt());
  await succeeds(client.submit());
  assert.deepEqual(client.applied, greeted);
  assert.equal(server.posted()[0].method, 'message/stream');
});

for (const [version, protocolVersion] of [
  ['1.0', '0.3'],
  ['0.3', '1.0'],
]) {
  test(`a ${version} server whose card says ${protocolVersion} is still reached`, async (t) => {
    const agent = formAgent();
    const server = await serve(t, (app) =>
      app
        .get('/card.json', (_, response) => response.json({ url: '/agent', protocolVersion }))
        .use('/agent', a2aRouter(agent, { version })),
    );
    const client = new Client(t, { transport: 'a2a', url: `${server.url}/card.json` });
    await succeeds(client.prompt());
    assert.deepEqual([client.applied, agent.turns.length], [form(), 1]);
  });
}
