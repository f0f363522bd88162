/** A conversation in Node, with a real store and real transports, and the little that a page would do to it. */
import assert from 'node:assert/strict';
import { WebSocket } from 'ws';
import { Conversation } from '../../../dist/lib/src/conversation/conversation.js';
import { Session } from '../protocol/session.js';
import { broken, create, form } from './messages.js';
import { until } from './server.js';

// Node 20 has no WebSocket of its own, and this one throws an error that has no listener, where a browser's does not.
globalThis.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.on('error', () => {});
  }
};

export class Client extends Session {
  statuses = [];
  /** The details of `a2ui-turn` and of `a2ui-text`. */
  turnEvents = [];
  textEvents = [];
  /** The batches of messages that the wire has handed over as news. */
  batches = [];

  /** Connects at once, after restoring `saved`, and disconnects when the test `t` ends. The rest are store options. */
  constructor(t, { transport = null, url = '', actionUrl = '', model = '', options, headers, saved, ...rest } = {}) {
    const { fetch: request = fetch, ...settings } = rest;
    super(settings);
    const { store } = this;
    store.on('status', ({ status }) => void this.statuses.push(status));
    store.on('turn', ({ turn }) => void this.turnEvents.push(turn));
    store.on('text', (detail) => void this.textEvents.push(detail));
    const take = store.inbox.take.bind(store.inbox);
    store.inbox.take = (items, sender) => {
      const messages = items.filter(({ type, seen }) => type === 'message' && !seen).map(({ value }) => value);
      if (messages.length && sender.origin !== undefined) this.batches.push(messages);
      take(items, sender);
    };

    this.target = {
      store,
      url,
      actionUrl,
      transport,
      model: () => model,
      options: () => options,
      fetch: (to, init) => request(to, { ...init, headers: { ...init?.headers, ...headers } }),
    };
    this.changes = [];
    this.conversation = new Conversation({
      store: () => store,
      target: () => this.target,
      ready: () => undefined,
      turnChanged: (turnId) => this.changes.push(turnId),
      workingChanged() {},
    });
    if (saved) assert.ok(this.conversation.restore(saved));
    this.conversation.connect();
    t.after(() => this.conversation.disconnect());
  }

  get applied() {
    return this.batches.flat();
  }

  get turns() {
    return this.conversation.turns;
  }

  /** Each text part of each turn. */
  get texts() {
    return this.turns.flatMap(({ parts }) => parts.flatMap(({ text }) => text ?? []));
  }

  get status() {
    return this.statuses.at(-1);
  }

  /** Resolves once what the agent says unasked has ended, with the error that ended it, if one did. */
  async streamEnded() {
    await until(() => ['idle', 'closed', 'error'].includes(this.status));
    return this.status === 'error' ? this.errors.at(-1).message : undefined;
  }

  prompt(text = 'hello') {
    return this.conversation.prompt(text);
  }

  /** Presses a button, and resolves with its turn. */
  async act(id = 'send', surfaceId = 's') {
    const before = this.turns.findLast(({ input }) => input)?.id;
    this.press(id, this.surface(surfaceId));
    const turn = this.turns.findLast(({ input }) => input);
    assert.notEqual(turn?.id, before, 'the press started no turn');
    return this.ended(turn.id);
  }

  /** Fills in the test form with "Ada" and sends it. The page shows the form if the agent has not. */
  submit() {
    if (!this.surface()?.entries.has('send')) {
      this.conversation.receiveAll([form().slice(this.surface() ? 1 : 0)]);
    }
    return this.type(['name'], 'Ada').act();
  }

  /** Has the page refuse a message, and resolves with the turn that tells the agent. */
  async repair() {
    const count = this.turns.filter(({ input }) => input).length;
    this.conversation.receive([...(this.surface() ? [] : [create()]), broken()]);
    await until(() => this.turns.filter(({ input }) => input).length > count);
    return this.ended(this.turns.at(-1).id);
  }

  /** The last action, as it was announced. */
  get lastAction() {
    return this.sent.findLast(({ action }) => action);
  }

  async ended(turnId) {
    await until(() => this.conversation.turn(turnId).outcome !== 'running');
    return this.conversation.turn(turnId);
  }
}

/** Checks that a turn, or the promise of one, has failed with a message that matches. Returns its error. */
export async function fails(turn, pattern) {
  const { outcome, error } = await turn;
  assert.equal(outcome, 'failed');
  assert.match(error.message, pattern);
  return error;
}

/** Checks that a turn, or the promise of one, is done. Returns the turn. */
export async function succeeds(promise) {
  const turn = await promise;
  assert.deepEqual([turn.outcome, turn.error], ['done', undefined]);
  return turn;
}
