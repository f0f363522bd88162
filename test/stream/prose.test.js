import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { speak } from '../support/protocol/messages.js';
import { Session } from '../support/protocol/session.js';

const { create } = speak('v0.9');
const message = JSON.stringify(create());
const draft = JSON.stringify(create({ surfaceId: 'draft' }));
const fenced = (text, language = 'json') => `\`\`\`${language}\n${text}\n\`\`\`\n`;

/** Checks what `input` gives, whole and a character at a time. */
async function reads(input, prose, surfaceIds = [], faults = []) {
  for (const chunks of [[input], [...input]]) {
    const session = await new Session().consume(chunks);
    const seen = session.faults.filter((fault) => !fault.includes('MISSING_ROOT'));
    assert.deepEqual([session.prose, session.store.surfaceIds, seen], [prose, surfaceIds, faults]);
  }
}

describe('what is no attempt at a message arrives unchanged', () => {
  const SAMPLES = {
    'an inline sample': 'Set `{"retries": 3}` or {"retries": 3}, as you like.\n',
    'a fenced sample': fenced('{\n  "retries": 3\n}'),
    'a sample on a line of its own': '{"retries": 3}\n',
    'a fenced shell block': fenced('rm -rf ${DIR}/*.{js,ts}', 'sh'),
    'a fenced program': fenced('// retry\nfunction f(a) {\n  return { surfaceId: a, version: "1.0" };\n}', 'js'),
    'a chat request': fenced('{"messages": [{"role": "user", "content": "Hi"}], "version": "1.0.0"}'),
    'a list of samples': '[{"a": 1},\n {"b": [2]}]\n',
    'a sample that is not closed': 'It starts with {"name": "Ada\nand goes on.\n',
    'blank lines, indents and carriage returns': '\n\n  One\r\n\r\n\r\n\tTwo  \n',
    'lines like those of an event stream': 'data: 5\nid: 7\nevent: dinner\n: smile\n',
    'brackets and rules': '[1] A note\n- [ ] a task\n---\n[]\n',
    'tags in inline code': 'Wrap it in `<a2ui-json>` and `</a2ui-json>`; models write `<think>` too.\n',
    'a tag in a fence': fenced('<think>\nhidden\n</think>', 'xml'),
    'a tag that is only mentioned': 'Some open a <think> tag and {never} close it.\n',
  };
  for (const [name, sample] of Object.entries(SAMPLES)) {
    test(name, async () => {
      await reads(sample, sample);
      await reads(`Look:\n${sample}${fenced(message)}Then:\n${sample}`, `Look:\n${sample}Then:\n${sample}`, ['s']);
    });
  }
});

test('a message on lines of its own leaves no trace, and one inside a line leaves that line', async () => {
  for (const block of [`${message}\n`, fenced(`[${message}]`), `<a2ui-json>\n${fenced(message)}</a2ui-json>\n`]) {
    await reads(`Before\n\n${block}\nAfter`, 'Before\n\n\nAfter', ['s']);
  }
  await reads(`Before <a2ui-json>${message}</a2ui-json>, after.`, 'Before , after.', ['s']);
  await reads(`Before:${message}\nAfter`, 'Before:\nAfter', ['s']);
  await reads(fenced(`<a2ui-json>${message}</a2ui-json>`, 'xml'), '', ['s']);
});

test('the wrappers of agent SDKs are read, and an empty batch says nothing', async () => {
  for (const key of ['a2ui_operations', 'validated_a2ui_json']) await reads(`{"${key}": [${message}]}`, '', ['s']);
  for (const empty of ['[]', '[ ]\n', '{"messages": []}', '<a2ui-json>[]</a2ui-json>']) await reads(empty, '');
});

test('anything in the tag is an attempt, and prose goes on after a broken one', async () => {
  const refused = ['error VALIDATION_FAILED'];
  await reads('<a2ui-json>root = Text("Hi")</a2ui-json>\nBye', 'Bye', [], refused);
  await reads('<a2ui-json>{"retries": 3}</a2ui-json>\nBye', 'Bye', [], refused);
  await reads(`${message.slice(0, -2)}\nSorry, once more.\n${message}`, 'Sorry, once more.\n', ['s'], refused);
});

test('reasoning is neither prose nor applied', async () => {
  await reads(`<think>\nPerhaps ${draft}\n${fenced(draft)}</think>\n\nHello\n${message}`, 'Hello\n', ['s']);
  await reads(`Well <thinking><a2ui-json>${draft}</a2ui-json></thinking>then.`, 'Well then.');
  await reads(`<think>The stream ends here, in ${draft}`, '');
});

test('prose is passed on as it arrives', async () => {
  const words = 'One paragraph, with {braces}, a [link](/a) and `code`, '.repeat(12).split(/(?<= )/);
  const session = new Session();
  await session.consume(
    (function* () {
      for (const [index, word] of words.entries()) {
        yield word;
        assert.equal(session.prose, words.slice(0, index + 1).join(''));
      }
    })(),
  );
  assert.deepEqual(session.diagnostics, []);
});

test('text that keeps opening objects is read in bounded work, and loses nothing', async () => {
  for (const piece of ['{"a":', '{"a":"x', '/* ', '[', '`', 'a <think> ', '\n']) {
    const input = `Text ${piece.repeat(30_000)}`;
    assert.equal(new Session().receive(input).prose, input, piece);
  }
});
