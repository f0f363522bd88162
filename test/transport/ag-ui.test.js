import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runRouter, textEvents } from '../../demo/agent/wires/ag-ui.js';
import { basicCatalog, defaultLimits } from '../../dist/lib/src/index.js';
import { applyPatch } from '../../dist/lib/src/transport/ag-ui/patch.js';
import { middlewareRouter, toolCall } from '../support/agents/ag-ui-middleware.js';
import { Client, fails, succeeds } from '../support/agents/client.js';
import * as fixtures from '../support/agents/messages.js';
import { serve } from '../support/agents/server.js';

const { components, create, form, write } = fixtures;

const finished = { type: 'RUN_FINISHED' };
const activity = { messageId: 'a', activityType: 'a2ui-surface' };
const snapshot = (operations, more) => ({
  type: 'ACTIVITY_SNAPSHOT',
  ...activity,
  content: { a2ui_operations: operations },
  ...more,
});

async function start(t, router, settings) {
  const server = await serve(t, (app) => app.use(router));
  return {
    server,
    client: new Client(t, { transport: 'ag-ui', url: server.url, limits: { repairTurns: 0 }, ...settings }),
  };
}

/** Answers each run with the next list of events. */
const scripted = (...runs) => runRouter(() => runs.shift() ?? [finished]);

async function after(t, events) {
  const { client } = await start(t, scripted([...events, finished]));
  await succeeds(client.prompt());
  return client;
}

test('the official middleware: a streamed tool call renders once, and an action reaches the model', async (t) => {
  const list = [
    { id: 'root', component: 'List', children: { componentId: 'row', path: '/items' } },
    { id: 'row', component: 'Text', text: { path: 'name' } },
  ];
  const data = { items: [{ name: 'a' }, { name: 'b' }], title: 'Two' };
  const args = JSON.stringify({ surfaceId: 's', components: list, data });
  const inputs = [];
  const router = middlewareRouter(function* (input) {
    if (inputs.push(input) > 1) return;
    yield* textEvents('One moment.');
    yield* toolCall('render_a2ui', args.match(/.{1,9}/g), 'call');
  });
  const { client } = await start(t, router);
  await succeeds(client.prompt('list'));
  await succeeds(client.submit());

  const [created, defined, ...writes] = client.applied;
  assert.deepEqual([created, defined.updateComponents.components], [create(), list]);
  assert.ok(writes.length > 1 && writes.every((message) => message.updateDataModel));
  assert.deepEqual(writes.at(-1), write('/', data));
  assert.deepEqual(client.texts, ['One moment.']);

  const [first, second] = inputs;
  assert.equal(second.threadId, first.threadId);
  assert.notEqual(second.runId, first.runId);
  assert.deepEqual(
    second.messages.map(({ role }) => role),
    ['user', 'assistant', 'assistant', 'tool', 'assistant', 'tool'],
  );
  assert.equal(second.messages[2].toolCalls[0].function.arguments, args);
  assert.match(second.messages.at(-1).content, /performed action "go" on surface "s".*Ada/);
});

test("the middleware names the page's own catalog", async (t) => {
  const args = JSON.stringify({ surfaceId: 's', components: [{ id: 'root', component: 'Text', text: 'a' }] });
  const { client } = await start(
    t,
    middlewareRouter(() => toolCall('render_a2ui', [args])),
  );
  client.store.configure({ catalogs: [basicCatalog, basicCatalog.extend({ id: 'https://shop.test/catalog' })] });
  await succeeds(client.prompt());
  assert.equal(client.applied[0].createSurface.catalogId, 'https://shop.test/catalog');
});

test('errors and metadata go in forwardedProps, and errors also where a model sees them', async (t) => {
  const { server, client } = await start(t, scripted(), { limits: {} });
  const { input } = await succeeds(client.repair());
  const [{ forwardedProps, context, messages }] = server.posted();
  assert.deepEqual(forwardedProps.a2uiMessages, client.sent);
  assert.deepEqual(forwardedProps.a2uiClientCapabilities, client.store.capabilities);
  assert.deepEqual(JSON.parse(context.at(-1).value), input.errors);
  assert.deepEqual(JSON.parse(messages[0].content), client.sent[0]);
});

test('only changes are applied, with whatever a change may have undone', async (t) => {
  const [one, two, leaf] = [write('/', { n: 1 }), write('/', { n: 2 }), write('/x', 0)];
  const client = await after(t, [
    snapshot([], { content: { status: 'building' } }),
    snapshot([create(), one, components(), leaf]),
    snapshot([], { content: { status: 'retrying' } }),
    snapshot([create(), one, components(), leaf]),
    snapshot([create(), two, components(), leaf]),
    snapshot([write('/ignored', 1)], { replace: false }),
    snapshot([write('/ignored', 1)], { messageId: 'plan', activityType: 'plan' }),
  ]);
  assert.deepEqual(client.applied, [create(), one, components(), leaf, two, leaf]);
  assert.equal(client.batches.length, 2);
});

test('a new activity in a later run may create an existing surface again', async (t) => {
  const runs = ['a', 'b'].map((messageId) => [snapshot(form(), { messageId }), finished]);
  const { client } = await start(t, scripted(...runs), { validation: 'strict' });
  await succeeds(client.prompt());
  await succeeds(client.submit());
  assert.deepEqual([client.batches[1], client.diagnostics, client.data().name], [form(), [], '']);
});

test('a delta patches the activity; a bad one and a failed build are reported', async (t) => {
  const delta = (...patch) => ({ type: 'ACTIVITY_DELTA', ...activity, patch });
  const client = await after(t, [
    snapshot([create()]),
    delta({ op: 'add', path: '/a2ui_operations/-', value: write('/n', 1) }),
    delta({ op: 'remove', path: '/nothing' }),
    delta({ op: 'replace', path: '/a2ui_operations/1/updateDataModel/value', value: 2 }),
    snapshot([], { messageId: 'b', content: { status: 'failed', error: 'No valid UI' } }),
  ]);
  assert.deepEqual(client.applied, [create(), write('/n', 1), write('/n', 2)]);
  assert.match(client.errors.map(({ message }) => message).join('\n'), /\/nothing.*\n.*No valid UI/);
});

test('JSON Patch has all six operations, and reaches no prototype and no huge size', () => {
  const patch = (target, ...operations) => applyPatch(target, operations, { ...defaultLimits, messageSize: 1000 });
  const patched = patch(
    { 'a/b': [1, 2], c: 3 },
    { op: 'test', path: '/a~1b', value: [1, 2] },
    { op: 'move', from: '/c', path: '/a~1b/0' },
    { op: 'copy', from: '/a~1b', path: '/d' },
    { op: 'remove', path: '/d/1' },
    { op: 'replace', path: '/d/0', value: null },
    { op: 'add', path: '/d/-', value: 9 },
  );
  assert.deepEqual(patched, { 'a/b': [3, 1, 2], d: [null, 2, 9] });
  assert.deepEqual(patch({ a: 1 }, { op: 'replace', path: '', value: [] }), []);
  assert.throws(() => patch({ a: 1 }, { op: 'test', path: '/a', value: 2 }), /test/);
  assert.throws(() => patch([], { op: 'add', path: '/5', value: 1 }), /does not exist/);
  assert.throws(() => patch({}, { op: 'add', path: '/__proto__/x', value: 1 }), /does not exist/);
  const doublings = Array.from({ length: 60 }, (_, n) => ({ op: 'copy', from: '', path: `/${n}` }));
  assert.throws(() => patch({}, ...doublings), /"messageSize"/);
});

test("a model's raw text renders, and not again as an activity", async (t) => {
  const text = `Sure. <a2ui-json>${JSON.stringify(form())}</a2ui-json>`;
  const chunks = [...text].map((delta, index) => ({
    type: 'TEXT_MESSAGE_CHUNK',
    delta,
    ...(!index && { messageId: 'm' }),
  }));
  assert.deepEqual((await after(t, chunks)).applied, form());
  assert.deepEqual((await after(t, [...chunks, snapshot(form())])).applied, form());
});

test('state and a snapshot of the messages go back, without activities', async (t) => {
  const said = [
    { id: 'u', role: 'user', content: 'hello' },
    { id: 'renamed', role: 'assistant', content: 'Streamed.' },
    { id: 'm', role: 'assistant', content: 'Not streamed.' },
  ];
  const shown = { id: 'a', role: 'activity', activityType: 'a2ui-surface', content: { a2ui_operations: form() } };
  const { server, client } = await start(
    t,
    scripted([
      ...textEvents('Streamed.'),
      { type: 'STATE_SNAPSHOT', snapshot: { step: 1 } },
      { type: 'STATE_DELTA', delta: [{ op: 'replace', path: '/step', value: 2 }] },
      { type: 'MESSAGES_SNAPSHOT', messages: [...said, shown] },
      { ...finished, outcome: { type: 'interrupt', interrupts: [{ id: 'i', reason: 'input' }] } },
    ]),
  );
  await succeeds(client.prompt());
  await succeeds(client.submit());
  const { messages, state, resume } = server.posted()[1];
  assert.deepEqual([messages, state], [said, { step: 2 }]);
  assert.deepEqual(resume, [{ interruptId: 'i', status: 'resolved', payload: { name: 'Ada' } }]);
  assert.deepEqual([client.applied, client.texts], [form(), ['Streamed.', 'Not streamed.']]);
});

test('a failed or cut run is an error, and leaves a history that a model accepts', async (t) => {
  const { server, client } = await start(
    t,
    scripted([{ type: 'RUN_ERROR', message: 'Out of tokens', code: 'quota' }], [...toolCall('search', ['{"q'])]),
  );
  await server.kill();
  await fails(client.prompt('unheard'), /Could not reach/);
  await server.restart();
  await fails(client.prompt('one'), /Out of tokens.*quota/);
  await fails(client.prompt('two'), /ended before RUN_FINISHED/);
  await succeeds(client.prompt('three'));
  assert.deepEqual(
    server.posted()[2].messages.map(({ content }) => content),
    ['one', 'two', 'three'],
  );
});

test('a run cannot grow the history without bound', async (t) => {
  const events = [...toolCall('search', Array(50).fill('x'.repeat(100)))];
  const { client } = await start(t, scripted(events), { limits: { messageSize: 1000 } });
  await fails(client.prompt(), /"messageSize"/);
});

const result = (operations) => ({ toolCallId: 'call', content: JSON.stringify({ a2ui_operations: operations }) });

test('without the middleware, UI is read from tool results, once, and an action is a user message', async (t) => {
  const tool = { id: 'renamed', role: 'tool', ...result(form()) };
  const whole = { type: 'MESSAGES_SNAPSHOT', messages: [{ id: 'u', role: 'user', content: 'hello' }, tool] };
  for (const events of [[{ type: 'TOOL_CALL_RESULT', messageId: 'r', ...result(form()) }, whole], [whole]]) {
    const { server, client } = await start(t, scripted([...events, finished], [whole, finished]));
    await succeeds(client.prompt());
    await succeeds(client.submit());
    const { role, content } = server.posted()[1].messages.at(-1);
    assert.deepEqual([client.applied, client.diagnostics, client.data().name], [form(), [], 'Ada']);
    assert.deepEqual([role, JSON.parse(content)], ['user', client.lastAction]);
  }
});

test('prose streams, and each text message is a part of its own', async (t) => {
  const [opening, content, end] = textEvents('');
  const pieces = ['One ', 'two.'].map((delta) => ({ ...content, delta }));
  const client = await after(t, [opening, ...pieces, end, ...textEvents('Three.')]);
  assert.deepEqual(
    client.textEvents.map(({ text }) => text),
    ['One ', 'two.', 'Three.'],
  );
  assert.deepEqual(client.texts, ['One two.', 'Three.']);
});

test('a retried run takes the place of the failed one, in the history and on the screen, also after a restore', async (t) => {
  const failing = [...textEvents('Half'), snapshot(form()), { type: 'RUN_ERROR', message: 'No' }];
  const { server, client } = await start(t, scripted(failing, failing, [snapshot(form()), finished]));
  await fails(client.prompt('one'), /No/);
  await fails(client.conversation.retry(), /No/);
  const next = new Client(t, { transport: 'ag-ui', url: server.url, saved: client.conversation.save() });
  await succeeds(next.conversation.retry());
  const runs = server.posted();
  assert.deepEqual(
    runs.map(({ messages }) => messages.map(({ content }) => content)),
    [['one'], ['one'], ['one']],
  );
  // An agent that keeps its own threads passes over a message whose id it knows.
  assert.equal(new Set(runs.map(({ messages }) => messages[0].id)).size, 3);
  assert.deepEqual([runs[2].threadId, next.texts, next.data().note, next.errors], [runs[0].threadId, [], 'Ready', []]);
});
