import assert from 'node:assert/strict';
import { test } from 'node:test';
import { components, create, form, layout, write } from '../support/agents/messages.js';
import { useBrowser } from '../support/agents/page.js';
import { eventStream, gate, serve, until } from '../support/agents/server.js';
import { WIRES } from '../support/agents/wires.js';
import { formAgent } from '../support/agents/agent.js';
import { serveModel, tagged } from '../support/models/server.js';

const { connect, open, visit } = useBrowser();

const onHost = ({ page }, run, argument) => page.locator('a2ui-host').evaluate(run, argument);

/** A page on an SSE stream that opens with `opening`, and whose POSTs the test answers. */
async function standing(t, opening) {
  const [streams, posts] = [[], []];
  const server = await serve(t, (app) =>
    app
      .get('/', (_, response) => {
        streams.push(eventStream(response));
        for (const event of opening) streams.at(-1)(event);
      })
      .post('/', (_, response) => posts.push(response)),
  );
  const ui = await open(t, `<a2ui-host src="${server.url}" action-url="${server.url}"></a2ui-host>`);
  await ui.send.waitFor();
  return { ...ui, streams, posts };
}

test('three clicks beside a ticking clock pay once, and prose over the stream frees the button', async (t) => {
  const ui = await standing(t, [form(), [create('clock'), layout({ path: '/time' }, 'clock')]]);
  for (const time of ['12:01', '12:02', '12:03']) {
    await ui.send.click({ force: true });
    ui.streams[0](write('/time', time, 'clock'));
    await ui.sees(time);
  }
  assert.equal(ui.posts.length, 1);
  ui.posts[0].sendStatus(204);
  ui.streams[0]('Paid.');
  await until(() => ui.send.isEnabled());
  const { label, parts } = (await ui.turns()).at(-1);
  assert.deepEqual([label, parts], ['Send', [{ type: 'text', text: 'Paid.' }]]);
});

test('a host that is removed and put back keeps the typing, and repeats nothing', async (t) => {
  const ui = await standing(t, ['Hi.', ...form()]);
  await ui.name.fill('Ada');
  await onHost(ui, async (host) => {
    host.remove();
    await new Promise((resolve) => setTimeout(resolve, 200));
    document.body.append(host);
  });
  await until(() => ui.streams.length === 2);
  ui.streams[1](write('/note', 'Back'));
  await ui.sees('Back');
  assert.deepEqual(
    [await ui.name.inputValue(), await ui.texts(), await ui.faults(), ui.posts],
    ['Ada', ['Hi.'], [], []],
  );
});

test('an action warns if it has no way back and nobody listens', async (t) => {
  const LISTENERS = {
    '': ['NO_WAY_BACK'],
    "document.addEventListener('a2ui-message', ({ detail }) => detail)": [],
    "document.querySelector('a2ui-host').addEventListener('a2ui-action', () => {})": [],
  };
  for (const [listener, codes] of Object.entries(LISTENERS)) {
    const ui = await open(t, `<a2ui-host></a2ui-host><script type="module">${listener}</script>`);
    await onHost(ui, (host, messages) => host.receive(messages), form());
    await ui.send.click();
    assert.deepEqual(
      (await ui.faults()).map(({ code }) => code),
      codes,
    );
  }
});

test('cancelling a2ui-message keeps it from the agent', async (t) => {
  const ui = await connect(t, WIRES.JSONL);
  await onHost(ui, (host) => host.addEventListener('a2ui-message', (event) => event.preventDefault(), { once: true }));
  await ui.name.fill('Kept');
  await ui.send.press('Enter');
  await ui.name.fill('Sent');
  await ui.send.press('Enter');
  await ui.sees('Hello Sent');
  assert.equal(ui.agent.actions.length, 1);
});

for (const name of [
  'JSONL',
  'SSE',
  'A2A 0.3',
  'A2A 1.0',
  'AG-UI',
  'MCP SDK 1',
  'MCP SDK 1 over SSE',
  'MCP 2026-07-28',
]) {
  test(`${name}: an action is stopped, retried in a reloaded page, and the surface is shown again`, async (t) => {
    const agent = formAgent({
      async *onAction() {
        yield await gate();
      },
    });
    const ui = await connect(t, WIRES[name], { agent });
    await ui.asked;
    await ui.name.fill('Ada');
    await ui.send.click();
    await until(() => agent.actions.length);
    await onHost(ui, (host) => host.stop());
    await until(() => ui.send.isEnabled());
    const saved = await onHost(ui, (host) => JSON.stringify(host.save()));
    assert.deepEqual([JSON.parse(saved).turns.at(-1).outcome, await ui.faults()], ['stopped', []]);

    agent.onAction = ({ context }) => ['Thanks.', [create(), components(), write('/note', `Hello ${context.name}`)]];
    const attributes = WIRES[name].attributes(ui.server.url).replace(/src="[^"]*" action/, 'action');
    const next = await open(t, '');
    const turn = await next.page.evaluate(
      ([html, text]) => {
        document.body.insertAdjacentHTML('beforeend', html);
        document.body.lastChild.restore(text);
        return document.body.lastChild.retry();
      },
      [`<a2ui-host ${attributes}></a2ui-host>`, saved],
    );
    await next.sees('Hello Ada');
    assert.deepEqual([turn.outcome, turn.parts.map(({ type }) => type)], ['done', ['text', 'surface']]);
    assert.deepEqual([(await next.turns()).length, await next.faults(), agent.actions[1]], [2, [], agent.actions[0]]);
  });
}

test('a surface that is shown again keeps the focus and the typing, and forgets its tab', async (t) => {
  const tabs = { id: 'root', component: 'Tabs', tabs: ['One', 'Two'].map((title) => ({ title, child: title })) };
  const texts = ['One', 'Two'].map((id) => ({ id, component: 'Text', text: `Page ${id}` }));
  const pages = [
    create('tabs'),
    { version: 'v0.9', updateComponents: { surfaceId: 'tabs', components: [tabs, ...texts] } },
  ];
  const answer = (note) => ({ text: tagged([...form(), write('/note', note), ...pages]) });
  const model = await serveModel(t, [answer('First'), answer('Second')]);
  const ui = await open(t, `<a2ui-host transport="openai" src="${model.url}/v1"></a2ui-host>`);
  await ui.prompt();
  await ui.page.getByRole('tab', { name: 'Two' }).click();
  await ui.name.fill('Ad');
  await ui.prompt();
  await Promise.all([ui.sees('Second'), ui.sees('Page One')]);
  await ui.page.keyboard.type('a');
  assert.deepEqual([await ui.name.inputValue(), await ui.faults(), model.calls.length], ['Ada', [], 2]);
});

test('a subclass is told which turn has changed, and a turn is there before the host has connected', async (t) => {
  const model = await serveModel(t, [{ text: ['One ', 'two.'] }]);
  const { page } = await visit(t, '');
  const seen = await page.evaluate(async (src) => {
    const { A2uiHost } = await import('/dist/a2ui-host.js');
    const seen = [];
    class Log extends A2uiHost {
      turnChanged(turnId) {
        const { outcome, parts } = this.conversation.turn(turnId) ?? { outcome: 'none', parts: [] };
        seen.push(`${outcome} ${parts[0]?.text ?? ''}`.trim());
      }
    }
    customElements.define('test-log', Log);
    const log = document.body.appendChild(Object.assign(new Log(), { transport: 'openai', src }));
    const never = log.prompt('Never sent');
    log.stop();
    await Promise.all([never, log.prompt('Hi')]);
    log.reset();
    return seen;
  }, `${model.url}/v1`);
  assert.deepEqual(seen, ['running', 'stopped', 'running', 'running One', 'running One two.', 'done One two.', 'none']);
  assert.equal(model.calls.length, 1);
});

test('the code for models is fetched only for a model, and in one round', async (t) => {
  const model = await serveModel(t, [{ text: 'Hi.' }]);
  const ui = await open(t, '<a2ui-host></a2ui-host>');
  const chunks = [];
  ui.page.on('request', (request) => request.url().includes('/a2ui-host-') && chunks.push(request.url()));
  await onHost(ui, (host, text) => host.consume(new Response(text)), `Plain {"a": 1}\n${tagged(form())}`);
  await ui.sees('Ready');
  assert.deepEqual(chunks, []);

  const release = gate();
  await ui.page.route('**/a2ui-host-*.js', (route) => release.then(() => route.continue()));
  await onHost(ui, (host, src) => void Object.assign(host, { transport: 'openai', src }), `${model.url}/v1`);
  await until(() => chunks.some((url) => url.includes('-openai-')));
  const { length } = chunks;
  release.open();
  assert.deepEqual([(await ui.prompt()).outcome, chunks.length], ['done', length]);
});
