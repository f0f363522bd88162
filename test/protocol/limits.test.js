import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { basicCatalog, defineFunction, Store } from '../../dist/lib/src/index.js';
import * as m from '../support/promises/messages.js';

const { card, chain, column, create, define, text, times, write } = m;

function open(options) {
  const store = new Store(options);
  const errors = [];
  store.on('error', (error) => errors.push(error));
  store.receive(create());
  return { store, errors };
}

const codes = (errors) => errors.map(({ code }) => code);
const nest = (levels, wrap, core) => times(levels, Number).reduce((inner) => wrap(inner), core);
const ofLength = (length) => JSON.stringify(write('/x', 'x'.repeat(length - JSON.stringify(write('/x', '')).length)));
const negate = (value) => ({ call: 'not', args: { value } });
const checkBox = (value) => ({ id: 'root', component: 'CheckBox', label: '', value });
const format = (value) => ({ call: 'formatString', args: { value } });

describe('each default limit takes its value, and refuses one more', () => {
  // Each case: the limit, its value, and the input that has a given amount.
  const cases = [
    ['messageSize', 16 * 2 ** 20, ofLength],
    ['components', 50_000, (n) => define(times(n, (i) => text(`t${i}`, '')))],
    ['depth', 100, (n) => define(chain(n))],
    ['jsonDepth', 64, (n) => write('/', nest(n, Array.of, 0))],
    ['jsonDepth', 64, (n) => write('/a'.repeat(n), 0), 'a path'],
    ['jsonDepth', 64, (n) => define(checkBox(nest(n, negate, true))), 'calls'],
    ['elements', 100_000, (n) => define(column('root', Array(n - 1).fill('t')), text('t', ''))],
    ['expressionLength', 10_000, (n) => define(text('root', format('${/x}'.padEnd(n))))],
  ];
  for (const [limit, value, make, what = 'a message'] of cases) {
    test(`${limit}, in ${what}`, () => {
      const { store, errors } = open();
      store.receive(make(value));
      assert.deepEqual(errors, []);
      const before = JSON.stringify(store.snapshot());
      store.receive(make(value + 1));
      assert.deepEqual(codes(errors), ['LIMIT_EXCEEDED']);
      assert.match(errors[0].message, new RegExp(`"${limit}" is ${value}`));
      assert.ok(JSON.stringify(store.snapshot()) === before, 'The state changed.');
    });
  }

  test('arrayPadding', () => {
    const { store, errors } = open();
    store.receive([write('/', { a: [], b: [] }), write('/a/10000', 0), write('/b/10001', 0)]);
    assert.match(errors.map(({ message }) => message).join('\n'), /^.*"arrayPadding" is 10000\.$/);
    assert.deepEqual(
      Object.values(store.getDataModel('s')).map(({ length }) => length),
      [10_001, 0],
    );
  });

  test('surfaces', () => {
    const { store, errors } = open();
    store.receive(times(1000, (i) => create(`s${i}`)));
    assert.equal(store.surfaceIds.length, 1000);
    assert.match(errors.map(({ message }) => message).join('\n'), /^.*"surfaces" is 1000\.$/);
  });
});

test('many small messages cannot pass the limit on all state, and deleting makes room', () => {
  const { store, errors } = open({ limits: { stateSize: 10_000 } });
  const part = (i) => write(`/k${i}`, 'x'.repeat(980));
  store.receive(times(11, part));
  assert.equal(Object.keys(store.getDataModel('s')).length, 10);
  assert.match(errors.pop().message, /"stateSize"/);
  store.receive([write('/k0'), part(10), ...times(100, () => part(1))]);
  assert.deepEqual(errors, []);
});

test('a chain that grows a link at a time, from either end, stops at the depth limit', () => {
  const links = times(5000, (i) => define(card(i ? `c${i}` : 'root', `c${i + 1}`)));
  for (const messages of [links, links.toReversed()]) {
    const { store, errors } = open();
    store.receive(messages);
    assert.match(errors.map(({ message }) => message).join('\n'), /^.*"depth" is 100\.$/);
  }
});

test('an endless line is refused once and not kept, and the next line is read', async () => {
  const { store, errors } = open({ limits: { messageSize: 100_000 } });
  const chunk = 'x'.repeat(2 ** 16);
  // Together the chunks are longer than a string can be.
  async function* stream() {
    yield JSON.stringify(write('/x', '')).slice(0, -3);
    for (let i = 0; i < 8300; i++) yield chunk;
    yield `\n${JSON.stringify(write('/after', 1))}\n`;
  }
  await store.consume(stream());
  assert.deepEqual(codes(errors.filter(({ severity }) => severity === 'error')), ['LIMIT_EXCEEDED']);
  assert.deepEqual(store.getDataModel('s'), { after: 1 });
});

test('a stream that is never idle lets timers run', async () => {
  const { store } = open();
  async function* stream() {
    for (let n = 0; n <= 1e6; n++) yield write('/n', n);
  }
  const stop = new AbortController();
  setTimeout(() => stop.abort());
  await store.consume(stream(), stop);
  assert.ok(store.getDataModel('s').n < 1e6);
});

test('a flood of faults is summarised, for the page and for the agent', async () => {
  const { store, errors } = open();
  let told = 0;
  store.on('message', () => told++);
  store.receive([...times(10_000, (i) => define({ id: `c${i}`, component: 'Nope' })), write('/after', 1)]);
  await store.state.queue.idle;
  assert.deepEqual([errors.length, told], [26, 26]);
  assert.match(errors.at(-1).message, /^9975 more errors/);
  assert.deepEqual(store.getDataModel('s'), { after: 1 });
});

test('without a page, each bad message of a loop raises its own error', () => {
  const { store, errors } = open();
  for (let i = 0; i < 30; i++) store.receive(define({ id: `c${i}`, component: 'Nope' }));
  assert.deepEqual(codes(errors), Array(30).fill('VALIDATION_FAILED'));
});

test('an absent parent becomes a map where its key is too large for a position', () => {
  const { store, errors } = open();
  store.receive([write('/orders/48213/status', 'paid'), write('/orders/7/status', 'new'), write('/rows/1', 'b')]);
  const { orders, rows } = store.getDataModel('s');
  assert.deepEqual([errors, orders, rows.length], [[], { 48213: { status: 'paid' }, 7: { status: 'new' } }, 2]);
});

for (const timeout of [Infinity, undefined, 2 ** 31]) {
  test(`a timeout of ${timeout} does not end a wait at once`, async () => {
    const run = () => new Promise((resolve) => setTimeout(resolve, 30, 'late'));
    const slow = defineFunction({ name: 'slow', args: {}, returns: 'string', allowedCallers: 'agentOnly', run });
    const store = new Store({ limits: { timeout }, catalogs: [basicCatalog.extend({ functions: [slow] })] });
    const answer = new Promise((resolve) => store.on('message', resolve));
    const callFunction = { '@call': 'slow', catalogId: 'basic' };
    store.receive({ version: '1.0', callRendererFunction: { functionCallId: 'c', callFunction } });
    assert.equal((await answer).message.rendererFunctionResponse.value, 'late');
  });
}

test('a listener that throws is logged, and costs neither the batch nor other listeners', (t) => {
  const logged = t.mock.method(console, 'error', () => {});
  const store = new Store();
  const heard = [];
  for (const type of ['surface', 'error']) store.on(type, () => assert.fail('A bug in the page'));
  for (const type of ['surface', 'message']) store.on(type, (detail) => heard.push(JSON.stringify(detail)));
  store.receive([create(), define({ id: 'root', component: 'Nope' }), write('/after', 1)]);
  assert.deepEqual([store.getDataModel('s'), heard.length, logged.mock.callCount()], [{ after: 1 }, 2, 2]);
  assert.doesNotMatch(heard.join(), /A bug/);
});

test('a snapshot of 100,000 rows is one message of data', () => {
  const { store } = open();
  store.receive(
    write(
      '/rows',
      times(100_000, (id) => ({ id, name: `Customer "${id}"`, note: 'x'.repeat(60) })),
    ),
  );
  assert.equal(store.snapshot().length, 2);
});

test('no message reaches a prototype', () => {
  const { store, errors } = open();
  const paths = ['/__proto__/polluted', '/constructor/prototype/polluted', '/a/__proto__'];
  store.receive(paths.map((path) => write(path, { polluted: true })));
  assert.deepEqual(codes(errors.splice(0)), Array(3).fill('UNSAFE_PATH'));

  const value = JSON.parse('{"__proto__": {"polluted": true}}');
  const contents = [{ key: '__proto__', valueMap: [{ key: 'polluted', valueBoolean: true }] }];
  store.receive([write('/', value), write('/toString/polluted', true), define(text('__proto__', ''))]);
  store.receive([create('__proto__', { sendDataModel: true }), { dataModelUpdate: { surfaceId: 'old', contents } }]);
  assert.deepEqual(errors, []);
  const copy = new Store();
  copy.receive(store.snapshot());
  for (const object of [{}, [], Object.prototype.toString, ...['s', 'old'].map((id) => copy.getDataModel(id))]) {
    assert.equal(object.polluted, undefined);
  }
  assert.deepEqual(Object.keys(copy.getDataModel('s')), ['__proto__', 'toString']);
});
