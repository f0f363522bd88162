import express from 'express';
import { WebSocketServer } from 'ws';
import { isLoopback } from '../cors.js';

export const json = express.json({ limit: '4mb' });

const asText = (reply) => (typeof reply === 'string' ? reply : JSON.stringify(reply));

/** `?quiet` opens a stream without the booking form, for a chat that starts empty. */
const opening = (url) => ({ greeting: !new URL(url, 'http://localhost').searchParams.has('quiet') });

/** GET streams the opening, and POST the answer to a turn. */
function streamRouter(agent, type, encode) {
  async function stream(turn, response) {
    if (turn.greeting === false && !type.includes('event-stream')) return response.sendStatus(204);
    response.set({ 'Content-Type': `${type}; charset=utf-8`, 'Cache-Control': 'no-store' }).flushHeaders();
    for await (const reply of agent(turn)) response.write(encode(reply));
    response.end();
  }
  return express
    .Router()
    .get('/', (request, response) => stream(opening(request.url), response))
    .post('/', json, (request, response) => stream(request.body, response));
}

export const jsonlRouter = (agent) =>
  streamRouter(agent, 'application/jsonl', (reply) => `${[reply].flat().map(asText).join('\n')}\n`);

export const sseRouter = (agent) => streamRouter(agent, 'text/event-stream', (reply) => `data: ${asText(reply)}\n\n`);

export function attachWebSocket(server, path, agent) {
  const verifyClient = ({ origin }) => !origin || isLoopback(origin);
  new WebSocketServer({ server, path, verifyClient }).on('connection', (socket, request) => {
    async function answer(readTurn) {
      try {
        for await (const reply of agent(readTurn())) socket.send(asText(reply));
      } catch {
        socket.close(1011, 'The turn could not be answered.');
      }
    }
    socket.on('error', () => socket.terminate());
    socket.on('message', (frame) => answer(() => JSON.parse(frame)));
    answer(() => opening(request.url));
  });
}
