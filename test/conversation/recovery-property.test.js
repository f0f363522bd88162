import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTask } from 'node:timers/promises';
import { Client } from '../support/agents/client.js';
import { components, create, remove, write } from '../support/agents/messages.js';
import { seeded } from '../support/protocol/random.js';
import { Session } from '../support/protocol/session.js';

/** An agent whose state moves at random between few values, so that its messages often repeat. */
function randomAgent(random) {
  const log = [];
  const state = new Session();
  const field = (surfaceId, title) => {
    const message = components(surfaceId);
    message.updateComponents.components[3].text = title;
    return message;
  };
  function step() {
    const id = random.pick(['s', 's', 't']);
    const value = random.below(2);
    const messages = state.surface(id)
      ? random.pick([
          [field(id, `Title ${value}`)],
          [write('/note', value, id)],
          [write('/extra', random.pick([value, undefined]), id)],
          [write('/', { name: '', note: value }, id)],
          [remove(id)],
        ])
      : [create(id), field(id, 'Title 0'), write('/name', '', id)];
    state.receive(messages);
    log.push(...messages);
  }
  /** Its present state, as a server would write that: by path, or in one write. */
  const present = () =>
    state.store.surfaceIds.flatMap((id) => [
      create(id),
      field(id, state.show('label', state.surface(id)).props.text),
      ...random.pick([
        [write('/', state.data(id), id)],
        Object.entries(state.data(id)).map(([key, value]) => write(`/${key}`, value, id)),
      ]),
    ]);
  return { log, state, step, present };
}

/** What each kind of server sends on reconnecting, as `[id, message]`, given how much of the log the client has. */
const BEHAVIOURS = {
  'resumes from an id': ({ log }, had, random) => numbered(log).slice(Math.max(0, had - random.below(3))),
  'replays from the start': ({ log }) => log.map((message) => [undefined, message]),
  'replays from the start, with ids': ({ log }) => numbered(log),
  'resends its present state': ({ present }) => present().map((message) => [undefined, message]),
  'restarts, and numbers its present state from 1': ({ present }) => numbered(present()),
  continues: ({ log }, had) => log.slice(had).map((message) => [undefined, message]),
};

const numbered = (messages) => messages.map((message, index) => [index + 1, message]);

const screenOf = (session) =>
  Object.fromEntries(
    session.store.surfaceIds.map((id) => [id, [session.data(id), session.show('root', session.surface(id))]]),
  );

/** An event stream inside the process, on the test's clock. */
function connectByHand(t) {
  let body;
  let isRead = false;
  const source = { start: (controller) => void (body = controller), pull: () => void (isRead = true) };
  const headers = { 'Content-Type': 'text/event-stream' };
  const fetch = async () => new Response(new ReadableStream(source, { highWaterMark: 0 }), { headers });
  const client = new Client(t, { url: 'http://127.0.0.1/', fetch });
  async function read() {
    for (await nextTask(); !isRead; await nextTask()) t.mock.timers.tick(10);
    isRead = false;
  }
  return {
    client,
    read,
    async send(events) {
      const text = events.map(([id, message]) => `${id ? `id: ${id}\n` : ''}data: ${JSON.stringify(message)}\n\n`);
      body.enqueue(Buffer.from(`retry: 0\n\n${text.join('')}`));
      await read();
    },
    async cut() {
      body.error(new Error('cut'));
      await read();
    },
    pause: () => t.mock.timers.tick(1000),
  };
}

async function checkRecovery(t, behaviour, seed) {
  const random = seeded(seed);
  const agent = randomAgent(random);
  const steps = (most) => Array.from({ length: random.below(most) }, agent.step);
  const resends = behaviour.includes('present');
  const { client, read, send, cut, pause } = connectByHand(t);
  await read();
  agent.step();
  steps(8);
  await send(agent.log.map((message, index) => [/id|numbers/.test(behaviour) ? index + 1 : undefined, message]));

  for (let round = 0; round < 3; round++) {
    const typedInto = client.store.surfaceIds;
    for (const id of typedInto) client.surface(id).model.edit(['name'], `Typed ${round}`);
    const had = agent.log.length;
    await cut();
    steps(4);
    const events = BEHAVIOURS[behaviour](agent, had, random);
    const some = random.below(events.length + 1);
    const mishap = random.pick(['none', 'cut', resends ? 'none' : 'pause']);
    if (mishap !== 'none') await send(events.slice(0, some));
    if (mishap === 'cut') await cut();
    if (mishap === 'pause') pause();
    await send(events.slice(mishap === 'pause' || (mishap === 'cut' && !/start|present/.test(behaviour)) ? some : 0));
    pause();

    // Typing may go with a surface that is deleted meanwhile, or that a replay leaves deleted for a whole second.
    const mayLoseTyping = (mishap === 'pause' ? agent.log : agent.log.slice(had)).map(
      (it) => it.deleteSurface?.surfaceId,
    );
    const expected = new Session().receive(agent.state.store.snapshot());
    for (const id of expected.store.surfaceIds) {
      const isKept = typedInto.includes(id) && (!mayLoseTyping.includes(id) || client.data(id)?.name);
      if (isKept) expected.surface(id).model.edit(['name'], `Typed ${round}`);
    }
    const screen = screenOf(client);
    // A state that is resent does not say what has been deleted.
    if (resends) for (const id in screen) if (!expected.surface(id)) delete screen[id];
    assert.deepEqual(screen, screenOf(expected), `seed ${seed}, round ${round}, ${mishap}`);
  }
  const errors = client.errors.filter(({ code }) => code !== 'TRANSPORT_ERROR');
  assert.deepEqual(errors, [], `seed ${seed}`);
  client.conversation.disconnect();
}

for (const behaviour of Object.keys(BEHAVIOURS)) {
  test(`the screen is the agent's state plus the typing, whenever a server ${behaviour}`, async (t) => {
    t.mock.timers.enable({ apis: ['setTimeout', 'Date'] });
    for (let seed = 0; seed < 400; seed++) await checkRecovery(t, behaviour, seed);
  });
}
