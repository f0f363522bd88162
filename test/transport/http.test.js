import assert from 'node:assert/strict';
import { test } from 'node:test';
import { http } from '../../dist/lib/src/transport/http.js';
import { selectTransport } from '../../dist/lib/src/conversation/transports.js';
import { websocket } from '../../dist/lib/src/transport/websocket.js';
import { attach, openInBackground } from '../support/agents/link.js';
import { action, create, form, metadata, prompt, turn, write } from '../support/agents/messages.js';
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
  const client = attach(t, http, server.url);
  await client.open();
  assert.deepEqual(client.applied, form());
  assert.equal(client.send, undefined);
});

test('a turn is POSTed and the response is read, also without a src', async (t) => {
  const server = await serve(t, (app) =>
    app.post('/', ({ body }, response) => {
      if (body.text) return response.json(form());
      eventStream(response)(write('/note', 'Done'));
      response.end();
    }),
  );
  const client = attach(t, http, '', { actionUrl: server.url });
  await client.open();
  assert.equal(await client.send(prompt('hi')), undefined);
  await client.send(turn(action()));
  assert.deepEqual(server.posted(), [
    { messages: [], metadata, text: 'hi' },
    { messages: [action()], metadata },
  ]);
  assert.deepEqual(client.applied, [...form(), write('/note', 'Done')]);
});

test('an empty answer is "sent" only while a stream stands', async (t) => {
  let stream;
  const server = await serve(t, (app) =>
    app
      .get('/', (_, response) => eventStream((stream = response))(create()))
      .post('/', ({ body }, response) => (body.text ? response.json(form('t')) : response.type('html').send(''))),
  );
  const client = attach(t, http, server.url, { actionUrl: server.url });
  const opened = client.open();
  await until(() => client.applied.length);
  assert.equal(await client.send(turn(action())), 'sent');
  assert.equal(await client.send(prompt()), undefined);
  stream.end();
  await opened;
  assert.equal(await client.send(turn(action())), undefined);
});

test('faults name their cause, but not the query', async (t) => {
  const server = await serve(t, (app) =>
    app
      .get('/page', (_, response) => response.send('<!doctype html>'))
      .get('/cut', (_, response) => response.type('txt').write('{"version"', () => sever(response))),
  );
  const open = (path) => attach(t, http, `${server.url}${path}?token=secret`).open();
  await assert.rejects(open('/missing'), /\/missing answered HTTP 404\.$/);
  await assert.rejects(open('/page'), /\/page answered with an HTML page/);
  await assert.rejects(open('/cut'), /\/cut was cut/);
  await server.kill();
  await assert.rejects(open('/page'), /Could not reach \S+\/page \(/);
});

test('a POST is never repeated, even when its events have ids', async (t) => {
  const server = await serve(t, (app) =>
    app.post('/', (_, response) => {
      eventStream(response)(create(), { id: 1, retry: 1 });
      sever(response);
    }),
  );
  const client = attach(t, http, '', { actionUrl: server.url });
  await assert.rejects(client.send(turn(action())), /was cut/);
  assert.equal(server.requests.length, 1);
});

test('aborting closes the stream', async (t) => {
  const server = await serve(t, (app) => app.get('/', (_, response) => eventStream(response)(create())));
  const client = attach(t, http, server.url);
  openInBackground(client);
  await until(() => client.applied.length);
  client.abort();
  await until(() => !server.requests[0].open);
  assert.deepEqual(client.reports, []);
});
