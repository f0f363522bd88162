import assert from 'node:assert/strict';
import { describe, mock, test } from 'node:test';
import { a2aRouter } from '../../demo/agent/wires/a2a.js';
import { a2a } from '../../dist/lib/src/transport/a2a/index.js';
import { formAgent } from '../support/agents/agent.js';
import { attach } from '../support/agents/link.js';
import { action, components, create, form, metadata, prompt, turn, write } from '../support/agents/messages.js';
import { gate, serve, until } from '../support/agents/server.js';

// The SDKs log every request that they refuse.
mock.method(console, 'error', () => {});

const greeted = [...form(), write('/note', 'Hello Ada')];

async function start(t, settings, agent = formAgent()) {
  const responses = [];
  const server = await serve(t, (app) =>
    app.use('/agent', (_, response, next) => next(void responses.push(response)), a2aRouter(agent, settings)),
  );
  const client = attach(t, a2a, `${server.url}/agent`);
  return { agent, server, client, responses, sent: () => server.posted().map(({ params }) => params.message) };
}

for (const version of ['0.3', '1.0']) {
  describe(`the official A2A ${version} server`, () => {
    for (const streaming of [true, false]) {
      for (const finalState of ['completed', 'input-required']) {
        test(`${streaming ? 'streaming' : 'blocking'}, with tasks left ${finalState}`, async (t) => {
          const { agent, client, sent } = await start(t, { version, streaming, finalState });
          await client.send(prompt());
          await client.send(turn(action()));
          assert.deepEqual(client.applied, greeted);
          assert.deepEqual(client.texts, ['Here is the form.']);
          assert.deepEqual(agent.turns[1], { text: undefined, messages: [action()], metadata });
          assert.equal(sent().length, 2);
          assert.ok(sent()[1].contextId);
          assert.equal('taskId' in sent()[1], finalState === 'input-required');
        });
      }
    }

    test('gets its own headers only, and the extensions on its card', async (t) => {
      const { server, client, sent } = await start(t, { version });
      await client.send(turn(action()));
      const { headers } = server.requests.at(-1);
      const uris = ['v0.9.1', 'v1.0'].map((name) => `https://a2ui.org/a2a-extension/a2ui/${name}`);
      assert.deepEqual(
        Object.fromEntries(Object.entries(headers).filter(([name]) => name.includes('a2a'))),
        version === '0.3'
          ? { 'x-a2a-extensions': uris.join(', ') }
          : { 'a2a-extensions': uris.join(', '), 'a2a-version': '1.0' },
      );
      assert.deepEqual(sent()[0].extensions, uris);
      assert.deepEqual(sent()[0].parts[0].data, version === '0.3' ? action() : [action()]);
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
        const sending = client.send(prompt());
        await until(() => client.applied.length);
        responses.at(-1).socket.destroy();
        if (finishes === 'after') await until(() => client.statuses.includes('open'));
        rest.open();
        await sending;
        assert.deepEqual(client.applied, [create(), components()]);
        assert.equal(agent.turns.length, 1);
        assert.match(server.posted()[1].method, /subscribe/i);
      });
    }

    test('an aborted turn does not rejoin its task', { timeout: 10_000 }, async (t) => {
      async function* onPrompt() {
        yield [create()];
        await gate();
      }
      const { server, client } = await start(t, { version }, formAgent({ onPrompt }));
      const sending = client.send(prompt());
      await until(() => client.applied.length);
      client.abort();
      await assert.rejects(sending, { name: 'AbortError' });
      assert.deepEqual([server.posted().length, client.reports], [1, []]);
    });

    test('a crash is a failed task, and an error', async (t) => {
      const { client } = await start(t, { version }, formAgent({ onPrompt: () => assert.fail('out of tokens') }));
      await assert.rejects(client.send(prompt()), /ended as failed: .*out of tokens/);
    });

    test('an action for a task that a restart forgot reaches the agent once', async (t) => {
      const { agent, server, client } = await start(t, { version, finalState: 'input-required' });
      await client.send(prompt());
      await server.kill();
      await assert.rejects(client.send(turn(action())), /Could not reach/);
      await server.restart();
      await client.send(turn(action()));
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
  const client = attach(t, a2a, `${server.url}/card.json`);
  await client.send(prompt());
  await client.send(turn(action()));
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
    const client = attach(t, a2a, `${server.url}/card.json`);
    await client.send(prompt());
    assert.deepEqual([client.applied, agent.turns.length], [form(), 1]);
  });
}
