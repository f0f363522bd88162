import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WebSocketServer } from 'ws';
import { Client, fails, succeeds } from '../support/agents/client.js';
import { form, write } from '../support/agents/messages.js';
import { serve, until } from '../support/agents/server.js';

async function start(t, onConnection = () => {}, settings = {}) {
  const sockets = [];
  const frames = [];
  const server = await serve(t, (_, http) =>
    new WebSocketServer({ server: http }).on('connection', (socket) => {
      sockets.push(socket.on('message', (frame) => frames.push(JSON.parse(frame))));
      onConnection(socket, sockets.length);
    }),
  );
  return { server, sockets, frames, client: new Client(t, { url: server.url.replace('http', 'ws'), ...settings }) };
}

test('binary and text frames apply in order, and close 1000 is final', async (t) => {
  const { client, sockets } = await start(t, (socket) => {
    socket.send(Buffer.from(JSON.stringify(form())));
    socket.send(JSON.stringify(write('/a', 1)));
    socket.close(1000);
  });
  assert.equal(await client.streamEnded(), undefined);
  assert.deepEqual([client.applied, client.diagnostics, sockets.length], [[...form(), write('/a', 1)], [], 1]);
  await fails(client.submit(), /is not open, so nothing was sent/);
});

test('a turn waits for the first connection and goes as one frame', async (t) => {
  const { client, frames } = await start(t, (socket) => socket.once('message', () => socket.send('Hello.')));
  const { parts } = await succeeds(client.prompt('hi'));
  assert.deepEqual(parts, [{ type: 'text', text: 'Hello.' }]);
  assert.deepEqual(
    frames.map(({ messages, text }) => [messages, text]),
    [[[], 'hi']],
  );
});

test('a dropped socket reconnects, drops the replay, and never delivers an action late', async (t) => {
  const { client, sockets, frames } = await start(t, (socket, count) => {
    for (const message of form()) socket.send(JSON.stringify(message));
    if (count === 2) socket.send(JSON.stringify(write('/note', 'Back')));
  });
  await until(() => client.applied.length === 3);
  sockets[0].terminate();
  await until(() => client.statuses.includes('reconnecting'));
  await fails(client.submit(), /nothing was sent/);
  await until(() => client.applied.length > 3);
  void client.prompt('later');
  await until(() => frames.length);
  assert.deepEqual(client.applied, [...form(), write('/note', 'Back')]);
  assert.deepEqual(
    frames.map(({ text }) => text),
    ['later'],
  );
});

test('an action fails if the socket closes before any answer', async (t) => {
  const { client } = await start(t, (socket) => socket.on('message', () => socket.terminate()));
  await fails(client.submit(), /closed before the agent answered/);
});

test('a policy violation and a socket that never opened are final', async (t) => {
  const { client, server } = await start(t, (socket) => socket.close(1008, 'Log in'));
  assert.match(await client.streamEnded(), /closed \(code 1008, "Log in"\)/);
  await server.kill();
  assert.match(await new Client(t, { url: server.url.replace('http', 'ws') }).streamEnded(), /could not be opened/);
});

test('a prompt connects at once: after a refusal, and in the middle of a wait', async (t) => {
  const { server, sockets } = await start(t, (socket) => socket.on('message', () => socket.send('Hello.')));
  await server.kill();
  const client = new Client(t, { url: server.url.replace('http', 'ws') });
  assert.match(await client.streamEnded(), /could not be opened/);
  await fails(client.prompt(), /is not open/);
  await server.restart();
  await succeeds(client.prompt());
  sockets.at(-1).terminate();
  await until(() => client.status === 'reconnecting');
  assert.deepEqual((await succeeds(client.prompt())).parts, [{ type: 'text', text: 'Hello.' }]);
});

test('an action that gets no frame frees its surface after the timeout, and fails after the silence', async (t) => {
  const { client } = await start(t, undefined, { limits: { timeout: 50, silence: 600 } });
  const turn = client.submit();
  await until(() => !client.surface().busy);
  assert.equal(client.turns.at(-1).outcome, 'running');
  assert.equal((await fails(turn, /"silence" is 600/)).reason, 'silence');
});
