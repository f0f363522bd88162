import assert from 'node:assert/strict';
import { test } from 'node:test';
import { a2a } from '../../dist/lib/src/transport/a2a/index.js';
import { attach } from '../support/agents/link.js';
import { action, components, create, form, prompt, remove, turn, write } from '../support/agents/messages.js';
import { eventStream, flood, serve } from '../support/agents/server.js';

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
  return { server, client: attach(t, a2a, server.url) };
}

/** The client after one prompt for each list of results. */
async function after(t, ...turns) {
  const { client } = await start(t, [...turns]);
  for (let i = 0; i < turns.length; i++) await client.send(prompt());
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
  assert.deepEqual(client.batches, [{ messages: writes, repeat: false }]);
});

test("the answer uses the agent's media type, its tenant and its context", async (t) => {
  const old = { data: create(), metadata: { mimeType: 'application/json+a2ui' } };
  const { server, client } = await start(t, [[status(said('m', old), 'COMPLETED')], [status()]]);
  await client.send(prompt());
  await client.send(turn({ ...action(), version: 'v0.9.1' }));
  const { tenant, message } = server.posted()[1].params;
  assert.deepEqual([tenant, message.contextId, message.parts[0].mediaType], ['acme', 'C', 'application/json+a2ui']);
});

test('a task applies unseen history, then artifacts, then its status, and skips the user', async (t) => {
  const last = said('m2', ui(write('/n', 1)));
  const history = [{ ...said('u', ui(action())), role: 'ROLE_USER' }, said('m1', ui(create())), last];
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
  assert.ok(client.batches.every(({ repeat }) => !repeat));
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
  await client.send(prompt());
  assert.deepEqual([client.applied, server.posted()[1].method], [[create()], 'GetTask']);
});

test('a stream that ends without a word is an error', async (t) => {
  await assert.rejects(after(t, []), /without answering/);
});

test('the card is found at the root when src is the endpoint, and its absence is named', async (t) => {
  const { server } = await start(t, [[status()]]);
  await attach(t, a2a, `${server.url}/rpc`).send(prompt());
  await assert.rejects(attach(t, a2a, `${server.url}/none.json`).open(), /no agent card at \S+none\.json/);
});

test('credentials follow a card to another origin only if the page allows it', async (t) => {
  const other = await serve(t, (app) =>
    app.post('/', (request, response) =>
      request.get('X-Key') ? rpc([[status()]])(request, response) : response.sendStatus(401),
    ),
  );
  const server = await serve(t, (app) => app.get(CARD, (_, response) => response.json(card(other.url))));
  const headers = { 'X-Key': 'secret' };
  await assert.rejects(attach(t, a2a, server.url, { headers }).send(prompt()), /HTTP 401.*allowOrigins/);
  await attach(t, a2a, server.url, { headers, options: { allowOrigins: [other.url] } }).send(prompt());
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
  const open = (path) => attach(t, a2a, server.url + path, { limits: { messageSize: 100_000 } }).open();
  await assert.rejects(open('/data.json'), /not an HTTP URL/);
  await assert.rejects(open('/endless.json'), /"messageSize"/);
});
