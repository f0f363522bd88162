import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { formAgent } from '../support/agents/agent.js';
import { create, form, layout, write } from '../support/agents/messages.js';
import { eventStream, gate, serve, sever, until } from '../support/agents/server.js';
import { WIRES } from '../support/agents/wires.js';
import { useChat } from '../support/chat.js';
import { chatRoute, mockModel } from '../support/models/ai-sdk.js';
import { serveModel, tagged } from '../support/models/server.js';

const { openChat } = useChat();

const limit = (ui, limits) => ui.page.locator('a2ui-chat').evaluate((chat, given) => (chat.limits = given), limits);

for (const [name, wire] of Object.entries(WIRES)) {
  /** The agent answers each prompt with `onPrompt`, and does not speak first. */
  async function connect(t, onPrompt = () => ['Here is the form.', form()], attributes = '') {
    const agent = formAgent({ onPrompt: (turn) => (turn.greeting ? [] : onPrompt(turn)) });
    const server = await serve(t, wire.mount(agent));
    const target = wire.attributes(server.url).replace(/(?<=^src="[^"]*)"/, '?quiet"');
    return { ...(await openChat(t, `<a2ui-chat ${target} ${attributes}></a2ui-chat>`)), agent, server };
  }

  describe(`a chat over ${name}`, () => {
    test('shows an answer, takes its form, and goes on after a reload', async (t) => {
      const ui = await connect(t, undefined, 'storage-key="k"');
      await ui.say('Hello');
      await ui.name.fill('Ada');
      await ui.rests();
      const stored = () => ui.page.evaluate(() => localStorage.k);
      await ui.page.reload();
      assert.equal(await ui.words(), 'Hello Here is the form.');
      // Were a page that has only restored to write, it would alarm the other tabs.
      const before = await stored();
      await ui.page.reload();
      assert.equal(await stored(), before);
      await ui.submit.click();
      await ui.sees('Hello Ada');
      assert.deepEqual([await ui.words(), await ui.faults()], ['Hello Here is the form. Send', []]);
    });

    test('waits for a slow agent, stops, gives up on a silent one, and retries', async (t) => {
      const [forever, slow] = [gate(), gate()];
      let asked = 0;
      const ui = await connect(t, async function* () {
        await (++asked < 3 ? forever : slow);
        yield 'At last.';
      });
      await ui.say('Hello');
      await ui.log.getByRole('progressbar', { name: 'Waiting for the reply' }).waitFor();
      await until(() => asked === 1);
      await ui.button('Stop').click();
      await ui.sees('Stopped.');

      await limit(ui, { silence: 700 });
      await ui.button('Retry').click();
      await ui.sees('The assistant took too long to answer.');
      await until(() => asked === 2);

      await limit(ui, {});
      await ui.button('Retry').click();
      await ui.composer.fill('Next');
      await until(() => asked === 3);
      slow.open();
      await ui.sees('At last.');
      assert.deepEqual([await ui.words(), await ui.composer.inputValue()], ['Hello At last.', 'Next']);
    });

    test('marks the turn that an agent died in, and retries it once the agent is back', async (t) => {
      let asked = 0;
      const ui = await connect(t, async function* () {
        if (++asked === 1) await gate();
        yield 'Back again.';
      });
      await limit(ui, { silence: 3000 });
      await ui.say('Hello');
      await until(() => asked);
      await ui.server.kill();
      await ui.log.locator('[part~=failure]').waitFor();
      await limit(ui, {});
      await ui.server.restart();
      await ui.button('Retry').click();
      await ui.sees('Back again.');
      assert.equal(await ui.words(), 'Hello Back again.');
    });
  });
}

describe('a chat on a model', () => {
  const answers = () => [{ text: `Here **you** are.\n${tagged(form())}`, reasoning: 'Hmm' }, { text: 'Thanks.' }];

  test('over openai, with its history after a reload in the middle of an answer', async (t) => {
    const model = await serveModel(t, answers().toSpliced(1, 0, { text: 'Half an', hold: gate() }));
    const ui = await openChat(t, `<a2ui-chat transport="openai" src="${model.url}/v1" storage-key="k"></a2ui-chat>`);
    await ui.say('Hello');
    await ui.name.fill('Ada');
    await ui.rests();
    await ui.submit.click();
    await ui.sees('Half an');
    await ui.page.reload();
    assert.equal(await ui.words(), 'Hello Here you are. Send Half an Stopped. Retry');
    await ui.button('Retry').click();
    await ui.sees('Thanks.');
    assert.deepEqual(model.calls[2].messages, model.calls[1].messages);
  });

  test('over ai-sdk', async (t) => {
    const server = await serve(t, (app) => app.post('/', chatRoute(mockModel(answers()))));
    const ui = await openChat(t, `<a2ui-chat transport="ai-sdk" src="${server.url}"></a2ui-chat>`);
    await ui.say('Hello');
    await ui.submit.click();
    await ui.sees('Thanks.');
    assert.equal(await ui.words(), 'Hello Here you are. Send Thanks.');
  });

  test("says why a turn failed, and not in the server's words", async (t) => {
    const model = await serveModel(t);
    const ui = await openChat(t, `<a2ui-chat transport="openai" src="${model.url}/v1"></a2ui-chat>`);
    await ui.button('New chat').waitFor();
    for (const [answer, words] of [
      [{ status: 401, message: 'Bad key' }, 'You do not have access. You may need to sign in again.'],
      [{ status: 429, message: 'Slow down' }, 'There are too many requests. Wait a moment, then try again.'],
      [{ status: 503, message: 'Down' }, 'The assistant is not available right now.'],
      [{ status: 400, message: 'Bad' }, 'Something went wrong.'],
      [{ text: 'Half', end: 'cut' }, 'Half The reply broke off.'],
      [{ text: 'Half', end: 'length' }, 'Half The reply was too long, and was cut short.'],
      [{ text: 'Half', end: 'error' }, 'Half The assistant ran into a problem.'],
      [{ end: 'refusal' }, 'The assistant declined to answer.'],
      [undefined, 'The assistant could not be reached. Check your connection.'],
    ]) {
      if (answer) model.answers.push(answer);
      else await model.kill();
      await ui.button('New chat').click();
      await ui.say('Hello');
      await ui.button('Retry').waitFor();
      assert.equal((await ui.words()).replace('I cannot help with that. ', ''), `Hello ${words} Retry`);
      assert.equal(await ui.notice.count(), 0);
    }
  });
});

describe('a chat on a standing stream', () => {
  /** POSTs get 204, and the test writes the stream. A new connection is told all of it again. */
  async function connect(t) {
    const history = [];
    const streams = [];
    const server = await serve(t, (app) =>
      app
        .get('/', (_, response) => {
          streams.push({ response, send: eventStream(response) });
          response.write('retry: 50\n\n');
          for (const event of history) streams.at(-1).send(event);
        })
        .post('/', (_, response) => response.sendStatus(204)),
    );
    const ui = await openChat(t, `<a2ui-chat src="${server.url}" action-url="${server.url}" storage-key="k">`);
    await until(() => streams.length);
    function push(...events) {
      history.push(...events);
      for (const event of events) streams.at(-1).send(event);
    }
    return { ...ui, server, streams, push };
  }

  test('puts each answer in its turn while a clock ticks, and repeats nothing after a reload', async (t) => {
    const ui = await connect(t);
    ui.push('Welcome.', create('clock'), layout({ path: '/now' }, 'clock'));
    await ui.sees('Welcome.');
    await ui.say('Hello');
    await until(() => ui.server.posted().length);
    ui.push('Here is the form.', ...form());
    await ui.name.fill('Ada');
    await ui.submit.click();
    await until(() => ui.server.posted().length === 2);
    ui.push(write('/now', '12:01', 'clock'));
    await ui.sees('12:01');
    await ui.log.getByRole('progressbar').waitFor();
    ui.push('Thanks.');
    await ui.rests();
    const words = 'Welcome. Hello Here is the form. Send Thanks.';
    assert.equal(await ui.words(), words);

    await ui.page.reload();
    await until(() => ui.streams.length === 2);
    ui.push(write('/now', '12:02', 'clock'));
    await ui.sees('12:02');
    assert.deepEqual([await ui.words(), await ui.name.inputValue(), await ui.faults()], [words, 'Ada', []]);
  });

  test('says that it is reconnecting, for as long as it is', async (t) => {
    const ui = await connect(t);
    ui.push('Welcome.');
    await ui.sees('Welcome.');
    sever(ui.streams[0].response);
    await ui.server.kill();
    await ui.notice.getByText('Reconnecting').waitFor();
    await ui.server.restart();
    await ui.notice.waitFor({ state: 'detached' });
    assert.equal(await ui.words(), 'Welcome.');
  });
});

test('a chat gives one reason for a failure, and no notice besides', async (t) => {
  const server = await serve(t, (app) => app.post('/', (_, response) => response.sendStatus(503)));
  const ui = await openChat(t, `<a2ui-chat action-url="${server.url}"></a2ui-chat>`);
  await ui.say('Hello');
  await ui.button('Retry').waitFor();
  assert.equal(await ui.words(), 'Hello The assistant is not available right now. Retry');
  assert.equal(await ui.notice.count(), 0);
});

test('a chat says so at once when its stream cannot be opened', async (t) => {
  const ui = await openChat(t, '<a2ui-chat src="/nothing"></a2ui-chat>');
  await ui.notice.getByText('The assistant could not be reached.').waitFor();
});
