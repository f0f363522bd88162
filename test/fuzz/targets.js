/** Each target makes one random input, and throws if the product crashes on it or breaks a property. */
import assert from 'node:assert/strict';
import { formatDate } from '../../dist/lib/src/values/date.js';
import { parseTemplate } from '../../dist/lib/src/values/template.js';
import { defaultLimits } from '../../dist/lib/src/index.js';
import { parsePath, toPointer } from '../../dist/lib/src/shared/pointer.js';
import { mutate } from '../support/protocol/mutate.js';
import { Session } from '../support/protocol/session.js';
import { conversations, damage, framings } from '../support/protocol/streams.js';

const LEVELS = ['strict', 'standard', 'lenient'];

/** The result, or `undefined` for a refusal with one of `codes`. Any other exception is a crash. */
function unlessRefused(codes, run) {
  try {
    return run();
  } catch (error) {
    if (!codes.includes(error.code)) throw error;
    return undefined;
  }
}

function assertSound(session) {
  const crashes = session.diagnostics.filter(
    ({ code, message }) => code === 'INTERNAL_ERROR' || /Cannot read|is not a function|is not iterable/.test(message),
  );
  assert.deepEqual(crashes, []);
  assert.deepEqual(Object.keys(Object.prototype), []);
}

function mutated(random, edits) {
  const messages = [...random.pick(conversations)];
  while (edits--) {
    const i = random.below(messages.length);
    messages[i] = mutate(messages[i], random, random.pick(conversations.flat()));
  }
  return messages;
}

const EXPRESSION = [
  '${',
  '${',
  '}',
  '}',
  '\\',
  "'",
  '"',
  '(',
  ')',
  ':',
  ',',
  ' ',
  '/a',
  'b',
  '.',
  '-',
  '1',
  'e',
  'not(value:',
  '@index(',
  'null',
  '名',
];

const PROSE = [
  ...'{}[]",:\\/*`~<>-\n\n\r\t  “”\'x1\u00a0',
  ...['```', '```json\n', '\n```\n', '~~~', '//', '/*', '*/', '{"a":1}', '{"messages":[', '{"a":', '[]', 'null'],
  ...['\ndata: ', '\nid: 5', '\nevent:', '[DONE]', '</think>', '</a2ui-json>', '<a2ui', '---', '"version":"2.1"', '😀'],
];

export const targets = {
  /** Chunks and previews change nothing, however broken the text is. */
  async framing(random) {
    const text = damage(random.pick(Object.values(framings))(mutated(random, random.below(2))), random);
    const validation = random.pick(LEVELS);
    const seen = async (chunks) => {
      const session = await new Session({ validation }).consume(chunks);
      const { diagnostics, prose, sent } = session;
      const outcome = structuredClone({ diagnostics, prose, sent });
      assertSound(session);
      return { ...outcome, state: session.state };
    };
    assert.deepEqual(await seen(random.chunks(text, random.pick([1, 9, 200]))), await seen([text]));
  },

  /** Text with no attempt at a message in it is prose, character for character. */
  async prose(random) {
    const text = `A ${random.words(PROSE, 30)}`;
    const session = await new Session({ validation: 'strict' }).consume(random.chunks(text, random.pick([1, 9, 200])));
    assert.deepEqual([session.prose, session.diagnostics], [text, []]);
  },

  /** Whatever was accepted can be shown, pressed and stored. */
  messages(random) {
    const validation = random.pick(LEVELS);
    const session = new Session({ validation }).receive(mutated(random, 1 + random.below(4)));
    const { state } = session;
    for (const surface of session.store.state.surfaces.values()) {
      for (const [id, { component }] of surface.entries)
        if (component.actions?.has('action')) session.press(id, surface);
    }
    assertSound(session);
    const copy = new Session({ validation }).receive(JSON.stringify(state.snapshot));
    assert.deepEqual(copy.state.trees, state.trees);
    for (const { store } of [session, copy]) store.reset();
  },

  pointers({ words }) {
    const path = unlessRefused(['UNSAFE_PATH'], () =>
      parsePath(words(['/', '/', '~', '0', '1', '.', 'a', '__proto__', '😀'], 10)),
    );
    if (!path) return;
    assert.ok(!path.keys.includes('__proto__'));
    assert.deepEqual(parsePath(toPointer(path.keys)).keys, path.keys);
  },

  expressions({ words }) {
    const text = words(EXPRESSION, 14);
    const parts = unlessRefused(['EXPRESSION_ERROR'], () => parseTemplate(text, defaultLimits));
    if (!text.includes('${')) assert.equal(parts.join(''), text);
    const quoted = `\${'${text.replace(/['\\]/g, '\\$&')}'}`;
    assert.equal(parseTemplate(quoted, defaultLimits).join(''), text);
  },

  'date patterns'({ words, pick }) {
    const value =
      pick(['2026-01-16', '0000-01-01', '9999-12-31', '2026-13-01']) +
      words(['T23:59', 'T24:00', ':60', ':01.5', 'Z', '+99:99', '-01'], 3);
    const pattern = words([..."yYMLdDEhHkKmsSaXxZQ' :é", 'ISO', 'MMMM', 'EEEEE'], 8);
    const format = (pattern) => formatDate(value, pattern, pick(['en-US', 'ar', 'zh', undefined]));
    assert.doesNotMatch(format(pattern), /NaN|undefined|Invalid/);
    if (/^[^']/.test(pattern) && format('y')) assert.equal(format(`'${pattern.replaceAll("'", "''")}'`), pattern);
  },
};
