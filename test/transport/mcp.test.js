import assert from 'node:assert/strict';
import { test } from 'node:test';
import { InMemoryEventStore } from '@modelcontextprotocol/sdk/examples/shared/inMemoryEventStore.js';
import { mcpHandler } from '../../demo/agent/wires/mcp.js';
import { mcp } from '../../dist/lib/src/transport/mcp/index.js';
import { routingHeaders } from '../../dist/lib/src/transport/mcp/exchange.js';
import { choosePromptTool } from '../../dist/lib/src/transport/mcp/tools.js';
import { formAgent } from '../support/agents/agent.js';
import { attach } from '../support/agents/link.js';
import { legacySseRouter, sessionRouter, toolsOf } from '../support/agents/mcp-sdk-1.js';
import * as fixtures from '../support/agents/messages.js';
import { eventStream, serve } from '../support/agents/server.js';

const { action, components, create, form, metadata, prompt, refusal, remove, turn, write } = fixtures;

const mimeType = 'application/a2ui+json';
const contents = (value) => ({ uri: 'a2ui://s', mimeType, text: JSON.stringify(value) });
const embedded = (value, more) => ({ type: 'resource', resource: contents(value), ...more });

const tool = (name, argument, more) => ({
  name,
  inputSchema: {
    type: 'object',
    ...(argument && { properties: { [argument]: { type: 'string' } }, required: [argument] }),
  },
  ...more,
});

async function start(t, router, options) {
  const server = await serve(t, (app) => app.use('/mcp', router()));
  const params = (wanted) => server.posted().flatMap(({ method, params }) => (method === wanted ? [params] : []));
  return { server, params, client: attach(t, mcp, `${server.url}/mcp`, { options }) };
}

/** A server whose tools give `results`, one to a call. */
const answering = (tools, results, read) => () =>
  sessionRouter({ tools, read, call: () => results.shift() ?? { content: [] } });

const SERVERS = {
  'SDK 1 with sessions': (agent) => sessionRouter(toolsOf(agent)),
  'SDK 1 with JSON replies': (agent) => sessionRouter(toolsOf(agent), { enableJsonResponse: true }),
  'SDK 1 over the older SSE transport': (agent) => legacySseRouter(toolsOf(agent)),
  'SDK 2': (agent) => mcpHandler(agent),
  'SDK 2 that speaks only 2026-07-28': (agent) => mcpHandler(agent, { legacy: 'reject' }),
};

for (const [name, router] of Object.entries(SERVERS)) {
  test(`${name}: a prompt, an error, and an action after a restart`, async (t) => {
    const agent = formAgent();
    const { server, client } = await start(t, () => router(agent));
    await client.open();
    await client.send(prompt('hi'));
    await client.send(turn(refusal));
    await server.kill();
    await assert.rejects(client.send(turn(action())), /Could not reach|was cut/);
    await server.restart();
    await client.send(turn(action()));
    assert.deepEqual(client.applied, [...form(), write('/note', 'Hello Ada')]);
    assert.deepEqual(client.texts, ['Here is the form.']);
    const sent = { clientCapabilities: metadata.a2uiClientCapabilities };
    assert.deepEqual(agent.turns, [
      { messages: [], text: 'hi', metadata: sent },
      { messages: [{ error: refusal.error }], metadata: sent },
      { messages: [{ action: action().action }], metadata: sent },
    ]);
  });
}

test('a reply that the server interrupts is resumed, and the tool runs once', async (t) => {
  let calls = 0;
  function call(_, { closeSSEStream }) {
    calls++;
    return new Promise((resolve) => setTimeout(() => resolve(closeSSEStream() ?? { content: [embedded(form())] }), 20));
  }
  const options = { eventStore: new InMemoryEventStore(), retryInterval: 10 };
  const { server, client } = await start(t, () => sessionRouter({ tools: [tool('ask', 'text')], call }, options));
  await client.send(prompt());
  assert.deepEqual([client.applied, calls], [form(), 1]);
  assert.ok(server.requests.at(-1).headers['last-event-id']);
});

test('every form of A2UI in a result is read, but not what is meant for the model', async (t) => {
  const [one, two, three, four, five] = [1, 2, 3, 4, 5].map((n) => write('/n', `é${n}`));
  const blob = Buffer.from(JSON.stringify(two)).toString('base64');
  const content = [
    { type: 'text', text: JSON.stringify(write('/copy', 0)) },
    embedded(one),
    embedded(write('/hidden', 0), { annotations: { audience: ['assistant'] } }),
    { type: 'resource', resource: { uri: 'a2ui://b', mimeType: 'application/json+a2ui', blob } },
    { type: 'resource', resource: { uri: 'file:///a', mimeType: 'text/plain', text: '{}' } },
    { type: 'resource_link', uri: 'a2ui://linked', name: 'linked', mimeType },
  ];
  const results = [
    { content },
    { content: [{ type: 'text', text: JSON.stringify([four]) }] },
    { content: [], _meta: { 'org.a2ui/ui': { messages: [five] } } },
  ];
  const { client } = await start(
    t,
    answering([tool('ask', 'text')], [...results], () => contents([three])),
  );
  for (let i = 0; i < results.length; i++) await client.send(prompt());
  assert.deepEqual(client.applied, [one, two, three, four, five]);
});

test('a template comes before its data, once for as long as its surface lives', async (t) => {
  const _meta = { ui: { resourceUri: 'a2ui://layout' } };
  const [one, two] = [write('/n', 1), write('/n', 2)];
  const layout = [create(), components()];
  for (const [tools, more] of [[[tool('show')], { _meta }], [[tool('show', undefined, { _meta })]]]) {
    const results = [one, two, remove(), one].map((message) => ({ content: [embedded(message)], ...more }));
    const { client } = await start(
      t,
      answering(tools, results, () => contents(layout)),
    );
    for (let i = 0; i < 4; i++) await client.send(prompt());
    assert.deepEqual(client.applied, [...layout, one, two, remove(), ...layout, one]);
  }
});

test('the page can name a resource and a tool to start with', async (t) => {
  const options = { resource: 'a2ui://s', tool: { name: 'load', arguments: { id: 7 } } };
  const router = answering([], [{ content: [embedded(write('/n', 7))] }], () => contents(create()));
  const { client, params } = await start(t, router, options);
  await client.open();
  assert.deepEqual(client.applied, [create(), write('/n', 7)]);
  assert.deepEqual(params('tools/call')[0].arguments, { id: 7 });
  assert.ok(params('initialize')[0].capabilities.extensions['io.modelcontextprotocol/ui'].mimeTypes.includes(mimeType));
});

test('an action calls the tool of its name only if the page allows that', async (t) => {
  const router = answering([tool('go', 'name'), tool('wipe')], []);
  for (const options of [{}, { allowTools: ['go'] }, { allowAction: (name) => name === 'go' }]) {
    const { client, params } = await start(t, router, options);
    await assert.rejects(client.send(turn(action('wipe'))), /"wipe" names a tool that is not in .*allowTools/);
    await client.send(turn(refusal));
    assert.deepEqual(params('tools/call'), []);
    if (!Object.keys(options).length) continue;
    await client.send(turn(action('go')));
    assert.deepEqual(
      params('tools/call').map((call) => [call.name, call.arguments]),
      [['go', { name: 'Ada' }]],
    );
  }
});

test('a failed tool is an error, as a result and as a JSON-RPC error', async (t) => {
  const failed = { isError: true, content: [{ type: 'text', text: 'No such tool' }] };
  const asResult = await start(t, answering([tool('a2ui_action')], [failed]));
  await assert.rejects(asResult.client.send(turn(action())), /The tool failed: "No such tool"/);
  const call = () => Promise.reject(Object.assign(new Error('No such tool'), { code: -32602 }));
  const asError = await start(t, () => sessionRouter({ tools: [tool('a2ui_action')], call }));
  await assert.rejects(asError.client.send(turn(action())), /No such tool.*-32602/);
  await assert.rejects(asError.client.send(turn({ callAgentFunction: {} })), /no a2ui_message tool/);
});

test('a prompt goes to a tool only if one stands out and is safe', async (t) => {
  const choose = (...tools) => choosePromptTool([tool('a2ui_action', 'name'), ...tools], ['go'])?.name;
  assert.equal(choose(tool('ask', 'query'), tool('wipe'), tool('remove', 'path')), 'ask');
  assert.equal(choose(tool('show'), tool('go')), 'show');
  assert.equal(choose(tool('wipe'), tool('show', undefined, { _meta: { ui: { resourceUri: 'a2ui://s' } } })), 'show');
  assert.equal(choose(tool('weather', 'city', { annotations: { readOnlyHint: true } })), 'weather');
  assert.equal(choose(tool('remove', 'path')), undefined);
  assert.equal(choose(tool('run', 'query', { annotations: { destructiveHint: true } })), undefined);
  assert.equal(choose(tool('show'), tool('wipe')), undefined);

  const router = answering([tool('ask', 'text'), tool('search', 'query')], []);
  await assert.rejects((await start(t, router)).client.send(prompt()), /promptTool to one of "ask, search"/);
  const { client, params } = await start(t, router, { promptTool: 'search' });
  await client.send(prompt('cats'));
  assert.deepEqual(params('tools/call')[0].arguments, { query: 'cats' });
});

test("the agent's names stay text in headers", () => {
  const schema = { properties: { region: { 'x-mcp-header': 'Region' }, bad: { 'x-mcp-header': 'a: b' } } };
  const params = { name: 'a\r\nb', arguments: { region: 'eu west', bad: 'x' } };
  assert.deepEqual(routingHeaders('tools/call', params, { inputSchema: schema }), {
    'Mcp-Method': 'tools/call',
    'Mcp-Name': `=?base64?${btoa('a\r\nb')}?=`,
    'Mcp-Param-Region': 'eu west',
  });
});

test('an older server cannot send requests to another origin', async (t) => {
  const other = await serve(t, () => {});
  const server = await serve(t, (app) =>
    app.get('/', (_, response) => eventStream(response)(other.url, { event: 'endpoint' })),
  );
  await assert.rejects(attach(t, mcp, server.url).open(), /endpoint on its own origin/);
  assert.deepEqual(other.requests, []);
});
