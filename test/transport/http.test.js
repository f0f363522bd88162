import assert from 'node:assert/strict';
import { test } from 'node:test';
import { http } from '../../dist/lib/src/transport/http.js';
import { websocket } from '../../dist/lib/src/transport/websocket.js';
import { selectTransport } from '../../dist/lib/src/conversation/transports.js';
import { Client, fails, succeeds } from '../support/agents/client.js';
import { create, form, write } from '../support/agents/messages.js';
import { eventStream, serve, sever, until } from '../support/agents/server.js';

const jsonl = (messages) => messages.map((message) => JSON.stringify(message)).join('\n');

test('the transport follows the attribute, else the scheme', async () => {
  assert.equal(selectTransport(null, 'https://agent.test/'), http);
  assert.equal(await selectTransport('', 'WSS://agent.test/').load(5000), websocket);
  assert.equal((await selectTransport('ag-ui', 'https://agent.test/').load(5000)).name, 'agUi');
  assert.equal((await selectTransport('mcp-app', '').load(5000)).name, 'mcpApp');
  assert.throws(() => selectTransport('constructor', 'https://agent.test/'), /Unknown transport.*a2a, ag-ui, mcp/);
  assert.throws(() => selectTransport('a2a', ''), /needs a src/);
});

test('src is read as text, and there is no way back without an action URL', async (t) => {
  const server = await serve(t, (app) => app.get('/', (_, response) => response.type('txt').send(jsonl(form()))));
  const client = new Client(t, { url: server.url });
  assert.equal(await client.streamEnded(), undefined);
  assert.deepEqual(client.applied, form());
  await fails(client.prompt(), /no way back/);
});

test('a turn is POSTed and the response is read, also without a src', async (t) => {
  const server = await serve(t, (app) =>
    app.post('/', ({ body }, response) => {
      if (body.text) return response.json(form());
      eventStream(response)(write('/note', 'Done'));
      response.end();
    }),
  );
  const client = new Client(t, { actionUrl: server.url });
  await succeeds(client.prompt('hi'));
  await succeeds(client.submit());
  assert.deepEqual(
    server.posted().map(({ messages, text, metadata }) => [messages, text, metadata.a2uiClientCapabilities]),
    [
      [[], 'hi', client.store.capabilities],
      [[client.lastAction], undefined, client.store.capabilities],
    ],
  );
  assert.deepEqual(client.applied, [...form(), write('/note', 'Done')]);
});

test('faults name their cause, but not the query', async (t) => {
  const server = await serve(t, (app) =>
    app
      .get('/page', (_, response) => response.send('<!doctype html>'))
      .get('/cut', (_, response) => response.type('txt').write('{"version"', () => sever(response))),
  );
  const open = (path) => new Client(t, { url: `${server.url}${path}?token=secret` }).streamEnded();
  assert.match(await open('/missing'), /\/missing answered HTTP 404\.$/);
  assert.match(await open('/page'), /\/page answered with an HTML page/);
  assert.match(await open('/cut'), /\/cut was cut/);
  await server.kill();
  assert.match(await open('/page'), /Could not reach \S+\/page \(/);
});

test('a POST is never repeated, even when its events have ids', async (t) => {
  const server = await serve(t, (app) =>
    app.post('/', (_, response) => {
      eventStream(response)(create(), { id: 1, retry: 1 });
      sever(response);
    }),
  );
  const client = new Client(t, { actionUrl: server.url });
  await fails(client.submit(), /was cut/);
  assert.equal(server.requests.length, 1);
});

test('aborting closes the stream', async (t) => {
  const server = await serve(t, (app) => app.get('/', (_, response) => eventStream(response)(form())));
  const client = new Client(t, { url: server.url });
  await until(() => client.applied.length);
  client.conversation.disconnect();
  await until(() => !server.requests[0].open);
  assert.deepEqual(client.diagnostics, []);
});
