import assert from 'node:assert/strict';
import { test } from 'node:test';
import { matches } from '../../dist/lib/src/values/regex.js';
import { seeded } from '../support/protocol/random.js';

const ATOMS =
  String.raw`a b 1 . 😀 \d \w \W \s [ab] [^a] [\]a-c] [^] \. \x61 \u0062 \u{1F600} \ud83d\ude00 \p{L} \P{L} \n`.split(
    ' ',
  );
const QUANTIFIERS = ['', '', '', '*', '+', '?', '*?', '{2}', '{0}', '{1,}', '{0,2}', '{1,3}?'];

function pattern(random, depth) {
  const term = () => {
    const kind = random.below(depth ? 10 : 7);
    if (kind < 6) return random.pick(ATOMS) + random.pick(QUANTIFIERS);
    if (kind < 7) return random.pick(['^', '$', '\\b', '|']);
    if (kind < 9) return `(${random.pick(['', '?:'])}${pattern(random, depth - 1)})${random.pick(QUANTIFIERS)}`;
    return `(?${random.pick(['=', '!', '<=', '<!'])}${pattern(random, depth - 1)})`;
  };
  return Array.from({ length: 1 + random.below(3) }, term).join('');
}

/** Tries each code point in turn, because V8 alone would also try between the halves of a pair. */
const native = (source, text) => new RegExp(`^[^]*?(?:${source})`, 'u').test(text);

test('agrees with RegExp on random patterns', () => {
  const random = seeded(2);
  let matched = 0;
  for (let i = 0; i < 20_000; i += 5) {
    const source = pattern(random, 2);
    for (let j = 0; j < 5; j++) {
      const text = random.words(['a', 'a', 'b', '1', ' ', '.', '\n', 'é', '😀'], 6);
      assert.equal(matches(source, text), native(source, text), `/${source}/ on ${JSON.stringify(text)}`);
      matched += native(source, text);
    }
  }
  assert.ok(matched > 4000 && matched < 16_000);
});

test('agrees with RegExp on the patterns that forms use', () => {
  const patterns = String.raw`^(?=.*[a-z])(?=.*[A-Z])(?=.*\d).{8,}$ ^\d{3}\-\d{4}$ ^[\w-.]+@(?<host>\w+\.)+\w{2,4}$ ^a{,2}$ \Bss`;
  for (const source of patterns.split(' ')) {
    for (const text of ['Passw0rdX', 'password', '555-1234', 'a.b@c.org', 'a{,2}', '']) {
      assert.equal(matches(source, text), new RegExp(source).test(text), `/${source}/ on "${text}"`);
    }
  }
});

test('answers patterns that make a backtracking engine hang', () => {
  for (const source of ['^(a+)+$', '^(a|aa)*$', '^(?=(a*)*$)'])
    assert.equal(matches(source, `${'a'.repeat(100)}!`), false);
});

test('refuses, with the reason, what it cannot bound', () => {
  assert.throws(() => matches(String.raw`(a)\1`, 'aa'), /backreference/);
  assert.throws(() => matches('((a{99}){99}){99}', 'a'), /limit of \d+ states/);
  assert.throws(() => matches('(a?){999}b', 'a'.repeat(9999)), /limit of \d+ steps/);
  assert.throws(() => matches('[', ''), /not a valid/);
});
