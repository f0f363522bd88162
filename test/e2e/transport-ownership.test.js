import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formAgent } from '../support/agents/agent.js';
import { form } from '../support/agents/messages.js';
import { useBrowser } from '../support/agents/page.js';
import { serve, until } from '../support/agents/server.js';
import { WIRES } from '../support/agents/wires.js';

const { connect, open } = useBrowser();

const owning = (surfaceId) => formAgent({ onPrompt: () => [form(surfaceId, { sendDataModel: true })] });

const surfacesSentTo = (agent) =>
  new Set(agent.turns.flatMap(({ metadata }) => Object.keys(metadata?.a2uiClientDataModel?.surfaces ?? {})));

async function submitBoth(ui, first, second) {
  for (const [index, name] of ['Ada', 'Bo'].entries()) {
    await ui.name.nth(index).fill(name);
    await ui.send.nth(index).click();
    await ui.sees(`Hello ${name}`);
  }
  assert.deepEqual(
    [first, second].map((agent) => [agent.actions.map(({ context }) => context.name), [...surfacesSentTo(agent)]]),
    [
      [['Ada'], ['a']],
      [['Bo'], ['b']],
    ],
  );
}

test('after src changes, each surface still speaks only to the agent that created it', async (t) => {
  const [first, second] = [owning('a'), owning('b')];
  const ui = await connect(t, WIRES['A2A 1.0'], { agent: first });
  await ui.asked;
  const server = await serve(t, WIRES['A2A 0.3'].mount(second));
  await ui.page.locator('a2ui-host').evaluate((host, src) => host.setAttribute('src', src), `${server.url}/agent`);
  await ui.prompt();
  await submitBoth(ui, first, second);
});

test('two hosts that share a store keep their agents apart', async (t) => {
  const [first, second] = [owning('a'), owning('b')];
  const servers = [await serve(t, WIRES.SSE.mount(first)), await serve(t, WIRES.WebSocket.mount(second))];
  const ui = await open(
    t,
    `<a2ui-host id="one" surface-id="a" ${WIRES.SSE.attributes(servers[0].url)}></a2ui-host>
     <a2ui-host id="two" surface-id="b" ${WIRES.WebSocket.attributes(servers[1].url)}></a2ui-host>
     <script type="module">two.store = one.store;</script>`,
  );
  await until(async () => (await ui.name.count()) === 2);
  await submitBoth(ui, first, second);
});

test("a card that names another origin is followed without the page's credentials", async (t) => {
  const other = await serve(t, WIRES['A2A 0.3'].mount(formAgent()));
  const card = { url: `${other.url}/agent`, capabilities: { streaming: true } };
  const wire = { ...WIRES['A2A 0.3'], mount: () => (app) => app.use((_, response) => response.json(card)) };
  const setup = `host.fetch = (url, init) => fetch(url, { ...init, headers: { ...init?.headers, 'X-Key': 'secret' } });`;
  const ui = await connect(t, wire, { setup });
  await ui.sees('Ready');
  const keys = ({ requests }) => requests.map(({ headers }) => headers['x-key']);
  assert.deepEqual([keys(ui.server), keys(other)], [['secret'], [undefined]]);
});
