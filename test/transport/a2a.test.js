import assert from 'node:assert/strict';
import { test } from 'node:test';
import { basicCatalog } from '../../dist/lib/src/index.js';
import { Client, fails, succeeds } from '../support/agents/client.js';
import { BASIC, components, create, form, layout, remove, write } from '../support/agents/messages.js';
import { eventStream, flood, serve, sever } from '../support/agents/server.js';

const mediaType = 'application/a2ui+json';
const CARD = '/.well-known/agent-card.json';

const card = (url, streaming = true) => ({
  supportedInterfaces: [
    { url: '/grpc', protocolBinding: 'GRPC', protocolVersion: '1.0' },
    { url, protocolBinding: 'JSONRPC', protocolVersion: '1.0', tenant: 'acme' },
  ],
  capabilities: { streaming },
});

const ui = (...data) => ({ data, mediaType });
const said = (messageId, ...parts) => ({ messageId, role: 'ROLE_AGENT', parts });
const status = (message, state = 'WORKING') => ({
  statusUpdate: { taskId: 'T', contextId: 'C', status: { state: `TASK_STATE_${state}`, message } },
});
const artifact = (parts, more) => ({ artifactUpdate: { taskId: 'T', artifact: { artifactId: 'A', parts }, ...more } });

/** Answers each call with the next list of results. */
const rpc = (answers) => (request, response) => {
  const send = eventStream(response);
  for (const result of answers.shift()) send({ jsonrpc: '2.0', id: request.body.id, result });
  response.end();
};

async function start(t, answers, streaming) {
  const server = await serve(t, (app) =>
    app.get(CARD, (_, response) => response.json(card('/rpc', streaming))).post('/rpc', rpc(answers)),
  );
  // The scripts send updates with no surface to go to, which must start no further turn.
  return { server, client: new Client(t, { transport: 'a2a', url: server.url, limits: { repairTurns: 0 } }) };
}

/** The client after one prompt for each list of results. */
async function after(t, ...turns) {
  const { client } = await start(t, [...turns]);
  for (let i = 0; i < turns.length; i++) await succeeds(client.prompt());
  return client;
}

test('every shape of data part is read, as one batch, and other data is not', async (t) => {
  const writes = [1, 2, 3, 4, 5, 6].map((n) => write('/n', n));
  const client = await after(t, [
    {
      message: said(
        'm',
        ui(writes[0]),
        { data: writes[1], metadata: { mimeType: 'application/json+a2ui' } },
        { data: { value: [writes[2]] }, metadata: { data_part_compat: true, mimeType: mediaType } },
        { data: writes[3], mimeType: mediaType },
        { data: { messages: [writes[4]] }, mediaType },
        { data: writes[5] },
        { data: { name: 'search', args: {} }, mediaType: 'application/json' },
        { url: 'report.pdf' },
      ),
    },
  ]);
  assert.deepEqual(client.batches, [writes]);
});

test("the answer uses the agent's media type, its tenant and its context", async (t) => {
  const old = { data: { ...create(), version: 'v0.9.1' }, metadata: { mimeType: 'application/json+a2ui' } };
  const { server, client } = await start(t, [[status(said('m', old), 'COMPLETED')], [status()]]);
  await succeeds(client.prompt());
  await succeeds(client.submit());
  const { tenant, message } = server.posted()[1].params;
  assert.deepEqual([tenant, message.contextId, message.parts[0].mediaType], ['acme', 'C', 'application/json+a2ui']);
});

test('a task applies unseen history, then artifacts, then its status, and skips the user', async (t) => {
  const last = said('m2', ui(write('/n', 1)));
  const history = [{ ...said('u', ui(write('/mine', 1))), role: 'ROLE_USER' }, said('m1', ui(create())), last];
  const artifacts = [{ artifactId: 'A', parts: [ui(components())] }];
  const task = { id: 'T', history, artifacts, status: { state: 'TASK_STATE_INPUT_REQUIRED', message: last } };
  const client = await after(t, [{ task }], [{ task }]);
  assert.deepEqual(client.applied, [create(), components(), write('/n', 1)]);
});

test('an artifact is extended by append, and otherwise replaced', async (t) => {
  const [one, two] = [write('/n', 1), write('/n', 2)];
  const client = await after(t, [
    artifact([ui(create())]),
    artifact([ui(one)], { append: true }),
    artifact([ui(create(), two)]),
    artifact([ui(create(), one)]),
    { task: { id: 'T', status: {}, artifacts: [{ artifactId: 'A', parts: [ui(create()), ui(one)] }] } },
  ]);
  assert.deepEqual(client.applied, [create(), one, two, one]);
});

test('an artifact sent again in a later turn is applied again', async (t) => {
  const reset = artifact([ui(write('/name', ''))]);
  const client = await after(t, [reset, reset], [reset]);
  assert.equal(client.applied.length, 2);
});

test('cumulative statuses, and a last artifact that repeats them, are applied once', async (t) => {
  const parts = [{ text: 'Here.' }, ...form().map((message) => ui(message))];
  const statuses = [2, 3, 4].map((count) => status(said(`m${count}`, ...parts.slice(0, count))));
  const client = await after(t, [...statuses, artifact([ui(...form())])]);
  assert.deepEqual([client.applied, client.texts], [form(), ['Here.']]);
});

test('what only looks like a repeat is applied', async (t) => {
  const batches = [form(), [write('/n', 1)], [write('/n', 2)], [write('/n', 1)], [remove()], form()];
  const client = await after(
    t,
    batches.map((batch, index) => status(said(`m${index}`, ui(...batch)))),
  );
  assert.deepEqual(client.applied, batches.flat());
  assert.deepEqual([client.data(), client.errors], [{ name: '', note: 'Ready' }, []]);
});

test("a model's raw text renders, also in pieces, and not twice beside a data part", async (t) => {
  const text = `Sure. <a2ui-json>${JSON.stringify(form())}</a2ui-json>`;
  const pieces = text.match(/.{1,7}/g).map((piece, index) => artifact([{ text: piece }], { append: index > 0 }));
  assert.deepEqual((await after(t, pieces)).applied, form());
  assert.deepEqual((await after(t, [{ message: said('m', { text }, ui(...form())) }])).applied, form());
});

test('prose that quotes other JSON stays prose, and a growing artifact is said once', async (t) => {
  const client = await after(t, [artifact([{ text: 'Use' }]), artifact([{ text: 'Use {"a": 1}.' }])]);
  assert.deepEqual([client.applied, client.texts], [[], ['Use {"a": 1}.']]);
});

test('a blocking answer that is still working is polled', async (t) => {
  const task = (state, message) => ({ id: 'T', status: { state, message } });
  const answers = [[{ task: task('TASK_STATE_WORKING') }], [task('TASK_STATE_COMPLETED', said('m', ui(create())))]];
  const { server, client } = await start(t, answers, false);
  await succeeds(client.prompt());
  assert.deepEqual([client.applied, server.posted()[1].method], [[create()], 'GetTask']);
});

test('a stream that ends without a word is an error', async (t) => {
  await fails((await start(t, [[]])).client.prompt(), /without answering/);
});

test('the card is found at the root when src is the endpoint, and its absence is named', async (t) => {
  const { server } = await start(t, [[status()]]);
  await succeeds(new Client(t, { transport: 'a2a', url: `${server.url}/rpc` }).prompt());
  assert.match(
    await new Client(t, { transport: 'a2a', url: `${server.url}/none.json` }).streamEnded(),
    /no agent card at \S+none\.json/,
  );
});

test('credentials follow a card to another origin only if the page allows it', async (t) => {
  const other = await serve(t, (app) =>
    app.post('/', (request, response) =>
      request.get('X-Key') ? rpc([[status()]])(request, response) : response.sendStatus(401),
    ),
  );
  const server = await serve(t, (app) => app.get(CARD, (_, response) => response.json(card(other.url))));
  const headers = { 'X-Key': 'secret' };
  await fails(new Client(t, { transport: 'a2a', url: server.url, headers }).prompt(), /HTTP 401.*allowOrigins/);
  await new Client(t, { transport: 'a2a', url: server.url, headers, options: { allowOrigins: [other.url] } }).prompt();
  assert.deepEqual(
    other.requests.map((request) => request.headers['x-key']),
    [undefined, 'secret'],
  );
});

test('a card must name an HTTP endpoint, and must end', async (t) => {
  const server = await serve(t, (app) =>
    app
      .get('/data.json', (_, response) => response.json(card('data:,hello')))
      .get('/endless.json', (_, response) => flood(response, '['.repeat(4096))),
  );
  const open = (path) =>
    new Client(t, { transport: 'a2a', url: server.url + path, limits: { messageSize: 100_000 } }).streamEnded();
  assert.match(await open('/data.json'), /not an HTTP URL/);
  assert.match(await open('/endless.json'), /"messageSize"/);
});

const words = (...texts) => texts.map((text, index) => status(said(`m${index}`, { text })));

test('statuses are the tokens of one text, or sentences of their own, and none is lost for being like another', async (t) => {
  assert.deepEqual((await after(t, words('1', '0', '0', ' km', '.', ' Go', '.'))).texts, ['100 km. Go.']);
  assert.deepEqual((await after(t, words('Searching…', 'Done.', 'Done.'))).texts, ['Searching…', 'Done.', 'Done.']);
});

test('a text that is streamed, then sent whole, then sent as the artifact, is said and applied once', async (t) => {
  const text = `Sure. <a2ui-json>${JSON.stringify(form())}</a2ui-json> Bye.`;
  const client = await after(t, [...words(...text.match(/.{1,30}/g), text), artifact([{ text }], { lastChunk: true })]);
  assert.deepEqual([client.applied, client.texts, client.diagnostics], [form(), ['Sure. ', ' Bye.'], []]);
});

test('a status that starts the turn over shows what it says, though all of it has come before', async (t) => {
  const batches = [[create(), layout('List')], [layout('Confirm deletion?')], [create(), layout('List')]];
  const client = await after(
    t,
    batches.map((batch, index) => status(said(`m${index}`, ui(...batch)))),
  );
  assert.deepEqual([client.render()[0].props.text, client.diagnostics], ['List', []]);
});

test('thoughts are neither prose nor applied', async (t) => {
  const thought = { text: `Perhaps ${JSON.stringify(create('draft'))}`, metadata: { adk_thought: true } };
  const client = await after(t, [{ message: said('m', thought, { text: 'Hi.' }) }]);
  assert.deepEqual([client.texts, client.applied], [['Hi.'], []]);
});

test('a text copy of a tool result is no second answer', async (t) => {
  const copy = { text: JSON.stringify({ validated_a2ui_json: form() }) };
  const client = await after(t, [status(said('m', ...form().map((message) => ui(message)), copy), 'COMPLETED')]);
  assert.deepEqual([client.applied, client.texts, client.diagnostics], [form(), [], []]);
});

test("a model's error in a status that is still working fails the turn, streamed or polled", async (t) => {
  const message = { ...said('m', { text: 'Quota exceeded' }), metadata: { adk_error_code: 'RESOURCE_EXHAUSTED' } };
  const task = { id: 'T', status: { state: 'TASK_STATE_WORKING', message } };
  for (const [streaming, results] of [
    [true, [{ statusUpdate: { ...status(message).statusUpdate, final: true } }]],
    [true, [status(message), artifact(message.parts), status(undefined, 'COMPLETED')]],
    [false, [{ task }]],
  ]) {
    const { client } = await start(t, [results], streaming);
    await fails(client.prompt(), /RESOURCE_EXHAUSTED: Quota exceeded/);
    assert.deepEqual(client.texts, []);
  }
  const recovered = await after(t, [status(message), status(said('n', { text: 'Hi.' }), 'COMPLETED')]);
  assert.deepEqual(recovered.texts, ['Hi.']);
});

test('a task that the agent calls finished with -32602 is left, and the turn goes to a new one', async (t) => {
  const server = await serve(t, (app) =>
    app
      .get(CARD, (_, response) => response.json(card('/rpc')))
      .post('/rpc', (request, response) => {
        if (!request.body.params.message.taskId) return rpc([[status(undefined, 'INPUT_REQUIRED')]])(request, response);
        response.json({ jsonrpc: '2.0', error: { code: -32602, message: 'Task T is in terminal state: failed' } });
      }),
  );
  const client = new Client(t, { transport: 'a2a', url: server.url });
  await succeeds(client.prompt());
  await succeeds(client.prompt());
  assert.deepEqual(
    server.posted().map(({ params }) => params.message.taskId),
    [undefined, 'T', undefined],
  );
});

test('a cut task that never moves again fails the turn, though its stream is kept alive', async (t) => {
  const task = { id: 'T', status: { state: 'TASK_STATE_WORKING' } };
  const server = await serve(t, (app) =>
    app
      .get(CARD, (_, response) => response.json(card('/rpc')))
      .post('/rpc', ({ body }, response) => {
        eventStream(response)({ jsonrpc: '2.0', id: body.id, result: { task } });
        if (body.method === 'SendStreamingMessage') return sever(response);
        if (body.method !== 'SubscribeToTask') return response.end();
        const timer = setInterval(() => response.write(': ping\n\n'), 50);
        response.on('close', () => clearInterval(timer));
      }),
  );
  const client = new Client(t, { transport: 'a2a', url: server.url, limits: { silence: 1500 } });
  await fails(client.prompt(), /was cut.*has not moved since/);
  assert.equal(server.posted().at(-1).method, 'SubscribeToTask');
});

test('history whose keys come back in another order is not applied again', async (t) => {
  const reversed = (value) =>
    JSON.parse(JSON.stringify(value), (_, it) =>
      it?.constructor === Object ? Object.fromEntries(Object.entries(it).reverse()) : it,
    );
  const first = said('m', ui(...form()));
  const task = { id: 'T', history: [reversed(first)], status: { state: 'TASK_STATE_WORKING' } };
  const { client } = await start(t, [[status(first, 'INPUT_REQUIRED')], [{ task }]]);
  await succeeds(client.prompt());
  await succeeds(client.type(['name'], 'Ada').prompt());
  assert.deepEqual([client.applied, client.data().name], [form(), 'Ada']);
});

test('the capabilities have the one shape that the card asks for, and inline catalogs only if it accepts them', async (t) => {
  const catalogs = [basicCatalog, basicCatalog.extend({ id: 'own', inline: true })];
  async function sentFor(...offers) {
    const extensions = offers.map(([version, params]) => ({
      uri: `https://a2ui.org/a2a-extension/a2ui/${version}`,
      params,
    }));
    const offered = { ...card('/rpc'), capabilities: { streaming: true, extensions } };
    const server = await serve(t, (app) =>
      app.get(CARD, (_, response) => response.json(offered)).post('/rpc', rpc([[status()]])),
    );
    await succeeds(new Client(t, { transport: 'a2a', url: server.url, catalogs }).prompt());
    return server.posted()[0].params.message.metadata;
  }
  const supportedCatalogIds = [BASIC, BASIC.replace('v0_9', 'v0_9_1'), 'own'];
  assert.deepEqual(await sentFor(['v0.8'], ['v0.9']), { a2uiClientCapabilities: { 'v0.9': { supportedCatalogIds } } });
  assert.deepEqual(Object.keys((await sentFor(['v0.8'])).a2uiClientCapabilities), ['supportedCatalogIds']);
  assert.deepEqual(Object.keys(await sentFor(['v1.0'])), ['a2uiRendererCapabilities']);
  const accepting = await sentFor(['v0.9.1', { acceptsInlineCatalogs: true }]);
  assert.equal(accepting.a2uiClientCapabilities['v0.9'].inlineCatalogs[0].catalogId, 'own');
  assert.doesNotMatch(JSON.stringify(await sentFor()), /inlineCatalogs/);
});
