import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTask } from 'node:timers/promises';
import { Client } from '../support/agents/client.js';
import { create, form, write } from '../support/agents/messages.js';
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
  return { server, client: new Client(t, { url: server.url, ...settings }) };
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
  assert.equal(await client.streamEnded(), undefined);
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
  assert.equal(await client.streamEnded(), undefined);
  assert.match(client.diagnostics[0].message, /overloaded/);
  assert.deepEqual([client.texts, server.requests.length], [[], 1]);
});

test('a cut stream resumes from Last-Event-ID, until 204', async (t) => {
  const { server, client } = await scripted(t, [cutAfter(form(), 1), cutAfter([on], 4)]);
  assert.equal(await client.streamEnded(), undefined);
  assert.deepEqual(client.applied, [...form(), on]);
  assert.deepEqual(
    server.requests.map(({ headers }) => headers['last-event-id']),
    [undefined, '3', '4'],
  );
  assert.deepEqual(client.statuses.slice(0, 4), ['connecting', 'open', 'reconnecting', 'open']);
  assert.deepEqual(new Set(client.diagnostics.map(({ severity }) => severity)), new Set(['warning']));
});

test('half an event is not applied, and does not move the id', async (t) => {
  const { server, client } = await scripted(t, [
    (send, response) => {
      send(create(), { id: 'é一', retry: 1 });
      response.end('id: 2\ndata: {"version":');
    },
  ]);
  assert.equal(await client.streamEnded(), undefined);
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
    assert.equal(await client.streamEnded(), undefined);
    assert.deepEqual(client.applied, [...form(), on, ...rest]);
  });
}

test('a block with only an id sets the last event id', async (t) => {
  const { server, client } = await scripted(t, [
    (send, response) => {
      send(form(), { id: 1, retry: 1 });
      response.write('id: 7\r\n\r\n', () => sever(response));
    },
  ]);
  await client.streamEnded();
  assert.equal(server.requests[1].headers['last-event-id'], '7');
});

test('an event is read with any line ending, in any chunks, and its lines of data are joined', async (t) => {
  const body = `: hi\nevent:x\ndata:One\ndata\ndata:  two\nunknown: field\n\ndata:  \n\ndata: three\n\n`;
  for (const ending of ['\n', '\r\n', '\r']) {
    const chunks = [...body.replaceAll('\n', ending)];
    const headers = { 'Content-Type': 'text/event-stream' };
    const client = new Client(t);
    await client.conversation.consume(
      new Response(ReadableStream.from(chunks.map((it) => Buffer.from(it))), { headers }),
    );
    assert.deepEqual(client.texts, ['One\n\n two three']);
  }
});

test('a finite stream with ids is asked once more, not for ever', async (t) => {
  const finite = (send, response) => {
    send(form(), { id: 1, retry: 1 });
    response.end();
  };
  const { server, client } = await scripted(t, [finite, finite, finite]);
  assert.equal(await client.streamEnded(), undefined);
  assert.deepEqual([client.applied, client.diagnostics, server.requests.length], [form(), [], 2]);
});

test('an outage gives one warning and one error; 503 is retried and 403 is final', async (t) => {
  const { client } = await scripted(t, [cutAfter(form()), 503, 503, 403]);
  assert.match(await client.streamEnded(), /HTTP 403/);
  assert.deepEqual(
    client.diagnostics.map(({ severity }) => severity),
    ['warning', 'error', 'error'],
  );
});

test('an endless line ends with an error that names the limit', async (t) => {
  const endless = (_, response) => response.write('data: ', () => flood(response, 'x'.repeat(4096)));
  const { server, client } = await scripted(t, [endless], { limits: { messageSize: 100_000 } });
  assert.match(await client.streamEnded(), /"messageSize" is 100000/);
  await until(() => !server.requests[0].open);
});

test('timers run while a stream that is always ready is read', async (t) => {
  const chunk = new TextEncoder().encode(`data: ${JSON.stringify(on)}\n\n`.repeat(100));
  let timerRan = false;
  let left = 2000;
  const body = new ReadableStream({ pull: (out) => (timerRan || !left-- ? out.close() : out.enqueue(chunk)) });
  const response = new Response(body, { headers: { 'Content-Type': 'text/event-stream' } });
  const client = new Client(t, { url: 'http://127.0.0.1/', fetch: async () => response });
  client.store.on('error', () => void setTimeout(() => (timerRan = true)));
  await client.streamEnded();
  assert.ok(left > 0, 'the timer had to wait for the end of the stream');
});
