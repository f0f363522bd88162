import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { editions, examples, filesIn, needsShared, shared } from '../support/protocol/official.js';
import { Session } from '../support/protocol/session.js';

const read = (file) => readFileSync(file, 'utf8');

/** Whether every surface shows something, and the errors that showing it gives. */
function outcome(input, validation) {
  const session = new Session({ validation }).receive(input);
  const trees = session.render();
  return { shows: trees.length > 0 && trees.every(Boolean), errors: session.errors };
}

/** The release candidate has no examples of its own: they are those of 1.0 in its spelling. */
const asCandidate = ({ name, messages }) => ({
  name,
  messages: JSON.stringify(messages)
    .replaceAll('"version":"1.0"', '"version":"v1.0"')
    .replace(/"@(\w+)":/g, '"$1":')
    .replaceAll('"createSurface":{', '$&"metadata":{},'),
});

describe('the official examples', needsShared, () => {
  for (const version of [...Object.keys(editions), 'the release candidate']) {
    test(`of ${version} show with no error`, (context) => {
      const all = version in editions ? examples(version) : examples('1.0').map(asCandidate);
      const wrong = all.flatMap(({ name, messages }) =>
        ['strict', 'standard'].flatMap((level) => {
          const { shows, errors } = outcome(messages, level);
          return shows && !errors.length ? [] : `${name} at ${level}: ${errors[0]?.message}`;
        }),
      );
      assert.deepEqual(wrong, []);
      assert.ok(all.length >= 40);
      context.diagnostic(`${all.length} examples`);
    });
  }
});

describe('the streams in the articles', needsShared, () => {
  const lines = (name, surfaceId) =>
    read(shared('articles', name))
      .split('\n')
      .filter((line) => /^\s*\{"version":"v0\.9/.test(line) && line.includes(`"${surfaceId}"`));
  const streams = [
    ['1-messages-and-lifecycle.txt', 'contact_form', /"value":"john@example.com"/],
    ['2-message-reference.txt', 'order', /确认订单/],
    ['3-architecture.txt', 'report-7', /请核对报告后再保存/],
  ];
  for (const [name, surfaceId, shown] of streams) {
    test(`${surfaceId} shows with no fault`, () => {
      const stream = lines(name, surfaceId);
      const session = new Session({ validation: 'strict' }).receive(stream.slice(0, 3).join('\n'));
      assert.match(JSON.stringify(session.render()), shown);
      session.receive(...stream.slice(3));
      assert.deepEqual(session.diagnostics, []);
      assert.deepEqual(session.store.surfaceIds, stream[3] ? [] : [surfaceId]);
    });
  }
});

test('each sample shows at lenient, and at standard shows or names the cause', needsShared, () => {
  const samples = ['.json', '.jsonl'].flatMap((ending) => filesIn(shared('samples'), ending));
  assert.ok(samples.length > 10);
  for (const { name, file } of samples) {
    assert.ok(outcome(read(file), 'lenient').shows, name);
    const { shows, errors } = outcome(read(file), 'standard');
    if (!shows) assert.match(errors[0].message, /The catalog ".+" is not supported|"version" is/, name);
  }
});
