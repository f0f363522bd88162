import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DefaultChatTransport } from 'ai';
import { basicCatalog, systemPrompt } from '../../dist/lib/src/index.js';
import { Client, fails, succeeds } from '../support/agents/client.js';
import { broken, create, form, write } from '../support/agents/messages.js';
import { gate, serve, until } from '../support/agents/server.js';
import { chatRoute, mockModel } from '../support/models/ai-sdk.js';
import { serveModel, tagged } from '../support/models/server.js';

async function start(t, answers, settings) {
  const model = await serveModel(t, answers);
  return { model, client: new Client(t, { transport: 'openai', url: `${model.url}/v1`, model: 'mine', ...settings }) };
}

const said = ({ messages }) => messages.slice(1).map(({ role, content }) => [role, content]);
const lines = (messages) => `<a2ui-json>\n${messages.map((it) => JSON.stringify(it)).join('\n')}\n</a2ui-json>`;

test('openai: a prompt and an action go with the model, the system prompt and the history, without reasoning', async (t) => {
  const first = { reasoning: 'Hm.', text: `<think>Hm.</think>Here:\n\`\`\`json\n${JSON.stringify(form())}\n\`\`\`\n` };
  const options = { instructions: 'Be brief.', body: { temperature: 0, stream: false } };
  const { model, client } = await start(t, [first, { text: tagged([write('/note', 'Hello')]) }], { options });
  await succeeds(client.prompt('A form'));
  await succeeds(client.submit());
  const system = { role: 'system', content: `${systemPrompt([basicCatalog])}\n\nBe brief.` };
  const messages = [system, { role: 'user', content: 'A form' }];
  assert.deepEqual(model.calls[0], { model: 'mine', stream: true, temperature: 0, messages });
  assert.deepEqual(said(model.calls[1]), [
    ['user', 'A form'],
    ['assistant', `Here:\n${lines(form())}`],
    ['user', JSON.stringify(client.lastAction)],
  ]);
  assert.deepEqual([client.data().note, client.diagnostics, model.calls.length], ['Hello', [], 2]);
});

test('openai: src may end in a slash or the endpoint, and keeps its query; a body may come whole', async (t) => {
  const model = await serveModel(t);
  for (const path of ['/v1/', '/v1/chat/completions', '/v1?api-version=1']) {
    model.answers.push({ text: 'Hi.', whole: true });
    const client = new Client(t, { transport: 'openai', url: model.url + path });
    assert.deepEqual((await succeeds(client.prompt())).parts, [{ type: 'text', text: 'Hi.' }]);
  }
  assert.deepEqual(new Set(model.requests.map(({ path }) => path)), new Set(['/v1/chat/completions']));
});

test('openai: errors and a data model that was asked for are in the user message', async (t) => {
  const { model, client } = await start(t, [{ text: tagged([...form('s', { sendDataModel: true }), broken()]) }]);
  await client.prompt();
  await until(() => client.turns[1]?.outcome === 'done');
  const [error, { dataModel }] = said(model.calls[1])
    .at(-1)[1]
    .split('\n')
    .map((line) => JSON.parse(line));
  assert.deepEqual([error, dataModel.surfaces], [client.sent[0], { s: client.data() }]);
});

test('openai: 429 fails the turn with its status, once, and a retry takes its place in the history', async (t) => {
  const answers = [{ status: 429, message: 'Rate limit reached' }, { text: 'Half', end: 'length' }, { text: 'Whole.' }];
  const { model, client } = await start(t, answers);
  assert.equal((await fails(client.prompt('one'), /429: "Rate limit reached"/)).status, 429);
  await fails(client.conversation.retry(), /length limit/);
  await succeeds(client.conversation.retry());
  await succeeds(client.prompt('two'));
  assert.deepEqual(model.calls.slice(1, 3), [model.calls[0], model.calls[0]]);
  assert.deepEqual(said(model.calls[3]).flat(), ['user', 'one', 'assistant', 'Whole.', 'user', 'two']);
});

test('openai: stop closes the request, and the model is told what it had said', async (t) => {
  const { model, client } = await start(t, [{ text: `Half${tagged([create()]).slice(0, 50)}`, hold: gate() }]);
  const turn = client.prompt('one');
  await until(() => client.prose);
  client.conversation.stop();
  await until(() => !model.requests[0].open);
  await succeeds(client.prompt('two'));
  assert.deepEqual([(await turn).outcome, client.diagnostics], ['stopped', []]);
  assert.deepEqual(said(model.calls[1]).flat(), ['user', 'one', 'assistant', 'Half', 'user', 'two']);
});

test('openai: the history is the latest whole turns that fit, and less if the model takes less', async (t) => {
  const answer = { text: 'x'.repeat(99) };
  const { model, client } = await start(t, Array(9).fill(answer), { options: { historySize: 450 } });
  const prompts = () =>
    said(model.calls.at(-1))
      .flatMap(([role, content]) => (role === 'user' ? content : []))
      .join('');
  for (let i = 1; i <= 9; i++) await client.prompt(`${i}`);
  assert.equal(prompts(), '56789');

  const tooLong = { status: 400, message: "This model's maximum context length is 99 tokens." };
  model.answers.push(...Array(4).fill(tooLong));
  await fails(client.prompt('!'), /maximum context length/);
  assert.equal(prompts(), '!');
  model.answers.push(tooLong, answer);
  await succeeds(client.prompt('A'));
  assert.deepEqual([prompts(), client.errors.length], ['89A', 1]);
});

test("ai-sdk: the SDK's own route takes the body, which is that of its own client", async (t) => {
  const answers = [
    { reasoning: 'Hm.', text: `Here.\n${tagged(form())}` },
    { text: 'Half', end: 'error' },
    { text: tagged([write('/note', 'Hello')]) },
    { text: 'Hi.' },
  ];
  const model = mockModel(answers);
  const server = await serve(t, (app) => app.post('/api/chat', chatRoute(model, systemPrompt(basicCatalog))));
  const api = `${server.url}/api/chat`;
  const client = new Client(t, { transport: 'ai-sdk', url: api });
  await succeeds(client.prompt('A form'));
  await fails(client.submit(), /overloaded/);
  await succeeds(client.conversation.retry());
  assert.deepEqual([client.texts, client.data().note], [['Here.\n'], 'Hello']);
  assert.deepEqual(
    model.doStreamCalls[2].prompt.slice(1).map(({ role, content }) => [role, content[0].text]),
    [
      ['user', 'A form'],
      ['assistant', `Here.\n${lines(form())}`],
      ['user', JSON.stringify(client.lastAction)],
    ],
  );

  const ours = server.posted();
  assert.deepEqual(
    ours.map(({ trigger }) => trigger),
    ['submit-message', 'submit-message', 'regenerate-message'],
  );
  const { id: chatId, messages } = ours[0];
  assert.equal(client.conversation.save().conversationId, chatId);
  await (
    await new DefaultChatTransport({ api }).sendMessages({ chatId, messages, trigger: 'submit-message' })
  ).cancel();
  assert.deepEqual(server.posted()[3], ours[0]);
});
