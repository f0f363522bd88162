import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { validate } from '../../dist/lib/src/index.js';
import { anthropic, chatCompletions, gemini, responses } from '../support/models/formats.js';
import { placeIn, placesOf } from '../support/places.js';
import { column, jsonl, speak, text } from '../support/protocol/messages.js';
import { seeded } from '../support/protocol/random.js';
import { Session } from '../support/protocol/session.js';
import { framings } from '../support/protocol/streams.js';

const { create, update, write } = speak('v0.9');
const json = JSON.stringify;

const faulty = [
  create(),
  write('/greeting', 'Grüße 😀'),
  update(column('root', 'a'), text('a', 'a "b" [c]', { 'odd/key~': 12345 }), { id: 'b', component: 'Txet' }),
];
const culprits = ['12345', '"Txet"'];

/** The places of the faults of `input`, which must be the same whole and in any chunks of text or bytes. */
async function placesFor(input, options) {
  const random = seeded(input.length);
  const whole = placesOf(new Session(options).receive(input).diagnostics);
  for (const chunks of [[...input], random.chunks(input, 40), random.chunks(new TextEncoder().encode(input), 9)]) {
    const { diagnostics } = await new Session(options).consume(chunks);
    assert.deepEqual(placesOf(diagnostics.filter(({ code }) => !code.startsWith('MISSING'))), whole, json(input));
  }
  return whole;
}

describe('a fault has the place of its value in the whole input', () => {
  for (const [name, frame] of Object.entries(framings)) {
    test(name, async () => {
      const framed = frame(faulty).replace(/^\uFEFF/, '');
      const spoken = `Here is {a form}, <think>not {"this"}\n</think> é:\n\n${framed}\nAnything else?`;
      const withEnds = (end) => spoken.replace(/\r?\n/g, end);
      for (const input of [framed, `\uFEFF${framed}`, spoken, withEnds('\r\n')]) {
        assert.deepEqual(
          await placesFor(input),
          culprits.map((culprit) => placeIn(input, culprit)),
        );
      }
    });
  }

  test('with lines that end in a carriage return alone', async () => {
    const input = json(faulty, null, 2).replaceAll('\n', '\r');
    assert.deepEqual(await placesFor(input), [placeIn(input, '12345'), placeIn(input, '"Txet"')]);
  });
});

describe('the place of', () => {
  const start = `${json(create())}\n`;
  const wrap = (components) => `${start}{"version": "v0.9", "updateComponents": {"surfaceId": "s", "components": [
  {"id": "root", "component": "Text", "text": "fine"},
  ${components}
]}}\n${json(write('/a', 1))}\n`;
  // "§" marks the place.
  const cases = {
    'a missing prop is its component': wrap('§{"id": "a", "component": "Text"}'),
    'a v0.8 prop is its value':
      '{"surfaceUpdate": {"surfaceId": "old", "components": [\n{"id": "a", "component": {"Text": {"text": {"path": "/a"}, "size": §3}}}]}}',
    'a wrong version is that version': `${start} {"deleteSurface": {"surfaceId": "s"}, "version": §"v0.7"}`,
    'a missing version is the message': `${start} §{"createSurface": {"surfaceId": "t", "catalogId": "basic"}}`,
    'an unknown catalog is its id': '\n{"version": "v0.9", "createSurface": {"surfaceId": "t", "catalogId": §"mine"}}',
    'an update for no surface is the message': `Words\n  §${json(write('/a', 1))}`,
    'a repeated id is the second': wrap('{"id": §"root", "component": "Divider"}'),
    'a cycle is the component that closes it':
      start + json(update(column('root', 'a'), column('a', 'root'))).replace('{"id":"a"', '§$&'),
    'a key with an escape is found': wrap('{"id": "a", "component": "Divider", "\\u0078": §1}'),
    'a missing comma is what follows it': wrap('{"id": "a" §"component": "Divider"}'),
    'a missing comma between components is the second': wrap('{"id": "a"}\n  §{"id": "b"}'),
    'a missing colon is the value': wrap('{"id" §"a"}'),
    'a bare word is that word': wrap('{"id": "a", "open": §True}'),
    'a bare key is that key': wrap('{§id: "a"}'),
    'single quotes is the first': wrap(`{"id": §'a'}`),
    'a no-break space is that space': wrap('{"id":§\u00a0"a"}'),
    'a wrong escape is its backslash': wrap('{"id": "a", "text": "C:§\\Users"}'),
    'a control character is that character': wrap('{"id": "a", "text": "a§\u0007"}'),
    'a wrong bracket is that bracket': wrap('{"id": "a", "children": ["b"§}'),
    'an unclosed string is its start': wrap('{"id": "a", "text": §"Hi},\n  {"id": "b"}'),
    'a line that is cut is its end': `${start}{"version": "v0.9", "deleteSurface": {"surfaceId": "s"}§\n${json(write('/a', 1))}`,
    'a line that is cut in a list is its end': `${start}{"updateComponents": {"components": [§\n${jsonl([write('/a', 1), write('/b', 1)])}`,
    'a block that is cut is its end': `${start}\`\`\`json\n{"deleteSurface": {"surfaceId": "s"§\n\`\`\`\n`,
    'a stream that is cut is its end': `${start}{"deleteSurface": {"surf§`,
    'a trailing comma is that comma': wrap('{"id": "a", "component": "Divider"§,}'),
    'a comment is its start': wrap('{"id": "a", §/* rule */ "component": "Divider"}'),
    'a comment before a message is its start': `[\n  §// first\n  ${json(create())}]`,
    'a comment after a message is its start': `${json(create())} §// done\n`,
    'a comma after the last message is that comma': `[${json(create())}§,\n\n]`,
    'a comma after a wrapped list is that comma': `{"messages": [\n${json(create())}]§,}`,
    'a component outside any message is its start': `${start}  §${json(text('a'))}`,
  };
  for (const [name, marked] of Object.entries(cases)) {
    test(name, async () => assert.deepEqual(await placesFor(marked.replace('§', '')), [placeIn(marked, '§')]));
  }
});

test('input that is no text has no place, and the agent is sent none', () => {
  assert.ok(new Session().receive(faulty).diagnostics.every((one) => !('line' in one || 'column' in one)));
  const [{ error }] = new Session().receive(jsonl(faulty)).sent;
  assert.deepEqual(Object.keys(error), ['code', 'surfaceId', 'path', 'message']);
});

/** The faults of an event stream must have the same places when it is live and when it is recorded. */
async function assertInEvents(recording, needles) {
  const expected = needles.map((needle) => placeIn(recording, needle));
  const { store, diagnostics } = new Session();
  const chunks = seeded(1).chunks(new TextEncoder().encode(recording), 50);
  await store.consume(new Response(ReadableStream.from(chunks), { headers: { 'Content-Type': 'text/event-stream' } }));
  assert.deepEqual([placesOf(diagnostics), placesOf(validate(recording))], [expected, expected]);
}

test('in an event stream, the place is in the stream, also where an event has several lines', async () => {
  const event = (message, i) => `id: ${i}\r\n${json(message, null, 1).replace(/^/gm, ': note\r\ndata:')}\r\n\r\n`;
  await assertInEvents(`\uFEFF: hello\n\n${faulty.map(event).join('')}`, culprits);
});

describe("in a model's stream, the place is in the event that brought the value", () => {
  const answer = `Sure.\n<a2ui-json>\n${json(faulty, null, 2)}\n</a2ui-json>`;
  const [before, after] = answer.split('12345');
  const pieces = [...before.match(/[^]{1,9}/gu), `12345${after.slice(0, 3)}`, after.slice(3)];
  for (const [name, format] of Object.entries({ chatCompletions, responses, anthropic, gemini })) {
    test(name, async () => {
      // Some servers escape more than they have to.
      const recording = [...format.stream({ text: pieces })].join('').replaceAll('component', 'c\\u006fmponent');
      await assertInEvents(recording, ['12345', '\\"Txet']);
      const whole = json(format.whole({ text: answer }), null, 2);
      assert.deepEqual(placesOf(validate(whole)), [placeIn(whole, '12345'), placeIn(whole, '\\"Txet')]);
    });
  }
});

test('a string with millions of escapes costs its fault no more than the exact place', () => {
  const input = jsonl([create(), update(text('root', '\n'.repeat(7e6), { size: 1 }))]);
  assert.deepEqual(
    validate(input).map(({ path, line }) => [path, line]),
    [['/components/0/size', 2]],
  );
});
