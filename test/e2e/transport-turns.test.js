import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runRouter, textEvents } from '../../demo/agent/wires/ag-ui.js';
import { formAgent } from '../support/agents/agent.js';
import { BASIC, form, write } from '../support/agents/messages.js';
import { useBrowser } from '../support/agents/page.js';
import { gate, until } from '../support/agents/server.js';
import { WIRES } from '../support/agents/wires.js';

const { connect } = useBrowser();

const withCredentials = `host.fetch = (url, init) => {
  const request = new Request(url, init);
  request.headers.set('Authorization', 'Bearer key');
  return fetch(request);
};`;

for (const [name, wire] of Object.entries(WIRES)) {
  test(`${name}: a full turn across origins, with credentials, in which a double click submits once`, async (t) => {
    const answer = gate();
    const agent = formAgent({
      onPrompt: () => ['Here is the form.', form('s', { sendDataModel: true })],
      async *onAction({ context }) {
        await answer;
        yield [write('/note', `Hello ${context.name}`)];
      },
    });
    const ui = await connect(t, wire, { agent, setup: withCredentials });
    await ui.name.fill('Ada');
    await ui.send.dblclick();
    await until(() => agent.actions.length);
    assert.ok(await ui.send.isDisabled(), 'the surface is busy');
    answer.open();
    await ui.sees('Hello Ada');
    await until(() => ui.send.isEnabled());

    assert.deepEqual([agent.actions.length, await ui.faults(), await ui.texts()], [1, [], ['Here is the form.']]);
    const { metadata } = agent.turns.at(-1);
    const capabilities = metadata.a2uiClientCapabilities ?? metadata.clientCapabilities;
    assert.ok(capabilities['v0.9'].supportedCatalogIds.includes(BASIC));
    assert.equal((metadata.a2uiClientDataModel ?? metadata.clientDataModel).surfaces.s.name, 'Ada');
    for (const { headers } of ui.server.requests) assert.equal(headers.authorization, 'Bearer key');
  });
}

for (const name of ['JSONL', 'WebSocket', 'A2A 1.0', 'AG-UI', 'MCP SDK 2']) {
  test(`${name}: an agent that keeps sending bad UI is told twice, and no more`, async (t) => {
    const bad = () => [[{ version: 'v0.9', updateComponents: { surfaceId: 's', components: [{ id: 'x' }] } }]];
    const agent = formAgent({ onPrompt: () => [[...form(), ...bad()[0]]], onError: bad });
    const ui = await connect(t, WIRES[name], { agent });
    await until(async () => (await ui.errors()).length >= 3);
    await ui.send.click();
    await ui.sees('Hello');
    assert.equal(agent.turns.filter(({ messages }) => messages?.some(({ error }) => error)).length, 2);
  });
}

test('A2A 0.3 passes a preflight that allows only its own header', async (t) => {
  function allowOrigins(request, response, next) {
    response.set({
      'Access-Control-Allow-Origin': '*',
      'Access-Control-Allow-Headers': 'Content-Type, X-A2A-Extensions',
    });
    if (request.method === 'OPTIONS') response.end();
    else next();
  }
  await (await connect(t, WIRES['A2A 0.3'], { allowOrigins })).sees('Ready');
});

/** An AG-UI server that sends the events of `run` as they are. */
const agUi = (run) => ({ ...WIRES['AG-UI'], mount: () => (app) => app.use('/agent', runRouter(run)) });

const snapshot = (operations) => ({
  type: 'ACTIVITY_SNAPSHOT',
  messageId: 'a',
  activityType: 'a2ui-surface',
  content: { a2ui_operations: operations },
});

test('AG-UI: a cumulative snapshot keeps what was typed since the last', async (t) => {
  const typed = gate();
  const ui = await connect(
    t,
    agUi(async function* () {
      yield snapshot(form());
      await typed;
      yield snapshot([...form().slice(0, 2), write('/', { name: '', note: 'More' })]);
      yield { type: 'RUN_FINISHED' };
    }),
  );
  await ui.name.fill('Ada');
  typed.open();
  await ui.sees('More');
  assert.deepEqual([await ui.name.inputValue(), await ui.faults()], ['Ada', []]);
});

test("AG-UI: a model's raw text renders before it ends, and once", async (t) => {
  const shown = gate();
  const ui = await connect(
    t,
    agUi(async function* () {
      const [start, content, end] = textEvents(`Sure.\n\`\`\`json\n${JSON.stringify(form(), null, 1)}\n\`\`\`\n`);
      yield start;
      for (const delta of content.delta.match(/.{1,20}/gs)) yield { ...content, delta };
      await shown;
      yield* [end, snapshot(form()), { type: 'RUN_FINISHED' }];
    }),
  );
  await ui.name.fill('Ada');
  shown.open();
  await ui.asked;
  assert.deepEqual([await ui.name.inputValue(), await ui.faults(), await ui.texts()], ['Ada', [], ['Sure.']]);
});
