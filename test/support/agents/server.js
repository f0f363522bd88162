import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { cors } from '../../../demo/agent/cors.js';
import { listen } from '../../../demo/agent/listen.js';

/**
 * A server on loopback for the length of the test `t`. `mount(app, server)` adds its routes, anew at each start.
 * `requests` records all but preflights; `kill` stops it as a crash would, and `restart` takes the same port again.
 */
export async function serve(t, mount, { allowOrigins = cors } = {}) {
  const requests = [];
  let running;
  async function start(port) {
    const app = express().use(allowOrigins, express.json({ limit: '4mb' }), (request, response, next) => {
      const { method, path, headers, body } = request;
      const entry = { method, path, headers, body, open: true };
      requests.push(entry);
      response.on('close', () => (entry.open = false));
      next();
    });
    running = await listen(app, port);
    await mount(app, running.server);
  }
  await start(0);
  t.after(() => running.close());
  const { url } = running;
  return {
    url,
    requests,
    /** The bodies of the POSTs so far. */
    posted: () => requests.filter(({ method }) => method === 'POST').map(({ body }) => body),
    kill: () => running.close(),
    restart: () => start(Number(new URL(url).port)),
  };
}

/** Starts an event stream, and returns a function that sends one event. */
export function eventStream(response) {
  response.set('Content-Type', 'text/event-stream').flushHeaders();
  return (data, fields = {}) => {
    const lines = Object.entries({ ...fields, data: typeof data === 'string' ? data : JSON.stringify(data) });
    response.write(`${lines.map(([name, value]) => `${name}: ${value}\n`).join('')}\n`);
  };
}

/** Breaks the connection after what was written has left. */
export const sever = (response) => response.socket.end();

/** Writes for as long as the client reads. */
export function flood(response, chunk) {
  const pour = () => {
    while (!response.destroyed && response.write(chunk));
  };
  response.on('drain', pour);
  pour();
}

/** Waits until `condition` holds, and fails with its source if it never does. */
export async function until(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    if (tries > 2000) throw new Error(`Still false: ${condition}`);
    await sleep(10);
  }
}

/** A promise that the test resolves, to hold an agent at a chosen point. */
export function gate() {
  let open;
  return Object.assign(new Promise((resolve) => (open = resolve)), { open });
}
