/** Random Markdown for property tests. */
import fc from 'fast-check';

const WORDS = [
  ...[
    'tea',
    'two words',
    '42',
    '汉字',
    'مرحبا',
    '😀',
    ' ',
    ' ',
    ' ',
    '.',
    ':',
    '-',
    '|',
    '#',
    '>',
    '$',
    '\\',
    '!',
    '=',
  ],
  ...['*', '**', '_', '__', '~~', '`', '[', ']', '(', ')', '<', '<br>', '&amp;', '$$', '\\(', '\\)', '@', '+', '1.'],
  ...['**bold**', '*soft*', '`co|de`', '[link](https://example.com/a)', 'https://example.com/b', 'C:\\a\\_b', 'a@b.cd'],
];
const MARKERS = [
  '- ',
  '- ',
  '* ',
  '+ ',
  '1. ',
  '1. ',
  '2. ',
  '10) ',
  '> ',
  '>',
  '  ',
  '  ',
  '   ',
  '    ',
  '\t',
  '-\t',
];
const WHOLE_LINES = [
  ...['', '', '', '```', '```js', '~~~', '---', '===', '***', '-', '1.', '$$', '\\[', '\\]', '# Title', '[x] done'],
  ...[
    '| a | b |',
    '| a | b |\n|---|:-:|',
    '|---|---|',
    'a | b',
    '| 1 | 2 | 3 |',
    '5 °C',
    '/* let',
    '*/ "a"',
    '2024. A',
  ],
];

const joined = (parts, maxLength, separator = '') =>
  fc.array(parts, { maxLength, size: 'max' }).map((all) => all.join(separator));

export const words = joined(fc.constantFrom(...WORDS), 6);

const markers = joined(fc.constantFrom(...MARKERS), 2);
const content = fc.oneof(words, fc.constantFrom(...WHOLE_LINES));

/** Lines that share their markers, so that blocks get long, and nest. */
const stretch = fc
  .tuple(markers, fc.boolean(), fc.array(content, { minLength: 1, maxLength: 5 }))
  .map(([marker, repeats, contents]) => {
    const later = repeats ? marker : marker.replace(/[^>\t]/g, ' ');
    return contents
      .join('\n')
      .split('\n')
      .map((line, i) => (i ? later : marker) + line)
      .join('\n');
  });

/** A text of up to `size` stretches of lines. */
export const markdown = (size) => joined(stretch, size, '\n');

/** A text, with the ends of the versions that it arrives in, and whether each is taken to be growing. */
export const streamed = (texts, updates) =>
  fc
    .tuple(texts, fc.array(fc.tuple(fc.nat(10_000), fc.boolean()), { maxLength: updates, size: 'max' }))
    .map(([text, cuts]) => ({
      text,
      versions: cuts
        .sort(([a], [b]) => a - b)
        .map(([at, growing]) => [text.slice(0, Math.round((at * text.length) / 10_000)), growing]),
    }));
