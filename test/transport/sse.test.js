import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTask } from 'node:timers/promises';
import { http } from '../../dist/lib/src/transport/http.js';
import { attach } from '../support/agents/link.js';
import { components, create, form, write } from '../support/agents/messages.js';
import { eventStream, flood, serve, sever, until } from '../support/agents/server.js';

/** Answers each connection with the next script, and with 204 after the last. */
async function scripted(t, scripts, settings) {
  const server = await serve(t, (app) =>
    app.get('/', (_, response) => {
      const script = scripts.shift();
      if (typeof script === 'function') script(eventStream(response), response);
      else response.sendStatus(script ?? 204);
    }),
  );
  return { server, client: attach(t, http, server.url, settings) };
}

/** A connection that sends `messages` and is then cut. With `firstId`, they are numbered from it. */
const cutAfter = (messages, firstId) => (send, response) => {
  messages.forEach((message, index) => send(message, { retry: 1, ...(firstId && { id: firstId + index }) }));
  sever(response);
};

const on = write('/light', 'on');
const off = write('/light', 'off');

test('named events, split characters and an unterminated last event all arrive', async (t) => {
  const last = write('/note', '日本語');
  const { server, client } = await scripted(t, [
    async (send, response) => {
      send(create(), { event: 'a2ui' });
      send('{}', { event: 'ping' });
      response.write(': comment\r\n\r\n');
      for (const byte of Buffer.from(`data: ${JSON.stringify(last)}`)) await nextTask(response.write(Buffer.of(byte)));
      response.end();
    },
  ]);
  await client.open();
  assert.deepEqual(client.applied, [create(), last]);
  assert.equal(server.requests.length, 1, 'a clean end without ids is final');
});

test('[DONE] ends the stream, and an error event is reported', async (t) => {
  const { server, client } = await scripted(t, [
    (send) => {
      send('overloaded', { event: 'error', retry: 1 });
      send('[DONE]');
    },
  ]);
  await client.open();
  assert.match(client.reports[0].message, /overloaded/);
  assert.deepEqual([client.texts, server.requests.length], [[], 1]);
});

test('a cut stream resumes from Last-Event-ID, until 204', async (t) => {
  const { server, client } = await scripted(t, [cutAfter(form(), 1), cutAfter([on], 4)]);
  await client.open();
  assert.deepEqual(client.applied, [...form(), on]);
  assert.deepEqual(
    server.requests.map(({ headers }) => headers['last-event-id']),
    [undefined, '3', '4'],
  );
  assert.deepEqual(client.statuses.slice(0, 3), ['open', 'reconnecting', 'open']);
  assert.deepEqual(new Set(client.reports.map(({ severity }) => severity)), new Set(['warning']));
});

test('half an event is not applied, and does not move the id', async (t) => {
  const { server, client } = await scripted(t, [
    (send, response) => {
      send(create(), { id: 'é一', retry: 1 });
      response.end('id: 2\ndata: {"version":');
    },
  ]);
  await client.open();
  assert.deepEqual(client.applied, [create()]);
  assert.equal(Buffer.from(server.requests[1].headers['last-event-id'], 'latin1').toString(), 'é一');
});

const REPLAYS = {
  'from the start, without ids': [[cutAfter([...form(), on]), cutAfter([...form(), on, off])], [off]],
  'from the start, with ids': [[cutAfter([...form(), on], 1), cutAfter([...form(), on, off], 1)], [off]],
  'from the start, with new ids': [[cutAfter([...form(), on], 1), cutAfter([...form(), on, off], 9)], [off]],
  'from the start, as one batch': [[cutAfter([...form(), on]), cutAfter([[...form(), on, off]])], [off]],
  'from the last event': [[cutAfter([...form(), on], 1), cutAfter([on, off], 4)], [off]],
  'twice, the first time cut short': [
    [cutAfter([...form(), on]), cutAfter([create()]), cutAfter([...form(), on, off])],
    [off],
  ],
  'nothing, and goes on with a message like an earlier one': [
    [cutAfter([...form(), on, off]), cutAfter([on])],
    [off, on],
  ],
  'nothing, and reuses its ids': [[cutAfter([...form(), on], 1), cutAfter([off], 1)], [off]],
};

for (const [how, [scripts, rest]] of Object.entries(REPLAYS)) {
  test(`each message is applied once when the server replays ${how}`, async (t) => {
    const { client } = await scripted(t, scripts);
    await client.open();
    assert.deepEqual(client.applied, [...form(), on, ...rest]);
  });
}

test('a resent state is applied as a repeat, and prose is said once', async (t) => {
  const state = write('/', { name: '', note: 'Later' });
  const { client } = await scripted(t, [
    cutAfter(['Hi.', ...form()]),
    cutAfter(['Hi.', create(), components(), state]),
  ]);
  await client.open();
  assert.equal(client.batches[2].repeat, false);
  assert.deepEqual(client.batches.slice(3), [{ messages: [state], repeat: true }]);
  assert.deepEqual(client.texts, ['Hi.']);
});

test('a finite stream with ids is asked once more, not for ever', async (t) => {
  const finite = (send, response) => {
    send(create(), { id: 1, retry: 1 });
    response.end();
  };
  const { server, client } = await scripted(t, [finite, finite, finite]);
  await client.open();
  assert.deepEqual([client.applied, client.reports, server.requests.length], [[create()], [], 2]);
});

test('an outage gives one warning and one error; 503 is retried and 403 is final', async (t) => {
  const { client } = await scripted(t, [cutAfter([create()]), 503, 503, 403]);
  await assert.rejects(client.open(), /HTTP 403/);
  assert.deepEqual(
    client.reports.map(({ severity }) => severity),
    ['warning', 'error'],
  );
});

test('an endless line ends with an error that names the limit', async (t) => {
  const endless = (_, response) => response.write('data: ', () => flood(response, 'x'.repeat(4096)));
  const { server, client } = await scripted(t, [endless], { limits: { messageSize: 100_000 } });
  await assert.rejects(client.open(), /"messageSize" is 100000/);
  await until(() => !server.requests[0].open);
});

test('timers run while a stream that is always ready is read', async (t) => {
  const chunk = new TextEncoder().encode(`data: ${JSON.stringify(on)}\n\n`.repeat(100));
  let timerRan = false;
  let left = 2000;
  const body = new ReadableStream({ pull: (out) => (timerRan || !left-- ? out.close() : out.enqueue(chunk)) });
  const response = new Response(body, { headers: { 'Content-Type': 'text/event-stream' } });
  let timer;
  const receive = () => (timer ??= setTimeout(() => (timerRan = true)));
  await attach(t, (link) => http({ ...link, fetch: async () => response, receive }), 'test:').open();
  assert.ok(left > 0, 'the timer had to wait for the end of the stream');
});
