import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { defaultLimits } from '../../dist/lib/src/index.js';
import { Framer } from '../../dist/lib/src/stream/framer.js';
import { jsonl, speak, text } from '../support/protocol/messages.js';
import { seeded } from '../support/protocol/random.js';
import { Session } from '../support/protocol/session.js';
import { conversations, framings } from '../support/protocol/streams.js';

const { create, update, write } = speak('v0.9');
const bytes = (text) => new TextEncoder().encode(text);
const json = JSON.stringify;

describe('any chunking gives the state of the messages themselves', () => {
  const random = seeded(5);
  for (const [name, frame] of Object.entries(framings)) {
    test(name, async () => {
      for (const messages of conversations) {
        const { state } = new Session().receive(messages);
        const bare = frame(messages);
        const [before, after] = ['Here is {a form} [1] for you:\n', '\nAnything else? 😀'];
        for (const [whole, prose] of [
          [bare, ''],
          [before + bare + after, before + after],
        ]) {
          const words = (text) => text.split(/\s+/).filter(Boolean);
          const inputs = [
            [whole],
            ...[1, 7, 300].map((most) => random.chunks(bytes(whole), most)),
            random.chunks(whole, 5),
          ];
          for (const chunks of inputs) {
            const session = await new Session({ validation: random.pick(['strict', 'standard']) }).consume(chunks);
            assert.deepEqual([session.diagnostics, words(session.prose), session.state], [[], words(prose), state]);
          }
        }
      }
    });
  }
});

describe('a broken part costs only itself', () => {
  const whole = json(update(text('a', 'some words'), text('b')));
  const parts = {
    'a payload with no envelope': json(update(text('a')).updateComponents),
    'a misspelt message key': whole.replace('updateComponents', 'updateComponent').replace('v0.9', ''),
    'a message with a no-break space': whole.replace('{', '{\u00a0'),
    'a message cut in a string': whole.slice(0, whole.indexOf('words')),
    'a message cut after a colon': whole.slice(0, whole.indexOf('"some')),
    'a message cut in a list': whole.slice(0, whole.indexOf('{"id":"b"')),
    'a message without its last brace': whole.slice(0, -1),
    'a message with a wrong bracket': whole.replace(']', '}'),
    'a message with a missing comma': whole.replace(',"text"', ' "text"'),
    'a message in single quotes': whole.replaceAll('"', "'"),
  };
  const holders = {
    JSONL: (lines) => lines.join('\n'),
    'an array': (lines) => `[\n${lines.join(',\n')}\n]`,
    fences: (lines) => lines.map((line) => `\`\`\`json\n${line}\n\`\`\`\n`).join(''),
  };
  for (const [name, part] of Object.entries(parts)) {
    test(name, () => {
      for (const [holder, hold] of Object.entries(holders)) {
        const session = new Session().receive(hold([json(create()), part, json(write('/a', 1)), json(write('/b', 2))]));
        assert.deepEqual(
          [session.faults, session.data(), session.ids(), session.prose],
          [['error VALIDATION_FAILED'], { a: 1, b: 2 }, [], ''],
          holder,
        );
      }
    });
  }

  test('a message over the size limit', async () => {
    const whole = jsonl([create(), write('/big', 'x'.repeat(5000)), write('/a', 1)]);
    for (const chunks of [[whole], [...whole]]) {
      const session = await new Session({ limits: { messageSize: 1000 } }).consume(chunks);
      assert.deepEqual([session.errors.map(({ code }) => code), session.data()], [['LIMIT_EXCEEDED'], { a: 1 }]);
    }
  });

  test('a message far past the depth limit', () => {
    const deep = json(write('/deep', 'VALUE')).replace('"VALUE"', '['.repeat(9999) + ']'.repeat(9999));
    const session = new Session().receive([json(create()), deep, json(write('/a', 1))].join('\n'));
    assert.deepEqual([session.faults, session.data()], [['error LIMIT_EXCEEDED'], { a: 1 }]);
  });

  test('not the prose after its fence', () => {
    const session = new Session().receive(`\`\`\`json\n${whole.slice(0, -1)}\n\`\`\`\nThat is all.`);
    assert.deepEqual([session.faults, session.prose], [['error VALIDATION_FAILED'], 'That is all.']);
  });
});

test('an array that is cut keeps its whole messages, and is reported', () => {
  const session = new Session().receive(json([create(), write('/a', 1)]).slice(0, -1));
  assert.deepEqual([session.faults, session.data()], [['error VALIDATION_FAILED'], { a: 1 }]);
});

test('a comment that never ends is prose, and hides no message', () => {
  const session = new Session().receive(`/* note\n${json(create())}`);
  assert.deepEqual([session.faults, session.prose, session.store.surfaceIds], [[], '/* note\n', ['s']]);
});

test('a component with no envelope is refused in a list or a tag, and is prose with a warning after a message', () => {
  const [first, component] = [json(create()), json(text('a'))];
  for (const input of [`[${first},${component}]`, `<a2ui-json>${component}</a2ui-json>`]) {
    const session = new Session().receive(input);
    assert.deepEqual([session.faults, session.prose], [['error VALIDATION_FAILED'], '']);
  }
  const session = new Session().receive(`${first}\n${component}`);
  assert.deepEqual([session.faults, session.prose], [['warning VALIDATION_FAILED'], component]);
});

test('a raw line break or tab inside a string is repaired, also where the string holds a fence', async () => {
  const words = 'One\n\ttwo\r\n```js\nrun({ a: 1 });\n```\n\nEnd';
  const input = json([create(), write('/a', 'WORDS'), write('/b', 1)]).replace('WORDS', words);
  for (const chunks of [[input], [...input]]) {
    const session = await new Session().consume(chunks);
    assert.deepEqual([session.data(), session.prose], [{ a: words, b: 1 }, '']);
    assert.match(
      session.diagnostics.map(({ severity, message }) => `${severity} ${message}`).join(),
      /^warning.*line break/,
    );
  }
  assert.deepEqual(new Session({ validation: 'strict' }).receive(input).data(), { b: 1 });
});

test('no-break spaces and single quotes are named', () => {
  const whole = json(create(), null, 2);
  const messageFor = (input) =>
    new Session()
      .receive(input)
      .errors.map(({ message }) => message)
      .join();
  assert.match(messageFor(whole.replaceAll(' ', '\u00a0')), /no-break .*U\+00A0/);
  assert.match(messageFor(whole.replaceAll('"', "'")), /single quotes/);
  assert.equal(messageFor([create(), write('/a', "it's\u00a0fine")].map((one) => json(one)).join(' // ok\n')), '');
});

test('each message, whole or broken, has its offset in the whole input', () => {
  const [a, b] = [json(create()), json(write('/a', '😀'), null, 1)];
  const broken = b.slice(0, 40);
  const input = `{ "x": 1 and é\n\`\`\`json\n[${a},\n${b}]\n\`\`\`\n${broken}\n<think>${a}</think>${b}`;
  const random = seeded(3);
  for (const chunks of [[input], [...input], random.chunks(input, 9)]) {
    const framer = new Framer(defaultLimits);
    const items = [...chunks.flatMap((chunk) => framer.push(chunk)), ...framer.end()].filter(({ source }) => source);
    assert.deepEqual(
      items.map(({ type, source }) => [type, source.offset]),
      [
        ['message', input.indexOf(a)],
        ['message', input.indexOf(b)],
        ['broken', input.indexOf(`${broken}\n<`)],
        ['message', input.lastIndexOf(b)],
      ],
    );
    for (const { source } of items) assert.ok(input.startsWith(source.text, source.offset));
  }
});

test('an entry of an array that is no object is reported, as it is outside text', () => {
  const batch = [create(), null, write('/a', 1), 5, write('/b', 2)];
  for (const input of [batch, json(batch), json(batch, null, 1)]) {
    const session = new Session().receive(input);
    assert.deepEqual([session.errors.length, session.data(), session.prose], [2, { a: 1, b: 2 }, '']);
  }
});

test('comments and trailing commas between messages are repaired, with a warning', () => {
  const [a, b] = [json(create()), json(write('/a', 1))];
  const inputs = [
    `[ // {x}\n${a},${b}]`,
    `[/* {x} */${a},${b}]`,
    `[${a}, /* x\n*/ ${b}]`,
    `${a}, // x\n${b}`,
    `[${a},${b},\n]`,
    `{"messages":[${a},${b}],}`,
    `{“messages”:[${a},${b}]}`,
  ];
  for (const input of inputs) {
    const session = new Session().receive(input);
    assert.deepEqual(
      [session.faults, session.data(), session.prose],
      [['warning VALIDATION_FAILED'], { a: 1 }, ''],
      input,
    );
  }
});

test('prose that only looks like JSON or an event stream stays prose', () => {
  const prose =
    'Use {name}, {"name": "Ada"}, or [1, 2].\n[A link](https://example.com)\n- [ ] a task\n\nEvent: dinner\nData: none\n';
  const session = new Session({ validation: 'strict' }).receive(prose + json(create()));
  assert.deepEqual([session.faults, session.prose, session.store.surfaceIds], [[], prose, ['s']]);
});

test('complete text gives what a stream of it gives, wherever it stops being clean JSON', async () => {
  const random = seeded(9);
  const whole = json(update(text('root', 'Hello')));
  const clean = [json(create()), whole, json([write('/a', 1), write('/b', 2)]), json(write('/a', 3), null, 2)];
  const unclean = [
    '[]',
    '[1]',
    '{}',
    'null',
    '{"messages":[]}',
    whole.slice(0, 40),
    ',',
    ']',
    ' Words',
    '```',
    '\uFEFF',
  ];
  const tokens = [...clean, ...clean, ...unclean, '\n', '\n', '\n', '\n', '\n', '\r\n', '  '];
  const outcome = ({ state, diagnostics, prose }) => [
    state,
    diagnostics.filter(({ code }) => !code.startsWith('MISSING')),
    prose,
  ];
  for (let run = 0; run < 2000; run++) {
    const input = random.words(tokens, 8);
    assert.deepEqual(outcome(new Session().receive(input)), outcome(await new Session().consume([input])), json(input));
  }
});
