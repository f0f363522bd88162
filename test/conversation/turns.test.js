import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, fails, succeeds } from '../support/agents/client.js';
import { broken, components, create, form, layout, remove, write } from '../support/agents/messages.js';
import { scripted } from '../support/agents/scripted.js';
import { eventStream, gate, serve, until } from '../support/agents/server.js';
import { standing } from '../support/agents/standing.js';

const text = (words) => ({ type: 'text', text: words });
const surface = (surfaceId) => ({ type: 'surface', surfaceId });
const outcomes = (client) => client.turns.map(({ outcome }) => outcome);

test('a turn has its input, its parts in order, and events at its start and its end', async (t) => {
  const { client } = scripted(t, [['Here ', 'it is.', form(), 'More?'], [write('/note', 'Hello')]]);
  const turn = await client.prompt('A form');
  const { id } = turn;
  const parts = [text('Here it is.'), surface('s'), text('More?')];
  assert.deepEqual(turn, { id, input: { text: 'A form' }, parts, outcome: 'done' });
  assert.deepEqual(client.turnEvents, [{ ...turn, parts: [], outcome: 'running' }, turn]);
  assert.deepEqual(
    client.textEvents,
    ['Here ', 'it is.', 'More?'].map((words) => ({ text: words, turnId: id })),
  );
  assert.ok(client.surface().settled);

  const pressed = await client.submit();
  assert.deepEqual([pressed.input, pressed.label, pressed.parts], [{ action: client.lastAction.action }, 'Send', []]);
  assert.deepEqual(client.conversation.placeOf('s'), { shownIn: id, touchedIn: pressed.id });
  assert.equal(client.turns[0], turn, 'a turn that has not changed is the same object');
  assert.deepEqual(JSON.parse(JSON.stringify(client.turns)), client.turns);
});

test('a streamed word touches its own turn only', async (t) => {
  const more = gate();
  const { client } = scripted(t, [...Array(50).fill(['Hi.']), ['One', more, ' two']]);
  for (let i = 0; i < 50; i++) await client.prompt();
  const turn = client.prompt();
  await until(() => client.prose.endsWith('One'));
  client.changes.length = 0;
  more.open();
  const { id } = await turn;
  assert.deepEqual(client.changes, [id, id]);
});

describe('a surface is busy until the turn of its action is answered', { concurrency: true }, () => {
  async function pay(t, settings) {
    const agent = await standing(t, settings);
    agent.push(form(), create('clock'), layout('12:00', 'clock'));
    await until(() => agent.client.surface('clock')?.status === 'ready');
    const turn = agent.client.submit();
    await until(() => agent.posts.length);
    return { ...agent, turn };
  }

  async function tick({ client, push }, time) {
    push(write('/time', time, 'clock'));
    await until(() => client.data('clock').time === time);
  }

  test('not by a clock, nor by anything while its own response is open', async (t) => {
    const agent = await pay(t, { onPost() {} });
    const { client, posts, turn } = agent;
    await tick(agent, 1);
    eventStream(posts[0])(write('/note', 'Paying…'));
    await until(() => client.data().note === 'Paying…');
    assert.ok(client.surface().busy);
    posts[0].end();
    await succeeds(turn);
    assert.ok(!client.surface().busy);
  });

  for (const [name, answer, parts] of [
    ['prose', 'Paid.', [text('Paid.')]],
    ['a message for it', write('/note', 'Paid'), []],
    ['a new surface', form('receipt'), [surface('receipt')]],
  ]) {
    test(`after a 204, by ${name}; and the turn ends though the clock goes on`, async (t) => {
      const agent = await pay(t);
      const { client, push, turn } = agent;
      await tick(agent, 1);
      await sleep(50);
      assert.ok(client.surface().busy);
      push(answer);
      await until(() => !client.surface().busy);
      assert.equal(client.turns.at(-1).outcome, 'running');
      const clock = setInterval(() => push(write('/time', Date.now(), 'clock')), 100);
      t.after(() => clearInterval(clock));
      assert.deepEqual((await succeeds(turn)).parts, parts);
    });
  }

  test('also when the answer overtakes a receipt, which is no prose', async (t) => {
    const { client, push, posts, turn } = await pay(t, { onPost() {} });
    push('Paid.');
    await until(() => client.prose);
    posts[0].sendStatus(202);
    assert.deepEqual((await succeeds(turn)).parts, [text('Paid.')]);
  });

  test('or until the timeout, when a 204 is followed by nothing', async (t) => {
    const { client, turn } = await pay(t, { limits: { timeout: 400, silence: 200 } });
    await succeeds(turn);
    assert.deepEqual([client.surface().busy, client.diagnostics], [false, []]);
  });

  test('but a request that is open outlasts the timeout', async (t) => {
    const { client } = await pay(t, { onPost() {}, limits: { timeout: 20 } });
    await sleep(200);
    assert.ok(client.surface().busy);
  });

  test('a prompt waits for its answer beside a clock, and takes a mere change for one', async (t) => {
    const agent = await standing(t);
    const { client, push } = agent;
    push(create('clock'), layout('12:00', 'clock'));
    const clock = setInterval(() => push(write('/time', Date.now(), 'clock')), 100);
    t.after(() => clearInterval(clock));
    await until(() => client.surface('clock'));
    const turn = client.prompt();
    await sleep(1300);
    push('Late.');
    assert.deepEqual((await succeeds(turn)).parts, [text('Late.')]);
    clearInterval(clock);
    const change = client.prompt('Make it one');
    await until(() => agent.posts.length === 2);
    await tick(agent, 1);
    await succeeds(change);
  });
});

describe('what the agent says unasked', { concurrency: true }, () => {
  test('is a turn with no input, which ends after some quiet and settles its surfaces', async (t) => {
    const { client, push } = await standing(t);
    push('Hi.', form(), create('late'));
    await until(() => client.turns[0]?.outcome === 'done');
    const [{ id }] = client.turns;
    assert.deepEqual(client.turns, [{ id, parts: [text('Hi.'), surface('s'), surface('late')], outcome: 'done' }]);
    assert.deepEqual([client.surface().settled, client.surface('late').settled, client.diagnostics], [true, false, []]);
  });

  test('leaves no turn if it only updates, or if what it showed is gone', async (t) => {
    const { client, push } = await standing(t);
    push(form(), form('toast'));
    await until(() => client.turns[0]?.outcome === 'done');
    push(write('/note', 1), remove('toast'));
    for (let i = 0; i < 100; i++) push(form('toast'), remove('toast'));
    push(write('/note', 2));
    await until(() => client.data().note === 2 && client.surface().settled);
    assert.deepEqual(
      client.turns.map(({ parts }) => parts),
      [[surface('s')]],
    );
  });
});

describe('silence', { concurrency: true }, () => {
  const limits = { silence: 300 };
  const posting = async (t, route) =>
    new Client(t, { actionUrl: (await serve(t, (app) => app.use(route))).url, limits });

  test('fails a turn that gets no response, or no more of one, and frees its surface', async (t) => {
    for (const route of [() => {}, (_, response) => eventStream(response)('One moment.')]) {
      const client = await posting(t, route);
      const { code, reason } = await fails(client.submit(), /"silence" is 300/);
      assert.deepEqual([code, reason, client.status, client.errors.length], ['LIMIT_EXCEEDED', 'silence', 'error', 1]);
      assert.deepEqual([client.surface().busy, client.surface().failed], [false, true]);
    }
  });

  test('is broken by keep-alives', async (t) => {
    const client = await posting(t, async (_, response) => {
      const send = eventStream(response);
      for (let i = 0; i < 20; i++) await sleep(40, response.write(': ping\n\n'));
      send('At last.');
      response.end();
    });
    await succeeds(client.prompt());
  });
});

describe('stop', () => {
  test('ends the turn with no error, keeps what arrived, and ignores what follows', async (t) => {
    const rest = gate();
    const { client, signals } = scripted(t, [['Half', form(), broken(), rest, ' more']]);
    const turn = client.prompt();
    await until(() => client.errors.length);
    client.conversation.stop();
    rest.open();
    const { outcome, error, parts } = await turn;
    await sleep(30);
    assert.deepEqual([outcome, error, parts], ['stopped', undefined, [text('Half'), surface('s')]]);
    assert.deepEqual([signals.map(({ aborted }) => aborted), client.prose, client.status], [[true], 'Half', 'idle']);
    assert.deepEqual([client.turns.length, client.errors.length, client.surface().settled], [1, 1, true]);
  });

  test('reaches a transport that uses only the link that it was made with', async (t) => {
    const rest = gate();
    let signal;
    const transport = (link) => ({
      async send() {
        await sleep(1);
        ({ signal } = link);
        link.text('Half');
        await rest;
        link.text(' more');
      },
    });
    const client = new Client(t, { transport });
    const turn = client.prompt();
    await until(() => client.prose);
    client.conversation.stop();
    rest.open();
    await sleep(10);
    assert.deepEqual([(await turn).parts, signal.aborted, client.prose], [[text('Half')], true, 'Half']);
  });

  test('also stops the turns that wait, which otherwise go in order', async (t) => {
    const [first, third] = [gate(), gate()];
    const { client, requests } = scripted(t, [[form(), first], ['Two.'], [third]], { serial: true });
    const turns = [client.prompt('one')];
    await until(() => client.surface());
    turns.push(client.submit(), client.prompt('three'), client.prompt('four'));
    await sleep(20);
    assert.deepEqual([requests.length, client.surface().busy, outcomes(client)], [1, true, Array(4).fill('running')]);
    first.open();
    await until(() => requests.length === 3);
    client.conversation.stop();
    await Promise.all(turns);
    await sleep(20);
    assert.deepEqual([requests.length, outcomes(client)], [3, ['done', 'done', 'stopped', 'stopped']]);
    await succeeds(client.prompt('five'));
  });

  test('is part of a reset, which leaves no turn', async (t) => {
    const { client, signals } = scripted(t, [[form(), gate()]]);
    const turn = client.prompt();
    await until(() => client.surface());
    client.conversation.reset();
    assert.deepEqual([(await turn).outcome, signals[0].aborted], ['stopped', true]);
    assert.deepEqual([client.turns, client.store.surfaceIds, client.diagnostics], [[], [], []]);
  });
});

describe('retry', () => {
  const boom = new Error('Boom');

  test('does nothing unless the last turn with an input ended badly', async (t) => {
    const { client, requests } = scripted(t, [[boom], ['Fine.']]);
    assert.equal(await client.conversation.retry(), undefined);
    await fails(client.prompt(), /Boom/);
    await succeeds(client.prompt());
    assert.deepEqual([await client.conversation.retry(), requests.length], [undefined, 2]);
  });

  test('undoes what the turn half built, keeps the typing, and sends the same again in its place', async (t) => {
    const half = [
      'Half',
      [write('/note', 'Working'), write('/rows/1', 'b'), write('/new/deep', 1), write('/name', '')],
      [layout('Replaced'), remove('other'), ...form('receipt')],
      boom,
    ];
    const second = gate();
    const opening = [...form(), write('/rows', ['a']), ...form('other')];
    const { client, requests } = scripted(t, [[opening], half, [second, 'Whole', form('receipt')]]);
    await client.prompt();
    client.type(['name'], 'Ada');
    const before = client.state;
    const { id } = await client.act();
    assert.deepEqual([client.conversation.retryable, client.surface().failed], [id, true]);
    client.type(['draft'], 'Since');

    const turn = client.conversation.retry();
    assert.deepEqual(client.data(), { ...before.data[0], draft: 'Since' });
    assert.deepEqual([client.render(), client.store.surfaceIds], [before.trees, ['s', 'other']]);
    assert.deepEqual([client.surface().busy, client.surface().failed, client.turns[1].parts], [true, false, []]);
    second.open();
    assert.deepEqual([(await succeeds(turn)).id, client.turns.length], [id, 2]);
    assert.deepEqual([client.turns[1].parts, client.errors.length], [[text('Whole'), surface('receipt')], 1]);
    assert.deepEqual(requests[2], requests[1]);
  });

  test('puts back a surface that the turn had begun to show again', async (t) => {
    const again = [create(), layout('Second'), write('/', { n: 2 })];
    const { client } = scripted(t, [[form()], [again, boom], [gate()]]);
    await client.prompt();
    const before = client.state;
    await client.prompt();
    void client.conversation.retry();
    assert.deepEqual([client.data(), client.render()], [before.data[0], before.trees]);
    assert.deepEqual(client.turns[1].parts, [surface('s')]);
  });

  test('gives a place to a surface from an unasked turn that comes back, also the second time', async (t) => {
    const { client } = scripted(t, [[remove(), boom], [boom], [gate()]]);
    client.conversation.receiveAll([form()]);
    const { id } = await client.prompt();
    await client.conversation.retry();
    void client.conversation.retry();
    assert.deepEqual([client.turns.length, client.turns[0].parts], [1, [surface('s')]]);
    assert.deepEqual([client.conversation.placeOf('s').shownIn, client.conversation.isRunning], [id, true]);
  });

  test('a failed turn has the HTTP status, and the words of the server', async (t) => {
    const server = await serve(t, (app) =>
      app.use((_, response) => response.status(429).json({ detail: 'Slow down' })),
    );
    const { error } = await new Client(t, { actionUrl: server.url }).prompt();
    const message = `${server.url} answered HTTP 429: "Slow down".`;
    assert.deepEqual(error, { code: 'TRANSPORT_ERROR', message, reason: 'http', status: 429 });
  });
});

describe('repairs', () => {
  const settled = (client) => client.store.state.queue.idle.then(() => sleep(60));

  for (const repairTurns of [undefined, 0, 3]) {
    test(`with repairTurns ${repairTurns}, errors start ${repairTurns ?? 2} turns in a row`, async (t) => {
      const answers = [[[create(), broken(), broken()]], ...Array(9).fill([broken()])];
      const { client, requests } = scripted(t, answers, { limits: { repairTurns } });
      for (const prompts of [1, 2]) {
        await client.prompt();
        await until(() => requests.length >= prompts * (1 + (repairTurns ?? 2)));
        await settled(client);
        assert.equal(requests.length, prompts * (1 + (repairTurns ?? 2)));
      }
      if (repairTurns === 0) return;
      assert.deepEqual(client.turns[1].input, { errors: client.sent.slice(0, 2).map(({ error }) => error) });
      assert.deepEqual(requests[1].messages, client.sent.slice(0, 2));
    });
  }

  test('a failed turn starts none', async (t) => {
    const { client, requests } = scripted(t, [[[create(), broken()], new Error('Boom')]]);
    await client.prompt();
    await settled(client);
    assert.equal(requests.length, 1);
  });

  test('a message that the page cancels does not go, and makes nothing busy', async (t) => {
    const { client, requests } = scripted(t, [[[...form(), broken()]]]);
    client.store.on('message', () => false);
    await client.prompt();
    client.press('send');
    assert.deepEqual([client.surface().busy, client.sent.length], [false, 2]);
    await settled(client);
    assert.deepEqual([requests.length, client.turns.length], [1, 1]);
  });
});

describe('createSurface for a surface that exists', () => {
  const page = (...more) => ({ version: 'v0.9', updateComponents: { surfaceId: 's', components: more } });
  const field = (id, path) => ({ id, component: 'TextField', label: id, value: { path } });
  const column = (children) => ({ id: 'root', component: 'Column', children });

  async function afterForm(t, second, settings) {
    const first = [create(), page(column(['a', 'b', 'old']), field('a', '/a'), field('b', '/b'), field('old', '/old'))];
    const { client, requests } = scripted(t, [[[...first, write('/', { a: '', b: '', old: 1 })]], second], settings);
    await client.prompt();
    client.type(['a'], 'Typed a').type(['b'], 'Typed b');
    return { client, requests, turn: await client.prompt() };
  }

  const newPage = page(column(['a']), field('a', '/a'));
  for (const [order, messages] of Object.entries({
    'data last': [create(), newPage, write('/', { fresh: 1 })],
    'data first': [create(), write('/fresh', 1), write('/a', ''), newPage],
  })) {
    test(`in a later turn with a root keeps only typing that is bound again: ${order}`, async (t) => {
      const { client, turn } = await afterForm(t, messages);
      assert.deepEqual([client.data().a, client.data().fresh, Object.keys(client.data()).length], ['Typed a', 1, 2]);
      assert.deepEqual([client.ids(), client.diagnostics, turn.parts], [['root', 'a'], [], [surface('s')]]);
      assert.equal(client.conversation.placeOf('s').shownIn, turn.id);
    });
  }

  test('in a later turn without a root leaves it as it is, with the updates and the new settings', async (t) => {
    const { client } = await afterForm(t, [create('s', { sendDataModel: true }), write('/old', 2)]);
    assert.deepEqual([client.data(), client.ids().length], [{ a: 'Typed a', b: 'Typed b', old: 2 }, 4]);
    assert.deepEqual([client.surface().settings.sendDataModel, client.diagnostics], [true, []]);
  });

  test('drops what was sent, and typing in a list follows its row or goes with it', async (t) => {
    const list = [page(column({ componentId: 'row', path: '/rows' }), field('row', 'note'))];
    const rows = (...ids) =>
      write(
        '/rows',
        ids.map((id) => ({ id, note: '' })),
      );
    const { client } = scripted(t, [
      [form()],
      [create(), components()],
      [create(), ...list, rows(1, 2)],
      [create(), ...list, write('/title', 'x'), rows(2, 1)],
      [create(), ...list],
    ]);
    await client.prompt();
    await client.submit();
    assert.deepEqual(client.data(), {});
    await client.prompt();
    await client.type(['rows', '0', 'note'], 'For 1').prompt();
    assert.deepEqual(client.data().rows, [
      { id: 2, note: '' },
      { id: 1, note: 'For 1' },
    ]);
    await client.prompt();
    assert.deepEqual([client.data(), client.diagnostics], [{}, []]);
  });

  test('stays an error within one turn, at strict, and through receive', async (t) => {
    const limits = { repairTurns: 0 };
    const twice = await afterForm(t, [create(), create()], { limits });
    const strict = await afterForm(t, [create()], { limits, validation: 'strict' });
    const received = await afterForm(t, [], { limits });
    received.client.conversation.receive(create());
    for (const { client } of [twice, strict, received]) assert.deepEqual(client.faults, ['error SURFACE_EXISTS']);
  });
});

test('prose counts towards the limits: a turn that never ends fails, and the oldest turns are forgotten', async (t) => {
  const limits = { messageSize: 1000, stateSize: 2000 };
  const { client } = scripted(t, [['a'.repeat(900)], ['b'.repeat(900)], Array(99).fill('c'.repeat(100))], { limits });
  await client.prompt();
  await client.prompt();
  await fails(client.prompt(), /"messageSize" is 1000/);
  assert.deepEqual(
    client.texts.map((words) => words[0] + words.length),
    ['b900', 'c1100'],
  );
});
