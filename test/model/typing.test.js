/** The typing rules, over random typing, actions and delayed replies. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { Rows } from '../../dist/lib/src/model/scope.js';
import { parsePath } from '../../dist/lib/src/shared/pointer.js';
import { button, column, create, define, each, field, list, write } from '../support/promises/messages.js';
import { Session } from '../support/protocol/session.js';

const SKUS = ['ant', 'bee', 'cat', 'dog'];
const sku = fc.constantFrom(...SKUS);

const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ type: sku }) },
  fc.record({ send: sku }),
  fc.record({ reply: fc.constantFrom('clear', 'echo'), exact: fc.boolean() }),
  fc.record({ resend: fc.shuffledSubarray(SKUS, { minLength: SKUS.length }) }),
);

test('each row without an id holds what was typed into it, less what the agent took and cleared', () => {
  const run = (steps) => {
    const [save, label] = button('save');
    const action = { event: { name: 'save', context: { note: { path: 'note' } } } };
    const row = [column('row', ['note', 'save']), field('note', 'note'), { ...save, action }, label];
    const session = new Session().receive(create(), define(list('root', each('row', '/rows')), row));
    const surface = session.surface();

    let order = SKUS;
    let round = 0;
    const stored = Object.fromEntries(SKUS.map((name) => [name, '']));
    const expected = { ...stored };
    let pending;
    const items = () =>
      order.map((name, i) => ({ rank: i + 1, sku: name, price: ++round * 7, shelf: 'A', note: stored[name] }));
    session.receive(write('/rows', items()));
    const rows = new Rows(surface.scope, parsePath('/rows'));
    const scopes = Object.fromEntries(SKUS.map((name, i) => [name, rows.row(`${i}`)]));
    for (const scope of Object.values(scopes)) scope.hold();

    for (const [i, { type, send, reply, exact, resend }] of steps.entries()) {
      if (type) {
        expected[type] += String.fromCodePoint(0x4e00 + i);
        surface.model.edit(['note'], expected[type], scopes[type].cell);
      } else if (send && !pending) {
        session.press('save', surface, scopes[send]);
        pending = { name: send, note: session.sent.at(-1).action.context.note };
        assert.equal(pending.note, expected[send]);
      } else if (reply && pending) {
        const { name, note } = pending;
        stored[name] = reply === 'echo' ? note : '';
        if (reply === 'clear') expected[name] = expected[name].slice(note.length);
        session.receive(
          exact ? write(`/rows/${order.indexOf(name)}/note`, stored[name]) : write('/', { rows: items() }),
        );
        pending = undefined;
      } else if (resend && !pending) {
        order = resend;
        session.receive(write('/rows', items()));
      }
      assert.deepEqual(Object.fromEntries(session.data().rows.map(({ sku, note }) => [sku, note])), expected);
    }
    assert.deepEqual(session.diagnostics, []);
  };
  fc.assert(fc.property(fc.array(step, { maxLength: 40, size: 'max' }), run), { seed: 12, numRuns: 400 });
});
