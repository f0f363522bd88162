import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { withLiterals } from '../../dist/lib/elements/markdown/literal.js';
import { outline, withoutMarks } from '../../dist/lib/elements/markdown/marks.js';
import { AS_WRITTEN, MARKED, TABLES } from '../support/markdown/examples.js';
import { markup, markupOf, read } from '../support/markdown/markup.js';
import { markdown, words } from '../support/markdown/texts.js';

const policy = (target) => (/^(?:https?|mailto|tel):/.test(target) ? target : '');
const assertAll = (pairs, convert) =>
  assert.deepEqual(
    pairs.map(([text]) => [text, convert(text)]),
    pairs,
  );

for (const [kind, texts] of Object.entries(AS_WRITTEN)) {
  const pairs = texts.map((text) => [text, text]);
  test(`${kind} stay as written`, () => assertAll(pairs, markup));
  // Only the parser knows where math source ends.
  if (kind !== 'math') test(`${kind} stay while it loads`, () => assertAll(pairs, (text) => withoutMarks(text, false)));
}

for (const [kind, pairs] of Object.entries(MARKED)) test(`${kind} are read`, () => assertAll(pairs, markup));

test('a table keeps all that its cells hold', () => {
  const cells = (row) => row.children.map((cell) => markupOf(cell).replace(/<\/?code>/g, ''));
  assertAll(TABLES, (text) => read(text).children[0].children.map(cells).join(';'));
});

test('nothing is lost past the deepest nesting', () => {
  for (const marker of ['> ', '- ', '1. ']) assert.match(markup(`${marker.repeat(40)}deep\n\nafter`), /deep.*after/);
});

test('addresses become links, without what stands beside them', () => {
  const targets = (text) => [...markup(text, { policy }).matchAll(/<a (.*?)>/g)].map(([, href]) => href).join(' ');
  const cases = [
    ['See https://a.example/x_(y)?q=1#z.', 'https://a.example/x_(y)?q=1#z'],
    ['(https://a.example/id_), **www.b.example**!', 'https://a.example/id_ https://www.b.example'],
    ['_https://a.example_ <https://b.example>', 'https://a.example https://b.example'],
    ['访问https://a.example了解，https://b.example/wiki/北京。', 'https://a.example https://b.example/wiki/北京'],
    ["Ask sean.o'brien@a.example.", "mailto:sean.o'brien@a.example"],
    ['[a](www.a.example) [b](tel:+123) ![c](https://c.example)', 'https://www.a.example tel:+123 https://c.example'],
    ['[![a](https://a.example) https://b.example](https://c.example)', 'https://c.example'],
    ['`https://a.example` j***n@a.example git@a.example:b [c](javascript:d) lodash@4.17', ''],
    ['[cut off](https://a.exa', ''],
  ];
  assertAll(cases, targets);
});

test('a link or an image without words shows its target', () =>
  assert.equal(markup('[](https://a.example) ![](/b.png)'), 'https://a.example /b.png'));

test('while a text grows, open marks are closed and half a mark is not shown', () => {
  const cases = [
    ['Total is *', 'Total is'],
    ['Total is **42 eu', 'Total is <strong>42 eu</strong>'],
    ['Total is **42 euros*', 'Total is <strong>42 euros</strong>'],
    ['a **b _c ~~d', 'a <strong>b <em>c <s>d</s></em></strong>'],
    ['Run `rm *a', 'Run <code>rm *a</code>'],
    ['20*30 or \\(a *b \\{', '20*30 or \\(a *b \\{'],
    ['*args\n\nNext', '<p>*args</p><p>Next</p>'],
    ['See [the **docs', 'See the <strong>docs</strong>'],
    ['See [docs](https://a.example/x_(y', 'See docs'],
    ['See [https://a.example](ht', 'See https://a.example'],
    ['See https://a.example/x.', 'See https://a.example/x.'],
    ['See https://a.example or', 'See <a https://a.example>https://a.example</a> or'],
    ['Tea &am', 'Tea'],
    ['Buy:\n-', 'Buy:'],
    ['Buy:\n\n1.', 'Buy:'],
    ['Buy:\n- [x', 'Buy:'],
    ['* Milk', '<ul><li>Milk</li></ul>'],
    ['| a | b |\n|--', '<table><tr><th>a</th><th>b</th></tr></table>'],
    ['```js\nlet a\n``', '<code>let a</code>'],
  ];
  assertAll(cases, (text) => markup(text, { growing: true, policy }));
});

test('what the person typed stays as it is, wherever it is put', () => {
  const places = [
    ['Hi ', ' there', 'Hi $ there'],
    ['', '', '$'],
    ['**<', '>**', '<strong><$></strong>'],
    ['`<', '>`', '<code><$></code>'],
    ['```\n', '\n```', '<code>$</code>'],
    ['| a |\n|---|\n| ', ' |', '<table><tr><th>a</th></tr><tr><td>$</td></tr></table>'],
  ];
  const check = (typed, [before, after, expected]) => {
    const text = withLiterals(before + typed + after, [[before.length, before.length + typed.length]]);
    assert.equal(markup(text, { policy }), expected.split('$').join(typed));
  };
  fc.assert(fc.property(markdown(2).filter(Boolean), fc.constantFrom(...places), check), { seed: 1, numRuns: 1000 });
});

test('a text that is taken to need no parser is what the parser would give', () => {
  const squeeze = (text) => text.replace(/[ \t]*\n[ \t]*/g, '\n').trim();
  let plainTexts = 0;
  const starts = fc.constantFrom('', '', '# ', '## ', ' ', '    ', '\n', '- ', '+ ', '> ', '* ', '1. ', '- 5', '> 5');
  const texts = fc.oneof(
    markdown(1),
    fc.tuple(starts, words, fc.constantFrom('', '\n', ' #'), words).map((all) => all.join('')),
  );
  const check = (text, links) => {
    const { plain, level, source } = outline(text, 0, { growing: false, links });
    if (!plain) return;
    plainTexts++;
    const expected = level ? `<h${level}>${source}</h${level}>` : source;
    assert.equal(squeeze(markup(text, { policy: links ? policy : undefined })), squeeze(expected));
  };
  fc.assert(fc.property(texts, fc.boolean(), check), { seed: 2, numRuns: +process.env.RUNS || 20_000 });
  assert.ok(plainTexts > 2000, `${plainTexts}`);
});
