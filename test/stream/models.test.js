import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import OpenAI from 'openai';
import { Client, fails, succeeds } from '../support/agents/client.js';
import { create, form } from '../support/agents/messages.js';
import { serve, until } from '../support/agents/server.js';
import { aiSdkStream } from '../support/models/ai-sdk.js';
import * as formats from '../support/models/formats.js';
import { serveModel, tagged } from '../support/models/server.js';
import { seeded } from '../support/protocol/random.js';

const { OVERLOADED, REFUSAL } = formats;

const PROSE = 'Here, with `{"retries": 3}` and 😀:\n';
const answer = { reasoning: `Perhaps ${tagged([create('draft')])}`, text: `${PROSE}${tagged(form())}\nDone.` };
const call = { name: 'search', args: { surfaceId: 'tool' } };

const settings = (url) => ({ baseURL: url, apiKey: 'scripted', maxRetries: 0 });
const messages = [{ role: 'user', content: 'Hi' }];

/** For each API: a request by its maker's client, as a stream and gathered whole, and the text and the end in that. */
const MAKERS = {
  chatCompletions: (url) => {
    const { completions } = new OpenAI(settings(`${url}/v1`)).chat;
    return {
      events: () => completions.create({ model: 'm', messages, stream: true }),
      gathered: () => completions.stream({ model: 'm', messages }).finalChatCompletion(),
      whole: () => completions.create({ model: 'm', messages }),
      read: ({ choices: [{ message, finish_reason }] }) => [message.content, message.refusal ?? finish_reason],
      ends: { stop: 'stop', length: 'length', refusal: REFUSAL, call: 'tool_calls' },
    };
  },
  responses: (url) => {
    const { responses } = new OpenAI(settings(`${url}/v1`));
    return {
      events: () => responses.create({ model: 'm', input: 'Hi', stream: true }),
      async gathered() {
        const response = await responses.stream({ model: 'm', input: 'Hi' }).finalResponse();
        if (response.error) throw new Error(response.error.message);
        return response;
      },
      whole: () => responses.create({ model: 'm', input: 'Hi' }),
      read({ output, incomplete_details }) {
        const parts = output.flatMap(({ content }) => content ?? []);
        return [parts[0]?.text, incomplete_details?.reason ?? parts.at(-1)?.type ?? output[0].type];
      },
      ends: { stop: 'output_text', length: 'max_output_tokens', refusal: 'refusal', call: 'function_call' },
    };
  },
  anthropic: (url) => {
    const client = new Anthropic(settings(url));
    const request = { model: 'm', max_tokens: 9, messages };
    return {
      events: () => client.messages.create({ ...request, stream: true }),
      gathered: () => client.messages.stream(request).finalMessage(),
      whole: () => client.messages.create(request),
      read: ({ content, stop_reason }) => [content.find(({ type }) => type === 'text')?.text, stop_reason],
      ends: { stop: 'end_turn', length: 'max_tokens', refusal: 'refusal', call: 'tool_use' },
    };
  },
  gemini: (url) => {
    const { models } = new GoogleGenAI({ apiKey: 'scripted', httpOptions: { baseUrl: url } });
    const request = { model: 'm', contents: 'Hi' };
    return {
      events: () => models.generateContentStream(request),
      async gathered() {
        const chunks = [];
        for await (const chunk of await models.generateContentStream(request)) chunks.push(chunk);
        const last = chunks.at(-1);
        last.candidates[0].content.parts = chunks.flatMap(({ candidates }) => candidates[0].content.parts);
        return last;
      },
      whole: () => models.generateContent(request),
      read: (it) =>
        it.functionCalls ? [undefined, it.functionCalls[0].name] : [it.text, it.candidates[0].finishReason],
      ends: { stop: 'STOP', length: 'MAX_TOKENS', refusal: 'SAFETY', call: 'search' },
    };
  },
};

const eventStream = (body) => new Response(body, { headers: { 'Content-Type': 'text/event-stream' } });

async function* iterate(pieces) {
  yield* pieces;
}

async function consumed(t, source) {
  const client = new Client(t);
  await client.conversation.consume(await source);
  return client;
}

function assertAnswered(client) {
  const { parts, outcome } = client.turns.at(-1);
  const expected = [
    { type: 'text', text: PROSE },
    { type: 'surface', surfaceId: 's' },
    { type: 'text', text: 'Done.' },
  ];
  assert.deepEqual([client.diagnostics, parts, outcome, client.store.surfaceIds], [[], expected, 'done', ['s']]);
  assert.equal(client.data().note, 'Ready');
}

for (const [name, maker] of Object.entries(MAKERS)) {
  describe(name, () => {
    test("the scripted answers are real ones to the maker's client", async (t) => {
      const model = await serveModel(t);
      const { gathered, whole, read, ends } = maker(model.url);
      for (const ask of [gathered, whole]) {
        model.answers.push(answer, { text: 'Half', end: 'length' }, { text: 'No', end: 'refusal' }, { call });
        assert.deepEqual(read(await ask()), [answer.text, ends.stop]);
        assert.deepEqual(read(await ask()), ['Half', ends.length]);
        assert.deepEqual(read(await ask()), ['No', ends.refusal]);
        assert.equal(read(await ask())[1], ends.call);
      }
      model.answers.push({ text: 'Half', end: 'error' }, { status: 429, message: 'Slow down.' });
      await assert.rejects(gathered(), new RegExp(OVERLOADED));
      await assert.rejects(gathered(), { status: 429 });
    });

    test("the events of the maker's client are read, as objects and as lines, and so is a whole answer", async (t) => {
      const model = await serveModel(t, [answer, answer, answer, answer]);
      const { events, whole } = maker(model.url);
      assertAnswered(await consumed(t, events()));
      const lines = [];
      for await (const event of await events()) lines.push(JSON.stringify(event));
      assertAnswered(await consumed(t, new Response(lines.join('\n'))));
      assertAnswered(await consumed(t, new Response(`[${lines.join(',\r\n')}]`)));
      assertAnswered(await consumed(t, Response.json(await whole())));
      assertAnswered(await consumed(t, iterate([await whole()])));
    });

    test('a whole answer fails for the same causes as a streamed one', async (t) => {
      for (const [scripted, reason] of [
        [{ text: 'Half', end: 'length' }, 'length'],
        [{ text: 'No', end: 'refusal' }, 'refusal'],
      ]) {
        const client = await consumed(t, Response.json(formats[name].whole(scripted)));
        assert.deepEqual([client.turns[0].error.reason, client.prose], [reason, scripted.text]);
      }
    });
  });
}

const STREAMS = {
  ...Object.fromEntries(
    Object.keys(MAKERS).map((name) => [name, async (it) => [...formats[name].stream(it)].join('')]),
  ),
  'the AI SDK': aiSdkStream,
};

/** A client whose `src` and `action-url` answer with `body`. */
async function piping(t, body, attribute) {
  const server = await serve(t, (app) => app.use((_, response) => response.type('text/event-stream').end(body)));
  return Object.assign(new Client(t, { [attribute]: server.url }), { server });
}

for (const [name, streamOf] of Object.entries(STREAMS)) {
  describe(`a piped stream of ${name}`, () => {
    test('is read by consume, in any chunks, with or without its content type', async (t) => {
      const bytes = new TextEncoder().encode(await streamOf(answer));
      const random = seeded(1);
      for (const most of [3, 50, 5000]) {
        assertAnswered(await consumed(t, eventStream(ReadableStream.from(random.chunks(bytes, most)))));
        assertAnswered(await consumed(t, iterate(random.chunks(bytes, most))));
      }
    });

    for (const attribute of ['url', 'actionUrl']) {
      test(`is read from the ${attribute}, in one request`, async (t) => {
        const client = await piping(t, await streamOf(answer), attribute);
        await (attribute === 'url' ? client.streamEnded() : succeeds(client.prompt()));
        assertAnswered(client);
        assert.equal(client.server.requests.length, 1);
      });
    }

    const half = `Half ${tagged(form()).slice(0, 260)}`;
    const FAILURES = {
      length: [{ text: half, end: 'length' }, /length limit/],
      agent: [{ text: half, end: 'error' }, new RegExp(OVERLOADED)],
      cut: [{ text: half, end: 'cut' }, /cut before the end/],
      refusal: [{ text: 'Half ', end: 'refusal' }, /refused/],
      'tool-call': [{ call }, /only with a call to the tool "search"/],
    };
    for (const [reason, [scripted, pattern]] of Object.entries(FAILURES)) {
      test(`fails the turn with one error, and no repair: ${reason}`, async (t) => {
        const body = await streamOf(scripted);
        const client = await piping(t, body, 'actionUrl');
        assert.equal((await fails(client.prompt(), pattern)).reason, reason);
        await client.store.state.queue.idle;
        assert.deepEqual([client.faults, client.turns.length], [['error TRANSPORT_ERROR'], 1]);
        assert.deepEqual([client.prose, client.surface()?.preview.size ?? 0], [scripted.text ? 'Half ' : '', 0]);

        const standing = await piping(t, body, 'url');
        assert.match(await standing.streamEnded(), pattern);
        assert.deepEqual([standing.errors.length, standing.server.requests.length], [1, 1]);
      });
    }

    test('with text beside a call to a tool is an answer', async (t) => {
      const client = await piping(t, await streamOf({ ...answer, call }), 'actionUrl');
      await client.prompt();
      assertAnswered(client);
    });
  });
}

test('what servers that follow OpenAI add or leave out does no harm', async (t) => {
  const chunk = (delta, more) => `data: ${JSON.stringify({ choices: [{ delta, ...more }] })}\n\n`;
  const body = [
    ': PROCESSING\n\n',
    'data: {"choices":[],"prompt_filter_results":[{"prompt_index":0}]}\n\n',
    chunk({ reasoning: 'Hm.' }),
    chunk({ content: '<think>Hm.</th' }),
    chunk({ content: 'ink>\n\nHel' }),
    chunk({ content: 'Another choice' }, { index: 1 }),
    chunk({
      content: [
        { type: 'thinking', thinking: 'Hm.' },
        { type: 'text', text: 'lo' },
      ],
    }),
    'data: [DONE]\n\n',
  ].join('');
  for (const source of [eventStream(body), iterate([body])]) {
    const client = await consumed(t, source);
    assert.deepEqual([client.texts, client.diagnostics], [['Hello'], []]);
  }
});

test('an answer may follow one that only called a tool, where the server runs it', async (t) => {
  const first = [...formats.chatCompletions.stream({ call })].slice(0, -1);
  assertAnswered(await consumed(t, eventStream([...first, ...formats.chatCompletions.stream(answer)].join(''))));
});

test('a blocked prompt, an error in place of the answer, and an HTTP error name their cause', async (t) => {
  const SOURCES = [
    [eventStream('data: {"promptFeedback":{"blockReason":"PROHIBITED_CONTENT"}}\n\n'), /refused.*PROHIBITED_CONTENT/],
    [eventStream('event: error\ndata: {"type":"error","error":{"message":"Overloaded"}}\n\n'), /Overloaded/],
    [Response.json({ error: { message: 'No such model' } }), /No such model/],
    [Response.json([{ error: { message: 'Slow down' } }], { status: 429 }), /HTTP 429: "Slow down"/],
  ];
  for (const [source, pattern] of SOURCES) {
    const client = new Client(t, { actionUrl: 'http://127.0.0.1/', fetch: async () => source });
    await fails(client.prompt(), pattern);
    assert.deepEqual([client.errors.length, client.prose], [1, '']);
  }
});

test('prose that quotes a model event is prose', async (t) => {
  const prose = `Each chunk is\n${[...formats.chatCompletions.stream({ text: 'Hi' })][1]}`;
  assert.equal((await consumed(t, new Response(prose))).prose, prose);
});

test("a model's words show while its stream is open", async (t) => {
  const model = await serveModel(t, [{ text: 'The first words ', hold: new Promise(() => {}) }]);
  const client = new Client(t);
  const response = await fetch(`${model.url}/v1beta/models/m:streamGenerateContent`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: '{}',
  });
  const reading = client.conversation.consume(response);
  await until(() => client.prose === 'The first words ');
  client.conversation.stop();
  await reading;
  assert.deepEqual([client.turns[0].outcome, client.diagnostics], ['stopped', []]);
  await until(() => !model.requests[0].open);
});

test("a damaged event fails the answer, and an agent's own events before its messages do not", async (t) => {
  const events = [...formats.chatCompletions.stream({ text: ['One', ' two', ' three'] })];
  events[2] = events[2].replace('{', '?');
  const damaged = await consumed(t, new Response(events.join('')));
  assert.deepEqual([damaged.prose, damaged.turns[0].error.reason], ['One', 'cut']);

  const lines = [{ type: 'start' }, ...form()].map((value) => JSON.stringify(value));
  for (const source of [
    new Response(lines.join('\n')),
    eventStream(lines.map((line) => `data: ${line}\n\n`).join('')),
  ]) {
    const client = await consumed(t, source);
    assert.deepEqual([client.data().note, client.diagnostics], ['Ready', []]);
  }
});
