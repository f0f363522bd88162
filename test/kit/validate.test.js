import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { findMessages, validate } from '../../dist/lib/src/index.js';
import { chatCompletions } from '../support/models/formats.js';
import { placeIn, placesOf } from '../support/places.js';
import { column, jsonl, speak, text } from '../support/protocol/messages.js';
import { Session } from '../support/protocol/session.js';
import { framings } from '../support/protocol/streams.js';

const { create, update, write } = speak('v0.9');
const json = JSON.stringify;
const sound = [create(), update(text('root'))];
const kinds = (diagnostics) => diagnostics.map(({ severity, code }) => `${severity} ${code}`);

describe('an input without A2UI is told why', () => {
  const attempts = {
    'encoded twice': [
      json(json(sound)),
      sound.map((message) => json(json(message))).join('\n'),
      json({ ui: json(sound) }),
    ],
    Express: ['Here:\n<a2ui>\nroot = Column([title])\ntitle = Text("Hi")\n</a2ui>'],
    'escaped as HTML': [json(sound).replaceAll('"', '&quot;')],
    'inside other JSON': [json({ result: { parts: [{ kind: 'data', data: sound[0] }] } })],
    YAML: ['- version: v0.9\n  createSurface:\n    surfaceId: s\n'],
    'no message around them': [json([text('root')], null, 2)],
    'without a message key': ['{"title": "Hi"}', '[1, 2]'],
    '<think>': [`<think>${json(sound)}</think>Done.`],
    'HTML page': ['<!DOCTYPE html><title>Not found</title>'],
    'UTF-16': [Buffer.from(json(sound), 'utf16le').toString()],
  };
  for (const [why, inputs] of Object.entries(attempts)) {
    test(why, () => {
      for (const input of inputs) {
        const diagnostics = validate(input);
        assert.deepEqual(kinds(diagnostics), ['error NO_A2UI'], input);
        assert.match(diagnostics[0].message, new RegExp(`no A2UI.*${why}`));
      }
    });
  }

  test('at the place of the cause', () => {
    const [input] = attempts.Express;
    assert.deepEqual(placesOf(validate(input)), [placeIn(input, '<a2ui>')]);
  });

  test('words alone, or nothing, are an error only at strict', () => {
    const spoken = [...chatCompletions.stream({ text: 'We are closed.' })].join('');
    for (const [input, why] of [
      ['We are closed.', /prose.*"We are closed/],
      [spoken, /prose.*"We are closed/],
      ['', /empty/],
      [[], /empty/],
    ]) {
      assert.deepEqual(kinds(validate(input)), ['warning NO_A2UI']);
      assert.deepEqual(kinds(validate(input, { validation: 'strict' })), ['error NO_A2UI']);
      assert.match(validate(input)[0].message, why);
    }
  });

  test('but not one that has a message, even a broken one', () => {
    assert.deepEqual(validate(`No <a2ui> here.\n${jsonl(sound)}`), []);
    assert.deepEqual(kinds(validate(json(create()).slice(0, -1))), ['error VALIDATION_FAILED']);
  });
});

test('every fault is returned, at every level, where a host counts those past the 25th', () => {
  const bad = Array.from({ length: 300 }, (_, i) => ({ id: `c${i}`, component: 'Txet' }));
  const input = json([...sound, update(...bad)], null, 1);
  for (const validation of ['strict', 'standard']) {
    const diagnostics = validate(input, { validation });
    assert.deepEqual(
      diagnostics.map(({ path }) => path),
      bad.map((_, i) => `/components/${i}/component`),
    );
    assert.deepEqual(placesOf(diagnostics).at(-1), placeIn(input, input.lastIndexOf('"Txet"')));
  }
  const { diagnostics } = new Session().receive(input);
  assert.deepEqual(
    [diagnostics.length, diagnostics[25].code, diagnostics[25].line],
    [26, 'TOO_MANY_FAULTS', undefined],
  );
});

test('at strict, a message whose faults are all listed is still refused whole', () => {
  const diagnostics = validate([create(), update(text('root'), { id: 'a' }, { id: 'b' })], { validation: 'strict' });
  assert.deepEqual(kinds(diagnostics), ['error VALIDATION_FAILED', 'error VALIDATION_FAILED', 'warning MISSING_ROOT']);
});

test('one id twice in a message is a warning, and in two messages an update', () => {
  const session = new Session().receive([create(), update(text('root', 'first'), text('root', 'second'))]);
  assert.deepEqual([session.faults, session.render()[0].props.text], [['warning DUPLICATE_ID'], 'second']);
  assert.deepEqual(validate([...sound, update(text('root', 'later'))]), []);
});

test('what a stream lacks at its end has the place of its cause', () => {
  const child = json([create(), update(column('root', 'a', 'gone'), text('a')), write('/a', 1)], null, 2);
  const root = json([create(), update(text('a'), column('main', 'a'))], null, 2);
  const empty = `\n\n${json(create())}`;
  assert.deepEqual(
    [child, root, empty].flatMap((input) => placesOf(validate(input))),
    [placeIn(child, '"gone"'), placeIn(root, '"main"'), placeIn(empty, '{')],
  );
});

test('a recording that ends badly says so, and what came before is checked', () => {
  for (const [end, words] of [
    ['length', /length limit/],
    ['cut', /cut before/],
    ['error', /overloaded/],
  ]) {
    const recording = [...chatCompletions.stream({ text: jsonl([...sound, update({ id: 'a' })]), end })].join('');
    const diagnostics = validate(recording);
    assert.deepEqual(kinds(diagnostics), ['error VALIDATION_FAILED', 'error TRANSPORT_ERROR']);
    assert.match(diagnostics[1].message, words);
    assert.equal(diagnostics[1].line, recording.trimEnd().split('\n').length);
  }
});

test('a recording may start with the headers of its response, and end inside an event', () => {
  const events = sound.map((message) => `data: ${json(message)}`).join('\n\n');
  const recording = `HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n${events}`;
  assert.deepEqual(validate(recording), []);
  const [cut] = validate(recording.slice(0, -3));
  assert.deepEqual([cut.code, ...placesOf([cut])], ['VALIDATION_FAILED', placeIn(recording, recording.length - 3)]);
});

test('findMessages finds what a store applies, in every framing and in a recording', () => {
  const recorded = (messages) => [...chatCompletions.stream({ text: `Hi {there}.\n${json(messages)}` })].join('');
  for (const frame of [...Object.values(framings), recorded]) {
    assert.deepEqual(
      findMessages(frame(sound)).map(({ message }) => message),
      sound,
    );
  }
  const broken = '{"deleteSurface": {"surfaceId" "s"}}';
  assert.deepEqual(findMessages(`<think>${json(create())}</think>\nSee {"a": 1}.\n ${broken}`), [
    { text: broken, line: 3, column: 2 },
  ]);
});
