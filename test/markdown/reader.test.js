import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { Reader } from '../../dist/lib/elements/markdown/reader.js';
import { markupOf, read } from '../support/markdown/markup.js';
import { markdown, streamed } from '../support/markdown/texts.js';

/** All of a block that decides how it is drawn. */
const summary = ({ tag, token, text, open, children }) =>
  tag ? [tag, token?.info, token?.markup, token?.attrs, ...children.map(summary)] : [text, open];

/** One step takes all of the text, so this is the parser's own result. */
const whole = (text, growing) => summary(read(text, growing, new Reader(Infinity)));
const runs = (numRuns) => ({ seed: 12, numRuns: +process.env.RUNS || numRuns });

test('a text that is read in steps, and arrives in pieces, is at each moment what parsing it whole gives', () => {
  const check = ({ text, versions }, size) => {
    const reader = new Reader(size);
    for (const [version, growing] of [...versions, [text, false]]) {
      assert.deepEqual(summary(read(version, growing, reader)), whole(version, growing));
    }
  };
  fc.assert(fc.property(streamed(markdown(40), 12), fc.integer({ min: 1200, max: 2500 }), check), runs(300));
});

test('so is one that arrives a character at a time', () => {
  const check = (text) => {
    const reader = new Reader();
    for (let end = 1; end < text.length; end++) read(text.slice(0, end), end % 5 > 0, reader);
    assert.deepEqual(summary(read(text, false, reader)), whole(text, false));
  };
  fc.assert(fc.property(markdown(6), check), runs(300));
});

test('so is one that is edited anywhere', () => {
  const check = (start, ends) => {
    const reader = new Reader();
    for (const end of ends) assert.deepEqual(summary(read(start + end, false, reader)), whole(start + end, false));
  };
  fc.assert(fc.property(markdown(4), fc.array(markdown(2)), check), runs(300));
});

test('where blocks are longer than a step, how the text arrives still changes nothing, and no word is lost', () => {
  const check = ({ text, versions }, size) => {
    const reader = new Reader(size);
    for (const [version, growing] of versions) read(version, growing, reader);
    const root = read(text, false, reader);
    assert.deepEqual(summary(root), summary(read(text, false, new Reader(size))));
    const count = (source) => source.match(/[汉字]|😀/gu)?.length;
    const held = ({ tag, token, text, children }) => (tag === 'code' ? token.info : text) + children.map(held).join('');
    assert.equal(count(held(root)), count(text));
  };
  fc.assert(fc.property(streamed(markdown(12), 12), fc.integer({ min: 40, max: 120 }), check), runs(500));
});

test('a paragraph that is longer than a step is cut where no mark is open', () => {
  for (const unit of ['**a b c** `d e` [f g](/h) ', '**a\nb**\n', '**注意，请**看，']) {
    const [paragraph, ...more] = read(unit.repeat(2000)).children;
    assert.deepEqual([more.length, paragraph.children.length > 2], [0, true]);
    assert.doesNotMatch(markupOf(paragraph), /[*`[]/);
  }
});

test('an update parses only its tail, also deep inside one block', () => {
  const bodies = [
    ['', '- item\n'],
    ['| a |\n|---|\n', '| row |\n'],
    ['1. Run\n   ```\n', '   code\n'],
    ['> - a\n', '>   - b\n'],
  ];
  for (const [head, line] of bodies) {
    const reader = new Reader();
    read(head + line.repeat(5000), true, reader);
    reader.open(head + line.repeat(5001), true);
    assert.ok(reader.next <= 3 * line.length, `${reader.next}`);
  }
});
