import assert from 'node:assert/strict';
import { test } from 'node:test';
import { InMemoryEventStore } from '@modelcontextprotocol/sdk/examples/shared/inMemoryEventStore.js';
import { mcpHandler } from '../../demo/agent/wires/mcp.js';
import { routingHeaders } from '../../dist/lib/src/transport/mcp/exchange.js';
import { choosePromptTool } from '../../dist/lib/src/transport/mcp/tools.js';
import { formAgent } from '../support/agents/agent.js';
import { Client, fails, succeeds } from '../support/agents/client.js';
import { legacySseRouter, sessionRouter, toolsOf } from '../support/agents/mcp-sdk-1.js';
import * as fixtures from '../support/agents/messages.js';
import { eventStream, gate, serve, until } from '../support/agents/server.js';

const { components, create, form, remove, write } = fixtures;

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

async function start(t, router, options, repairTurns = 0) {
  const server = await serve(t, (app) => app.use('/mcp', router()));
  const params = (wanted) => server.posted().flatMap(({ method, params }) => (method === wanted ? [params] : []));
  return {
    server,
    params,
    client: new Client(t, { transport: 'mcp', url: `${server.url}/mcp`, options, limits: { repairTurns } }),
  };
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
    const { server, client } = await start(t, () => router(agent), {}, 1);
    assert.equal(await client.streamEnded(), undefined);
    await succeeds(client.prompt('hi'));
    const { input } = await succeeds(client.repair());
    await server.kill();
    await fails(client.submit(), /Could not reach|was cut/);
    await server.restart();
    await succeeds(client.submit());
    assert.deepEqual(client.applied, [...form(), write('/note', 'Hello Ada')]);
    assert.deepEqual(client.texts, ['Here is the form.']);
    assert.deepEqual(
      agent.turns.map(({ text, messages }) => text ?? messages),
      ['hi', [{ error: input.errors[0] }], [{ action: client.lastAction.action }]],
    );
    for (const { metadata } of agent.turns) assert.deepEqual(metadata.clientCapabilities, client.store.capabilities);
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
  await succeeds(client.prompt());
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
  for (let i = 0; i < results.length; i++) await succeeds(client.prompt());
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
    for (let i = 0; i < 4; i++) await succeeds(client.prompt());
    assert.deepEqual(client.applied, [...layout, one, two, remove(), ...layout, one]);
  }
});

test('the page can name a resource and a tool to start with', async (t) => {
  const options = { resource: 'a2ui://s', tool: { name: 'load', arguments: { id: 7 } } };
  const router = answering([], [{ content: [embedded(write('/n', 7))] }], () => contents(create()));
  const { client, params } = await start(t, router, options);
  assert.equal(await client.streamEnded(), undefined);
  assert.deepEqual(client.applied, [create(), write('/n', 7)]);
  assert.deepEqual(params('tools/call')[0].arguments, { id: 7 });
  assert.deepEqual(params('initialize')[0].capabilities.a2ui.clientCapabilities, client.store.capabilities);
  assert.ok(params('initialize')[0].capabilities.extensions['io.modelcontextprotocol/ui'].mimeTypes.includes(mimeType));
});

test('an action calls the tool of its name only if the page allows that', async (t) => {
  const router = answering([tool('go', 'name'), tool('wipe')], []);
  for (const options of [{}, { allowTools: ['go'] }, { allowAction: (name) => name === 'go' }]) {
    const { client, params } = await start(t, router, options, 1);
    await succeeds(client.repair());
    client.conversation.receive(JSON.stringify(components()).replace('"go"', '"wipe"'));
    await fails(client.submit(), /"wipe" names a tool that is not in .*allowTools/);
    assert.deepEqual(params('tools/call'), []);
    if (!Object.keys(options).length) continue;
    client.conversation.receive(components());
    await succeeds(client.submit());
    assert.deepEqual(
      params('tools/call').map((call) => [call.name, call.arguments]),
      [['go', { name: 'Ada' }]],
    );
  }
});

test('a failed tool is an error, as a result and as a JSON-RPC error', async (t) => {
  const failed = { isError: true, content: [{ type: 'text', text: 'No such tool' }] };
  const asResult = await start(t, answering([tool('a2ui_action')], [failed]));
  await fails(asResult.client.submit(), /The tool failed: "No such tool"/);
  const call = () => Promise.reject(Object.assign(new Error('No such tool'), { code: -32602 }));
  const asError = await start(t, () => sessionRouter({ tools: [tool('a2ui_action')], call }));
  await fails(asError.client.submit(), /No such tool.*-32602/);
  asError.client.conversation.receive({
    version: '1.0',
    callRendererFunction: { functionCallId: 'c', callFunction: { '@call': 'none', catalogId: 'basic' } },
  });
  await until(() => asError.client.errors.some(({ message }) => /no a2ui_message tool/.test(message)));
});

test('a prompt goes to a tool only if one stands out and is safe', async (t) => {
  const choose = (...tools) => choosePromptTool([tool('a2ui_action', 'name'), ...tools], ['go'])?.name;
  assert.equal(choose(tool('ask', 'query'), tool('wipe'), tool('remove', 'path')), 'ask');
  assert.equal(choose(tool('show'), tool('go')), 'show');
  assert.equal(choose(tool('wipe'), tool('show', undefined, { _meta: { ui: { resourceUri: 'a2ui://s' } } })), 'show');
  assert.equal(choose(tool('weather', 'city', { annotations: { readOnlyHint: true } })), 'weather');
  for (const query of [{ anyOf: [{ type: 'string' }, { type: 'null' }] }, { type: ['string', 'null'] }]) {
    assert.equal(choose({ name: 'ask', inputSchema: { properties: { query } } }, tool('wipe')), 'ask');
  }
  assert.equal(choose(tool('remove', 'path')), undefined);
  assert.equal(choose(tool('run', 'query', { annotations: { destructiveHint: true } })), undefined);
  assert.equal(choose(tool('show'), tool('wipe')), undefined);

  const router = answering([tool('ask', 'text'), tool('search', 'query')], []);
  await fails((await start(t, router)).client.prompt(), /promptTool to one of "ask, search"/);
  const { client, params } = await start(t, router, { promptTool: 'search' });
  await succeeds(client.prompt('cats'));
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
  assert.match(await new Client(t, { transport: 'mcp', url: server.url }).streamEnded(), /endpoint on its own origin/);
  assert.deepEqual(other.requests, []);
});

test('an action and an error go to generic tools, or to those that the page names', async (t) => {
  const taking = (name, ...fields) => ({
    name,
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(fields.map((key) => [key, {}])),
      additionalProperties: false,
    },
  });
  const tools = ['action', 'press'].map((name) => taking(name, 'name', 'context'));
  tools.push(taking('error', 'code', 'message'), taking('complain', 'code'), tool('greet', 'name'));
  const whole = { name: 'go', context: { name: 'Ada' } };
  for (const [options, expected] of [
    [{}, ['action', whole, 'error', ['code', 'message']]],
    [{ actionTool: 'press', errorTool: 'complain' }, ['press', whole, 'complain', ['code']]],
    [{ actionTool: { go: 'greet' } }, ['greet', whole.context, 'error', ['code', 'message']]],
  ]) {
    const { client, params } = await start(t, answering(tools, []), options, 1);
    await succeeds(client.submit());
    await succeeds(client.repair());
    const [action, error] = params('tools/call');
    assert.deepEqual([action.name, action.arguments, error.name, Object.keys(error.arguments)], expected);
  }
});

for (const [name, router] of Object.entries({ 'streamable HTTP': sessionRouter, 'the older SSE': legacySseRouter })) {
  test(`stop cancels the call over ${name}`, async (t) => {
    let signal;
    const call = (_, extra) => {
      ({ signal } = extra);
      return gate();
    };
    const { client } = await start(t, () => router({ tools: [tool('ask', 'text')], call }));
    const turn = client.prompt();
    await until(() => signal);
    client.conversation.stop();
    await until(() => signal.aborted);
    assert.deepEqual([(await turn).outcome, client.diagnostics], ['stopped', []]);
  });
}

test('closing ends the session, and a surface that is left starts another', async (t) => {
  const { server, client, params } = await start(t, () => sessionRouter(toolsOf(formAgent())));
  await succeeds(client.prompt());
  const session = server.requests.at(-1).headers['mcp-session-id'];
  client.conversation.disconnect();
  await until(() => server.requests.at(-1).method === 'DELETE');
  assert.equal(server.requests.at(-1).headers['mcp-session-id'], session);
  await succeeds(client.submit());
  assert.equal(params('initialize').length, 2);
});
