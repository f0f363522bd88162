import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { formAgent } from '../support/agents/agent.js';
import { create, form, write } from '../support/agents/messages.js';
import { useBrowser } from '../support/agents/page.js';
import { eventStream, flood, gate, serve, sever, until } from '../support/agents/server.js';
import { WIRES } from '../support/agents/wires.js';

const { connect, open } = useBrowser();

/** Says `replies` and then nothing more, without ending the turn. */
const stalling = (...replies) =>
  async function* () {
    yield* replies;
    await gate();
  };

const isDown = async (ui) => ['error', 'reconnecting'].includes(await ui.status()) && (await ui.errors()).length > 0;

// Most of the time here goes in waiting between attempts, so the tests overlap.
describe('the server is killed', { concurrency: 4 }, () => {
  for (const name of ['JSONL', 'SSE', 'WebSocket', 'A2A 0.3', 'A2A 1.0', 'AG-UI', 'MCP SDK 1', 'MCP SDK 2']) {
    const wire = WIRES[name];
    const reconnects = name === 'SSE' || name === 'WebSocket';

    test(`${name}, mid-stream: an error, and the form stays`, async (t) => {
      const { onPrompt } = formAgent();
      // An MCP result arrives whole, so the form has to come from an earlier call.
      const agent = formAgent(name.startsWith('MCP') ? {} : { onPrompt: stalling(form()) });
      const ui = await connect(t, wire, { agent });
      await ui.name.fill('Ada');
      if (name.startsWith('MCP')) {
        agent.onPrompt = stalling();
        ui.prompt().catch(() => {});
        await until(() => agent.turns.length === 2);
      }
      await ui.server.kill();
      await until(() => isDown(ui));
      assert.equal(await ui.name.inputValue(), 'Ada');
      if (!reconnects) return;

      const { length } = await ui.faults();
      agent.onPrompt = stalling(...onPrompt().slice(1), [write('/note', 'Back')]);
      await ui.server.restart();
      await ui.sees('Back');
      assert.deepEqual([await ui.name.inputValue(), await ui.status()], ['Ada', 'open']);
      assert.equal((await ui.faults()).length, length);
    });

    test(`${name}, mid-action: an error, and the person can try again`, async (t) => {
      const { onAction } = formAgent();
      const agent = formAgent({ onAction: stalling() });
      const ui = await connect(t, wire, { agent });
      await ui.name.fill('Ada');
      await ui.send.click();
      await until(() => agent.actions.length);
      await ui.server.kill();
      await until(() => isDown(ui));
      await until(() => ui.send.isEnabled());

      agent.onAction = onAction;
      await ui.server.restart();
      if (name === 'WebSocket') await until(async () => (await ui.status()) === 'open');
      assert.deepEqual([await ui.name.inputValue(), agent.actions.length], ['Ada', 1]);
      await ui.send.click();
      await ui.sees('Hello Ada');
      assert.equal(agent.actions.length, 2);
    });
  }
});

test('typing survives a server that resends its present state, even at the exact path', async (t) => {
  const streams = [];
  const server = await serve(t, (app) =>
    app.get('/', (_, response) => {
      const send = eventStream(response);
      if (streams.push(response) === 1) return send(form(), { retry: 10 });
      for (const message of [write('/name', ''), ...form(), write('/note', 'Back')]) send(message);
    }),
  );
  const ui = await open(t, `<a2ui-host src="${server.url}"></a2ui-host>`);
  await ui.name.fill('Ada');
  sever(streams[0]);
  await ui.sees('Back');
  assert.deepEqual([await ui.name.inputValue(), await ui.errors()], ['Ada', []]);
});

test('an update for a surface that the page lacks tells the agent once, and resending mends it', async (t) => {
  const agent = formAgent({ onPrompt: () => [[write('/a', 1)], [write('/a', 2)]], onError: () => [form()] });
  const ui = await connect(t, WIRES.WebSocket, { agent });
  await ui.send.click();
  await ui.sees('Hello');
  assert.equal(agent.turns.flatMap(({ messages = [] }) => messages).filter(({ error }) => error).length, 1);
});

test('frames keep coming under an endless, fast event stream', async (t) => {
  const server = await serve(t, (app) =>
    app.get('/', (_, response) => {
      eventStream(response)(form());
      flood(response, `data: ${JSON.stringify(write('/n', 1))}\n\n`.repeat(500));
    }),
  );
  const ui = await open(t, `<a2ui-host src="${server.url}"></a2ui-host>`);
  await ui.name.fill('Ada');
  await ui.page.evaluate(async () => {
    for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
  });
  assert.equal(await ui.name.inputValue(), 'Ada');
});

describe('a stream is aborted, without an error', () => {
  const ENDINGS = {
    'when src changes': (host) => host.setAttribute('src', host.getAttribute('src').replace('/agent', '/agent?quiet')),
    'when the host is removed': (host) => host.remove(),
  };
  for (const name of ['JSONL', 'SSE', 'WebSocket', 'A2A 1.0', 'AG-UI', 'MCP SDK 2']) {
    for (const [when, end] of Object.entries(ENDINGS)) {
      test(`${name}, ${when}`, async (t) => {
        const wire = WIRES[name];
        const sockets = [];
        const mount = (agent) => (app, server) => {
          wire.mount(agent)(app, server);
          server.on('upgrade', (_, socket) => sockets.push(socket));
        };
        const agent = formAgent({ onPrompt: stalling([create()]) });
        const ui = await connect(t, { ...wire, mount }, { agent });
        await until(() => agent.turns.length);
        const request = ui.server.requests.at(-1);
        await ui.page.locator('a2ui-host').evaluate(end);
        await until(() => (request ? !request.open : sockets[0].destroyed));
        await ui.asked;
        assert.deepEqual(await ui.errors(), []);
      });
    }
  }
});
