import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Signal } from '@lit-labs/signals';
import { basicCatalog, t } from '../../dist/lib/src/index.js';
import { button, speak, text } from '../support/protocol/messages.js';
import { Session, settled } from '../support/protocol/session.js';

const limits = { timeout: 1000 };

/** A session on mock timers. `ran` lists the functions that ran, and `finish` settles the calls of `slow`. */
function start(context, opening) {
  context.mock.timers.enable({ apis: ['setTimeout'] });
  const [ran, finish] = [[], []];
  const define = (name, allowedCallers, run = ({ value }) => value) => ({
    name,
    args: { value: t.any().optional() },
    returns: 'any',
    allowedCallers,
    run: (args) => (ran.push(name), run(args)),
  });
  const functions = [
    define('echo', 'rendererOrAgent'),
    define('local'),
    define('remote', 'agentOnly'),
    define('slow', 'rendererOrAgent', () => new Promise((resolve) => finish.push(resolve))),
    define('broken', 'rendererOrAgent', () => assert.fail('No luck')),
    { ...define('paste', 'rendererOrAgent'), requiresUserActivation: true },
  ];
  const session = new Session({ limits, catalogs: [basicCatalog.extend({ functions })] }).receive(opening);
  const elapse = async () => {
    await settled();
    context.mock.timers.tick(limits.timeout + 1);
    await settled();
  };
  return { session, ran, finish, elapse };
}

for (const [form, version, sign] of [
  ['the draft', 'v1.0', { surfaceProperties: {} }],
  ['the release candidate', 'v1.0', { metadata: {} }],
  ['1.0', '1.0', {}],
]) {
  const { create, update, write, remove, bind, call, message, at } = speak(version);
  const isDraft = form === 'the draft';
  const opening = create({ ...sign, dataModel: { name: 'Ada' } });

  describe(`the agent's calls in ${form}`, () => {
    const ask = (callFunction, functionCallId = 'c', more) =>
      isDraft
        ? { version, functionCallId, wantResponse: true, callFunction, ...more }
        : message('callRendererFunction', {
            functionCallId,
            callFunction: { catalogId: 'basic', ...callFunction },
            ...more,
          });
    /** Each reply as its id, and its value or the code of its error. */
    const replies = ({ sent }) =>
      sent.map((reply) => {
        assert.equal(reply.version, version);
        const { functionCallId, value, error, code } = isDraft
          ? (reply.functionResponse ?? reply.error)
          : reply.rendererFunctionResponse;
        return [functionCallId, code ?? error?.code ?? value];
      });

    test('get the value, and null for none', (context) => {
      const { session } = start(context, opening);
      session.receive(ask(call('echo', { value: call('remote', { value: 7 }) })), ask(call('remote'), 'd'));
      assert.deepEqual(replies(session), [
        ['c', 7],
        ['d', null],
      ]);
    });

    const forbidden = {
      'a function that is not marked': call('local'),
      'a basic function': call('openUrl', { url: 'https://example.com/' }),
      'a function that needs a gesture': call('paste'),
      'an unknown function': call('toString'),
      'a nested call': call('echo', { value: call('local') }),
      'a call inside a list': call('echo', { value: [{ a: call('local') }] }),
      'a call inside a format string': call('echo', { value: call('formatString', { value: '${local()}' }) }),
    };
    for (const [name, callFunction] of Object.entries(forbidden)) {
      test(`cannot run ${name}`, (context) => {
        const { session, ran } = start(context, opening);
        session.receive(ask(callFunction));
        assert.deepEqual([replies(session), ran, session.opened], [[['c', 'INVALID_FUNCTION_CALL']], [], []]);
        assert.deepEqual(session.faults, ['error INVALID_FUNCTION_CALL']);
      });
    }

    test('hear of a function that throws', (context) => {
      const { session } = start(context, opening);
      assert.deepEqual(replies(session.receive(ask(call('broken')))), [['c', 'EXECUTION_ERROR']]);
    });

    test('block no later message, and are answered as they finish', async (context) => {
      const { session, finish, ran } = start(context, opening);
      session.receive(ask(call('echo', { value: call('slow') })), ask(call('slow'), 'd'), write('/name', 'Bo'));
      assert.deepEqual([session.data(), session.sent], [{ name: 'Bo' }, []]);
      for (const i of [1, 0]) await settled(finish[i](i));
      assert.deepEqual(
        [replies(session), ran],
        [
          [
            ['d', 1],
            ['c', 0],
          ],
          ['slow', 'slow', 'echo'],
        ],
      );
    });

    test('are answered once when the function outlasts the time limit', async (context) => {
      const { session, finish, elapse } = start(context, opening);
      session.receive(ask(call('slow')));
      await elapse();
      await settled(finish[0]('late'));
      assert.deepEqual(replies(session), [['c', 'EXECUTION_ERROR']]);
      assert.match(session.errors[0].message, /"timeout"/);
    });

    test('do not make an agentOnly function callable from a component', (context) => {
      const { session, ran } = start(context, [opening, update(text('root', call('remote', { value: 1 })))]);
      assert.deepEqual([session.show('root').props.text, ran, session.faults], ['', [], ['error EXPRESSION_ERROR']]);
    });

    if (isDraft) {
      test('get no value unless they want one', (context) => {
        const { session, ran } = start(context, opening);
        assert.deepEqual([session.receive(ask(call('echo'), 'c', { wantResponse: false })).sent, ran], [[], ['echo']]);
      });
      return;
    }

    test('see the data of the surface that they name, and of no other', (context) => {
      const { session } = start(context, opening);
      const read = call('echo', { value: bind('/name') });
      session.receive(ask(read), ask(read, 'd', { surfaceId: undefined }), ask(read, 'e', { surfaceId: 'x' }));
      assert.deepEqual(replies(session), [
        ['c', 'Ada'],
        ['d', null],
        ['e', 'INVALID_FUNCTION_CALL'],
      ]);
    });

    test('fail when their surface is deleted meanwhile', async (context) => {
      const { session, finish } = start(context, opening);
      session.receive(ask(call('slow')), remove());
      await settled(finish[0](1));
      assert.deepEqual(replies(session), [['c', 'EXECUTION_ERROR']]);
    });
  });

  describe(`our questions in ${form}`, () => {
    // Both end with the answer in a place that we can see: the data model, or an action's context.
    const event = isDraft
      ? { name: 'search', wantResponse: true, responsePath: '/found' }
      : { name: 'go', context: { found: call('search', { name: bind('/name') }) } };
    const ready = [opening, update(button('root', { event }))];
    const ids = ({ sent }) =>
      sent.flatMap((one) => one.action?.actionId ?? one.callAgentFunction?.functionCallId ?? []);
    const found = (session) =>
      isDraft ? session.data()?.found : session.sent.findLast(({ action }) => action)?.action.context.found;
    const answer = (id, outcome) =>
      isDraft
        ? { version, actionId: id, actionResponse: outcome }
        : { version, agentFunctionResponse: { functionCallId: id, ...outcome } };

    test('take the first answer, and warn of a repeated or unknown one', async (context) => {
      const { session } = start(context, ready);
      const [id] = ids(session.press('root'));
      if (isDraft) assert.ok(!('responsePath' in session.sent[0].action));
      else {
        const callFunction = { [`${at}call`]: 'search', args: { name: 'Ada' }, catalogId: 'basic' };
        assert.deepEqual(session.sent[0].callAgentFunction, { surfaceId: 's', functionCallId: id, callFunction });
      }
      await settled(session.receive(answer(id, { value: 1 }), answer(id, { value: 2 }), answer('x', { value: 3 })));
      assert.deepEqual([found(session), session.faults], [1, Array(2).fill('warning UNKNOWN_RESPONSE')]);
    });

    test('match answers that come out of order', async (context) => {
      const { session } = start(context, ready);
      const [first, second] = ids(session.press('root').press('root'));
      await settled(session.receive(answer(second, { value: 2 })));
      assert.equal(found(session), 2);
      await settled(session.receive(answer(first, { value: 1 })));
      // Each action goes out with its own answer, but an old answer never overwrites a newer one.
      assert.deepEqual([found(session), session.faults], [isDraft ? 2 : 1, []]);
    });

    test("stop at the agent's error", async (context) => {
      const { session } = start(context, ready);
      await settled(
        session.receive(answer(ids(session.press('root'))[0], { error: { code: 'X', message: 'No luck' } })),
      );
      assert.deepEqual([found(session), session.faults], [undefined, ['error EXPRESSION_ERROR']]);
      assert.match(session.errors[0].message, /No luck/);
    });

    test('time out, and ignore the late answer', async (context) => {
      const { session, elapse } = start(context, ready);
      const [id] = ids(session.press('root'));
      await elapse();
      await settled(session.receive(answer(id, { value: 1 })));
      assert.deepEqual(
        [found(session), session.faults],
        [undefined, ['error EXPRESSION_ERROR', 'warning UNKNOWN_RESPONSE']],
      );
    });

    if (!isDraft) {
      test('are shared by bindings, which show the answer for their present arguments', async (context) => {
        const search = call('search', { name: bind('/name') });
        const { session } = start(context, [opening, update(text('a', search), text('b', search))]);
        const shown = new Signal.Computed(() => ['a', 'b'].map((id) => session.show(id).props.text).join());
        new Signal.subtle.Watcher(() => {}).watch(shown);
        await settled(assert.equal(shown.get(), ','));
        session.receive(write('/name', 'Bo'));
        await settled(shown.get());
        const [forAda, forBo, ...others] = ids(session);
        await settled(session.receive(answer(forBo, { value: 'new' }), answer(forAda, { value: 'old' })));
        assert.deepEqual([shown.get(), others, session.faults], ['new,new', [], []]);
      });
    }

    test('end quietly with their surface, and never reach the next of that id', async (context) => {
      const { session, elapse } = start(context, ready);
      const [id] = ids(session.press('root'));
      session.receive(remove(), ready, answer(id, { value: 1 }));
      await elapse();
      assert.deepEqual([found(session), session.faults], [undefined, ['warning UNKNOWN_RESPONSE']]);
    });
  });
}
