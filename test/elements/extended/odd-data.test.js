import { expect } from 'chai';
import { at, box, event, page, part, show, times } from './harness.js';

/** The same numbers in every run. */
let seed = 15;
const below = (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
const oneOf = (choices) => choices[below(choices.length)];

const KINDS = [
  [0, 1, -1, 0.1, 1e-9, 1e21, -1e300, 1e300, 5e-324],
  [0, 1, 2, 3],
  [1e15, 1e15 + 1],
  ['2027-01-01', '2027-01-01T00:00:00.001Z', '2027-01', '0001-01-01', '9999-12-31', null],
  ['12', '1,234', '', 'é'.repeat(300), 'two words', null, true, [], [1, 2], { a: 1 }],
];

function oddRows() {
  const [xs, ys] = [oneOf(KINDS), oneOf(KINDS)];
  const row = () => (below(12) ? { x: oneOf(xs), a: oneOf(ys), b: oneOf(ys) } : oneOf([null, 5, 'x', [1, 2], {}]));
  return below(12) ? times(oneOf([0, 1, 2, 3, 9, 300]), row) : oneOf([null, 'x', 7, { k: row() }, { k: 1 }]);
}

it('no data breaks a chart, a table or a select', async () => {
  const rows = at('/rows');
  const charts = ['bar', 'line', 'area', 'scatter', 'pie'].map((type, i) =>
    part(type, 'Chart', {
      type,
      data: rows,
      x: 'x',
      series: type === 'pie' ? ['a'] : ['a', 'b'],
      stacked: i % 2 === 0,
      format: oneOf(['percent', 'currency']),
    }),
  );
  const columns = [{ key: 'x', format: 'date' }, { key: 'a', format: 'currency', currency: '$' }, 'b'];
  const table = part('table', 'Table', { rows, columns, selection: at('/ids'), action: event('open') });
  const ui = await show(page(...charts, table, part('select', 'Select', { options: rows, value: at('/rows/0/a') })), {
    width: 320,
  });
  for (let round = 0; round < 80; round++) {
    const data = oddRows();
    const about = JSON.stringify(data).slice(0, 300);
    await ui.write('/rows', data);
    await ui.press(oneOf(['x', 'a', 'b']));
    expect(
      ui.errors.filter(({ severity }) => severity === 'error'),
      about,
    ).to.eql([]);
    for (const picture of ui.all('[role=img]')) {
      expect(picture.innerHTML, about).not.to.match(/="[^"]*(?:NaN|Infinity|undefined)/);
      for (const mark of picture.querySelectorAll('.series')) {
        const { width, height } = mark.getBBox();
        expect(width <= 321 && height <= box(picture).height + 1, about).to.equal(true);
      }
    }
  }
});
