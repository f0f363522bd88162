/** The parts of Table and Chart that need no DOM. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { PathText } from '../../dist/lib/elements/extended/chart/path-text.js';
import { runsOf, thin } from '../../dist/lib/elements/extended/chart/thin.js';
import { columnsOf } from '../../dist/lib/elements/extended/table/columns.js';
import { toCsv } from '../../dist/lib/elements/extended/table/csv.js';
import { RowOrder } from '../../dist/lib/elements/extended/table/row-order.js';
import { inRepo } from '../support/package.js';
import { times } from './parts.js';

const NONE_HELD = new Map();

function sorted(values, { format, locale = 'en', descending } = {}) {
  const order = new RowOrder(columnsOf([{ key: 'v', format }], locale), locale);
  order.update({ values: values.map((v) => ({ v })) }, { sortBy: 'v', descending }, NONE_HELD);
  return Array.from(order.indexes, (index) => values[index]);
}

describe('sorting', () => {
  for (const [title, expected, options] of [
    ['numbers, also as text', [-10, '-2', 1.25, '1.5', 9, '10']],
    ['amounts with separators', ['999', '1,000.50', '12.000,00'], { format: 'currency' }],
    ['numbers inside text', ['A2', 'a9', 'A010', 'A11', 'B1']],
    [
      'dates in any spelling and zone',
      ['Dec 31, 2026', '2027-01-01T10:00+05:00', '2027-01-01T06:00Z', '02/13/2027'],
      { format: 'date' },
    ],
    ['English', ['Äpfel', 'apple', 'Łódź', 'Zebra']],
    ['Swedish', ['apple', 'Zebra', 'Äpfel'], { locale: 'sv' }],
  ]) {
    test(title, () => {
      assert.deepEqual(sorted(expected.toReversed(), options), expected);
      assert.deepEqual(sorted(expected, { ...options, descending: true }), expected.toReversed());
    });
  }

  test('blanks come last either way', () => {
    assert.deepEqual(sorted([null, 2, '', 1]).slice(0, 2), [1, 2]);
    assert.deepEqual(sorted([null, 2, '', 1], { descending: true }).slice(0, 2), [2, 1]);
  });

  test('any run of changes gives the order of a fresh, stable sort and filter', () => {
    const row = fc.record({
      v: fc.oneof(fc.integer({ min: 0, max: 12 }), fc.constant(null)),
      w: fc.constantFrom('ab', 'bc'),
    });
    const step = fc.record({
      values: fc.array(row),
      descending: fc.boolean(),
      filter: fc.constantFrom('', 'a', 'c 1'),
    });
    const property = fc.property(fc.array(step), (steps) => {
      const order = new RowOrder(columnsOf(['v', 'w'], 'en'), 'en');
      for (const { values, descending, filter } of steps) {
        order.update({ values }, { sortBy: 'v', descending, filter }, NONE_HELD);
        const rank = (index) => (values[index].v === null ? 99 : values[index].v * (descending ? -1 : 1));
        const passes = (index) =>
          filter.split(' ').every((term) => `${values[index].v ?? ''} ${values[index].w}`.includes(term));
        assert.deepEqual(
          [...order.indexes],
          [...values.keys()].filter(passes).sort((a, b) => rank(a) - rank(b)),
        );
      }
    });
    fc.assert(property, { seed: 15, numRuns: 200 });
  });

  test('a resend compares only the values that are new, even if every row has moved', (t) => {
    let comparisons = 0;
    t.mock.getter(Intl.Collator.prototype, 'compare', () => (a, b) => (comparisons++, a < b ? -1 : 1));
    const order = new RowOrder(columnsOf(['v'], 'en'), 'en');
    const values = times(20_000, (i) => ({ v: `Name ${(i * 7919) % 20_000}` }));
    order.update({ values }, { sortBy: 'v' }, NONE_HELD);
    comparisons = 0;
    order.update({ values: [{ v: 'Aaron' }, ...values] }, { sortBy: 'v' }, NONE_HELD);
    assert.equal(order.indexAt(0), 0);
    assert.ok(comparisons > 0 && comparisons < 20, `${comparisons} comparisons`);
  });
});

describe('CSV', () => {
  const csv = (columns, rows, region = 'en-US') => toCsv(columnsOf(columns, 'en'), rows, region);

  test('has a byte order mark, CRLF, quotes where needed, and bare numbers and dates', () => {
    const columns = ['Name', { label: 'Total', format: 'currency', currency: 'EUR' }, { label: 'Due', format: 'date' }];
    const rows = [
      ['Łódź, "Old"\nTown', -1234.5, 'April 23, 2031'],
      ['-5', '1,000.25', '2031-04-23T13:15'],
      [null, 'n/a', 'soon'],
    ];
    const lines = [
      'Name,Total,Due',
      '"Łódź, ""Old""\nTown",-1234.5,2031-04-23',
      '-5,1000.25,2031-04-23 13:15',
      ',n/a,soon',
    ];
    assert.equal(csv(columns, rows), `\ufeff${lines.join('\r\n')}\r\n`);
  });

  test('has semicolons where the decimal mark is a comma', () => {
    assert.equal(csv(['A', 'B'], [['x;y', 1.5]], 'de-DE'), '\ufeffA;B\r\n"x;y";1,5\r\n');
  });

  for (const text of ['=1+1', '+44 20', '-2+3', '@SUM(A1)', '\t=1', '\r=1', '  =1', '\u200b=1', '＝1']) {
    test(`${JSON.stringify(text)} is no formula, in a header or in any format`, () => {
      const columns = [{ label: text }, { label: 'n', format: 'number' }, { label: 'd', format: 'date' }];
      const guarded = csv(columns, [[text, text, text]]).split(`'${text}`).length - 1;
      assert.equal(guarded, 4);
    });
  }
});

test('thinning keeps each pixel’s peak, trough and gap, and at most five of its points', () => {
  const value = fc.oneof({ weight: 9, arbitrary: fc.integer() }, { weight: 1, arbitrary: fc.constant(NaN) });
  const property = fc.property(fc.array(value, { minLength: 1, maxLength: 300, size: 'max' }), (list) => {
    const kept = thin(runsOf(Float64Array.from(list.keys()), 20), [Float64Array.from(list)]);
    assert.deepEqual(
      kept,
      [...new Set(kept)].sort((a, b) => a - b),
    );
    const outline = (values) => [
      values.includes(NaN),
      ...[Math.min, Math.max].map((pick) => pick(...values.filter(Number.isFinite))),
    ];
    for (let start = 0; start < list.length; start += 20) {
      const own = kept.filter((point) => point >= start && point < start + 20).map((point) => list[point]);
      assert.deepEqual(outline(own), outline(list.slice(start, start + 20)));
      assert.ok(own.length <= 5);
    }
  });
  fc.assert(property, { seed: 15, numRuns: 100 });
});

test('path data has a tenth of a pixel, however long it gets', () => {
  const pen = new PathText();
  pen.moveTo(0, -0.26);
  pen.lineTo(1099.96, 10);
  pen.closePath();
  assert.equal(pen.take(), 'M0.0 -0.3L1100.0 10.0Z');
  times(10_000, () => pen.lineTo(1, 2));
  assert.equal(pen.take(), 'L1.0 2.0'.repeat(10_000));
});

describe('the colours of charts', () => {
  const styles = readFileSync(inRepo('elements/extended/chart/styles.ts'), 'utf8');
  const pairs = [...styles.matchAll(/light-dark\((#\w+), (#\w+)\)/g)];
  const linear = (hex) =>
    [1, 3, 5]
      .map((at) => parseInt(hex.slice(at, at + 2), 16) / 255)
      .map((c) => (c > 0.04045 ? ((c + 0.055) / 1.055) ** 2.4 : c / 12.92));
  const apply = (matrix, rgb) =>
    matrix.map((row) =>
      Math.max(
        0,
        Math.min(
          1,
          row.reduce((sum, k, i) => sum + k * rgb[i], 0),
        ),
      ),
    );
  const XYZ = [
    [0.4339, 0.3762, 0.1899],
    [0.2126, 0.7152, 0.0722],
    [0.0177, 0.1095, 0.8728],
  ];
  const lab = (rgb) => {
    const [x, y, z] = apply(XYZ, rgb).map((c) => (c > 0.008856 ? Math.cbrt(c) : 7.787 * c + 16 / 116));
    return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
  };
  /** The simulation of Machado, Oliveira and Fernandes (2009), at full severity. */
  const VISIONS = {
    protanopia: [
      [0.152, 1.053, -0.205],
      [0.115, 0.786, 0.099],
      [-0.004, -0.048, 1.052],
    ],
    deuteranopia: [
      [0.367, 0.861, -0.228],
      [0.28, 0.673, 0.047],
      [-0.012, 0.043, 0.969],
    ],
    tritanopia: [
      [1.256, -0.077, -0.179],
      [-0.078, 0.931, 0.148],
      [0.005, 0.691, 0.304],
    ],
  };

  for (const [scheme, group, background] of [
    ['light', 1, '#ffffff'],
    ['dark', 2, '#1d2026'],
  ]) {
    const colours = pairs.map((pair) => linear(pair[group]));

    test(`stand out from the ${scheme} background`, () => {
      const brightness = (rgb) => apply(XYZ, rgb)[1] + 0.05;
      assert.equal(colours.length, 8);
      for (const ratio of colours.map((rgb) => brightness(rgb) / brightness(linear(background))))
        assert.ok(Math.max(ratio, 1 / ratio) >= 3);
    });

    for (const [vision, matrix] of Object.entries(VISIONS)) {
      test(`differ in ${scheme} with ${vision}`, () => {
        const seen = colours.map((rgb) => lab(apply(matrix, rgb)));
        const distances = seen.flatMap((a, i) => seen.slice(0, i).map((b) => Math.hypot(...a.map((c, k) => c - b[k]))));
        assert.ok(Math.min(...distances) >= 15, `${Math.min(...distances)}`);
      });
    }
  }
});
