import assert from 'node:assert/strict';
import { request as httpRequest } from 'node:http';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { scriptedAgent } from '../../demo/agent/agent.js';
import { buildPlayground } from '../../demo/build.js';
import { startDemo } from '../../demo/server.js';
import { create, layout, write } from '../support/agents/messages.js';
import { gate, serve, until } from '../support/agents/server.js';
import { book, serveDemo } from '../support/booking.js';
import { chatOn, useChat } from '../support/chat.js';
import { serveModel } from '../support/models/server.js';
import { scratch, serveFolder } from '../support/package.js';

const { newPage } = useChat();

async function open(t, url) {
  const page = await newPage(t);
  await page.goto(`${url ?? (await serveDemo(t))}/`);
  const view = page.locator('#chat-view');
  const field = (name) => view.locator(`[name=${name}]`);
  const shows = (part, hasText) => view.locator(`.inspector ${part}`, { hasText }).waitFor();
  const ui = chatOn(page);
  await ui.composer.waitFor();
  async function connect(label, fields = {}) {
    await view.getByText('Connect an agent').click();
    await field('preset').selectOption({ label });
    for (const [name, value] of Object.entries(fields)) await field(name).fill(value);
    await ui.button('Connect').click();
    // The chat changes to that agent's stored conversation a task later.
    await view.locator('a2ui-chat').evaluate((chat) => chat.updateComplete);
  }
  return { ...ui, view, field, shows, connect, press: (name) => ui.button(name).click() };
}

for (const wire of ['JSONL', 'SSE', 'WebSocket', 'A2A', 'A2A 0.3', 'AG-UI', 'MCP']) {
  test(`the playground books a table over ${wire}`, async (t) => {
    const ui = await open(t);
    await ui.connect(`Scripted agent over ${wire}`);
    await ui.view.locator('.status', { hasText: /^(ready|connected)$/ }).waitFor();
    await ui.press('Book a table');
    await book(ui.log);
    await ui.log.getByText('Booked.', { exact: true }).waitFor();
    await ui.shows('.model', '"name": "Ada"');
    await ui.shows('.sent summary', 'book sent');
    assert.deepEqual(await ui.faults(), []);
  });
}

test('the static build works in a subfolder, with no server for the agent', async (t) => {
  const folder = scratch(t);
  buildPlayground(join(folder, 'try'));
  const ui = await open(t, `${await serveFolder(t, folder)}/try`);
  await ui.press('Book a table');
  await book(ui.log);
});

describe('the conversations', () => {
  test('a booking needs a name and a time to come, and is confirmed in full', async (t) => {
    const ui = await open(t);
    const time = ui.log.getByLabel('Date and time');
    const submit = () => ui.button('Book').click({ force: true });
    await ui.press('Book a table');
    await ui.log.getByRole('textbox', { name: 'Email' }).fill('ada@example.com');
    await ui.name.fill('  ');
    await submit();
    await ui.sees('Enter a name');
    await ui.name.fill('Ada');
    await time.fill('2020-03-05T19:00');
    await submit();
    await ui.sees('outside the allowed range');
    await time.fill('2099-03-05T19:00');
    await ui.log.getByRole('radio', { name: 'Terrace' }).check();
    await ui.press('Book');
    await ui.sees('Ada, party of 2, on Thursday 5 March 2099, 19:00.');
    await ui.sees('Seating: terrace. The confirmation goes to ada@example.com.');
    assert.equal(await ui.log.locator('[part=action-line]').count(), 1);
  });

  test('the agent refuses those itself', async () => {
    const booking = { name: 'Ada', time: '2099-03-05T19:00:00', guests: 2, seating: ['inside'] };
    for (const [wrong, reason] of [
      [{ name: ' ' }, /needs a name/],
      [{ time: '2020-03-05T19:00:00' }, /has passed/],
    ]) {
      const action = { name: 'book', surfaceId: 's', context: { ...booking, ...wrong } };
      const { value } = await scriptedAgent(0)({ messages: [{ action }] }).next();
      assert.match(value[0].updateDataModel.value, reason);
    }
  });

  test('cities are suggested by the agent as the person types, and one can be chosen', async (t) => {
    const ui = await open(t);
    await ui.press('Find a city');
    const city = ui.log.getByRole('textbox', { name: 'City' });
    await city.pressSequentially('L');
    await ui.sees('London');
    await city.pressSequentially('is');
    await ui.log.getByText('Lima').waitFor({ state: 'detached' });
    assert.equal(await city.inputValue(), 'Lis');
    await ui.shows('.sent', 'suggestCities');
    await city.fill('L');
    await ui.sees('Lima');
    await ui.log.getByText('Lisbon').click();
    await ui.sees('Lisbon it is.');
    assert.deepEqual([await city.inputValue(), await ui.faults()], ['Lisbon', []]);
  });

  test('the dashboard takes approvals, and comes back after a reload', async (t) => {
    const ui = await open(t);
    await ui.press('Show the operations dashboard');
    await ui.log.getByRole('row', { name: 'A-3000' }).getByRole('checkbox').check();
    await ui.press('Approve 1 selected');
    await ui.sees('One order is approved.');
    await ui.page.reload();
    await ui.sees('One order is approved.');
    await ui.sees('2,000 rows');
    assert.deepEqual(await ui.faults(), []);
  });

  test('a rating goes through the custom component, also after a reload', async (t) => {
    const ui = await open(t);
    await ui.press('Rate my visit');
    await ui.submit.click({ force: true });
    await ui.sees('Choose at least one star.');
    await ui.log.getByRole('radio', { name: '3 of 5' }).check();
    await ui.page.keyboard.press('ArrowRight');
    await ui.page.reload();
    await ui.shows('.model', '"stars": 4');
    await ui.submit.click();
    await ui.sees('You gave 4 out of 5.');
  });
});

describe("one's own agent", () => {
  const OWN = 'Your own agent';

  test('takes a new token without losing a half-filled form, and its settings outlast a preset and a reload', async (t) => {
    const ui = await open(t);
    const agent = `${await serveDemo(t)}/agent/sse`;
    await ui.connect(OWN, { src: agent, actionUrl: agent, token: 'old' });
    await ui.name.fill('Ada');
    await ui.connect(OWN, { token: 'sesame' });
    assert.equal(await ui.name.inputValue(), 'Ada');

    await ui.connect('Scripted agent over A2A');
    await ui.sees('How can I help?');
    await ui.connect(OWN);
    await ui.name.waitFor();
    await ui.page.reload();
    assert.deepEqual([await ui.name.inputValue(), await ui.field('src').inputValue()], ['Ada', agent]);
    const posted = ui.page.waitForRequest((request) => request.method() === 'POST');
    await book(ui.log);
    assert.deepEqual([(await posted).url(), (await posted).headers().authorization], [agent, 'Bearer sesame']);
    assert.equal(await ui.log.getByText('Your table is booked').count(), 1);
  });

  test('refuses a token for a WebSocket, which could not carry it', async (t) => {
    const ui = await open(t);
    await ui.connect(OWN, { src: `${ui.page.url().replace('http', 'ws')}agent/ws`, token: 'sesame' });
    assert.match(await ui.field('token').evaluate((field) => field.validationMessage), /cannot send a token/);
    assert.match(await ui.view.locator('.agent-name').innerText(), /Scripted/);
  });

  test('does not list as sent what did not reach it', async (t) => {
    const demo = await startDemo();
    const ui = await open(t);
    await ui.connect(OWN, { actionUrl: `${demo.url}/agent/jsonl` });
    await ui.say('Show my tasks');
    await ui.sees('Water the plants');
    await ui.rests();
    await demo.close();
    await ui.button('Remove').first().click();
    await ui.button('Retry').waitFor();
    await ui.shows('.sent summary', 'removeTask not sent');
    await ui.view.locator('.status', { hasText: 'error' }).waitFor();
  });
});

test('the data model pane has all of a long model, and on a phone is a press away', async (t) => {
  const ui = await open(t);
  const rows = Array.from({ length: 3000 }, (_, n) => ({ name: `Row ${n}` }));
  const messages = [create(), layout('Long'), write('/rows', rows)];
  await ui.page.locator('a2ui-chat').evaluate((chat, input) => chat.receive(input), messages);
  await ui.shows('.model', '"Row 2999"');
  await ui.page.setViewportSize({ width: 320, height: 640 });
  await ui.page.getByRole('link', { name: 'Gallery' }).click();
  const drawer = ui.page.getByRole('button', { name: 'Data model' });
  await ui.page.locator('#gallery-view .gallery').waitFor();
  assert.ok((await drawer.boundingBox()).y < 640);
  await drawer.click();
  assert.ok((await ui.page.getByRole('heading', { name: 'Data model' }).boundingBox()).y < 640);
});

describe('a model', () => {
  async function start(t, url) {
    const demo = await startDemo({ model: { url: `${url}/v1`, name: 'tiny', key: 'secret' } });
    t.after(demo.close);
    return demo.url;
  }

  /** `fetch` would not let these headers be set. Resolves with the status. */
  const post = (url, headers) =>
    new Promise((resolve) => {
      const options = { method: 'POST', headers: { 'Content-Type': 'application/json', ...headers } };
      const answered = (response) => resolve(response.resume().statusCode);
      httpRequest(`${url}/llm/v1/chat/completions`, options, answered).end('{"model": "huge", "messages": []}');
    });

  test('is offered, gets the key from the server, and is stopped with the turn', async (t) => {
    const model = await serveModel(t, [{ text: 'Slowly', hold: gate() }]);
    const ui = await open(t, await start(t, model.url));
    await ui.connect('The model tiny');
    await ui.say('Hello');
    await ui.sees('Slowly');
    await ui.press('Stop');
    await until(() => !model.requests[0].open);
    assert.deepEqual([model.requests[0].headers.authorization, model.calls[0].model], ['Bearer secret', 'tiny']);
  });

  test("is only for the demo's own pages, which cannot choose another", async (t) => {
    const model = await serveModel(t);
    const url = await start(t, model.url);
    const other = await serve(t, () => {});
    const statuses = [];
    for (const headers of [
      { Origin: other.url },
      { Origin: 'null' },
      { Host: 'elsewhere.example', Origin: 'http://elsewhere.example' },
      { Origin: url },
    ]) {
      statuses.push(await post(url, headers));
    }
    assert.deepEqual([statuses, model.calls.map((call) => call.model)], [[403, 403, 403, 200], ['tiny']]);
    await model.kill();
    assert.equal(await post(url, { Origin: url }), 502);
  });

  test('is not there unless it is asked for', async (t) => {
    assert.equal(await post(await serveDemo(t), {}), 404);
  });
});
