import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WebSocket, WebSocketServer } from 'ws';
import { websocket } from '../../dist/lib/src/transport/websocket.js';
import { attach, openInBackground } from '../support/agents/link.js';
import { action, create, form, metadata, prompt, refusal, turn, write } from '../support/agents/messages.js';
import { serve, until } from '../support/agents/server.js';

// Node 20 has no WebSocket of its own, and this one throws an error that has no listener, where a browser's does not.
globalThis.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.on('error', () => {});
  }
};

async function start(t, onConnection = () => {}) {
  const sockets = [];
  const frames = [];
  const server = await serve(t, (_, http) =>
    new WebSocketServer({ server: http }).on('connection', (socket) => {
      sockets.push(socket.on('message', (frame) => frames.push(JSON.parse(frame))));
      onConnection(socket, sockets.length);
    }),
  );
  return { server, sockets, frames, client: attach(t, websocket, server.url.replace('http', 'ws')) };
}

test('binary and text frames apply in order, and close 1000 is final', async (t) => {
  const { client, sockets } = await start(t, (socket) => {
    socket.send(Buffer.from(JSON.stringify(create())));
    socket.send(JSON.stringify(write('/a', 1)));
    socket.close(1000);
  });
  await client.open();
  assert.deepEqual([client.applied, client.reports, sockets.length], [[create(), write('/a', 1)], [], 1]);
  await assert.rejects(client.send(turn(action())), /is not open, so nothing was sent/);
});

test('a turn waits for the first connection and goes as one frame', async (t) => {
  const { client, frames } = await start(t, (socket) => socket.once('message', () => socket.send('Hello.')));
  openInBackground(client);
  assert.equal(await client.send(prompt('hi')), 'sent');
  assert.deepEqual(frames, [{ messages: [], metadata, text: 'hi' }]);
  assert.equal(await client.send(turn(refusal)), 'sent', 'an error expects no answer');
});

test('a dropped socket reconnects, drops the replay, and never delivers an action late', async (t) => {
  const { client, sockets, frames } = await start(t, (socket, count) => {
    for (const message of form()) socket.send(JSON.stringify(message));
    if (count === 2) socket.send(JSON.stringify(write('/note', 'Back')));
  });
  openInBackground(client);
  await until(() => client.applied.length === 3);
  sockets[0].terminate();
  await until(() => client.statuses.includes('reconnecting'));
  await assert.rejects(client.send(turn(action())), /nothing was sent/);
  await until(() => client.applied.length > 3);
  await client.send(turn(refusal));
  await until(() => frames.length);
  assert.deepEqual(client.applied, [...form(), write('/note', 'Back')]);
  assert.deepEqual(frames, [turn(refusal)]);
});

test('an action fails if the socket closes before any answer', async (t) => {
  const { client } = await start(t, (socket) => socket.on('message', () => socket.terminate()));
  openInBackground(client);
  await assert.rejects(client.send(turn(action())), /closed before the agent answered/);
});

test('a policy violation and a socket that never opened are final', async (t) => {
  const { client, server } = await start(t, (socket) => socket.close(1008, 'Log in'));
  await assert.rejects(client.open(), /closed \(code 1008, "Log in"\)/);
  await server.kill();
  await assert.rejects(attach(t, websocket, server.url.replace('http', 'ws')).open(), /could not be opened/);
});
