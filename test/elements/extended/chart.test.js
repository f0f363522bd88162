import { expect } from 'chai';
import { at, box, event, frames, page, part, show, times, words } from './harness.js';

const chart = (type, rows, props, options) =>
  show(
    page(part('chart', 'Chart', { type, data: at('/rows'), x: 'x', series: [{ key: 'a', label: 'Sales' }], ...props })),
    {
      data: { rows },
      ...options,
    },
  );

const named = (...values) => values.map((a, i) => ({ x: `N${i}`, a }));
const labels = (ui, anchor) => ui.all(`text[text-anchor=${anchor}]`).map(words);
const tooltip = (ui) => ui.one('[role=tooltip]') && words(ui.one('[role=tooltip]'));
const tableOf = (ui) => ui.all('tr').map((row) => [...row.cells].map(words));

/** The value at a height in the picture, by the lines and labels of its own axis. */
function valueAt(ui, y) {
  const ticks = ui
    .all('line')
    .map((line) => [line.y1.baseVal.value, +words(line.nextElementSibling).replaceAll(',', '')]);
  const [[y0, low], [y1, high]] = [ticks[0], ticks.at(-1)];
  return low + ((y - y0) / (y1 - y0)) * (high - low);
}

/** The lowest and the highest value that a mark covers. */
function reach(ui, mark) {
  const { y, height } = mark.getBBox();
  return [y + height, y].map((edge) => Math.round(valueAt(ui, edge)) + 0);
}

describe('Chart', () => {
  it('starts bars at zero, also negative ones, and draws none for a missing value', async () => {
    const ui = await chart('bar', named(98, '100', -40, null));
    expect(ui.all('.bars rect').map((bar) => reach(ui, bar))).to.eql([
      [0, 98],
      [0, 100],
      [-40, 0],
    ]);
    expect(labels(ui, 'middle')).to.eql(['N0', 'N1', 'N2', 'N3']);
    expect(tableOf(ui)).to.eql([
      ['x', 'Sales'],
      ['N0', '98'],
      ['N1', '100'],
      ['N2', '-40'],
      ['N3', 'No value'],
    ]);
    expect([words(ui.one('[part=legend]')), ui.errors]).to.eql(['Sales', []]);
  });

  it('stacks up and down from zero', async () => {
    const ui = await chart('bar', [{ x: 'N', a: 30, b: -20, c: 10 }], { series: ['a', 'b', 'c'], stacked: true });
    expect(ui.all('.bars rect').map((bar) => reach(ui, bar))).to.eql([
      [0, 30],
      [-20, 0],
      [30, 40],
    ]);
  });

  it('keeps a gap a gap, marks a lone value, and names one that is no number', async () => {
    const values = [...times(50, () => 1), null, 5, 'many', ...times(50, () => 2)];
    const ui = await chart('area', named(...values));
    expect(ui.one('.line').getAttribute('d').match(/M/g)).to.have.length(3);
    expect(ui.all('.shape').map((mark) => reach(ui, mark))).to.eql([[5, 5]]);
    expect(ui.warnings())
      .to.have.length(1)
      .and.match(/^"\/rows\/52\/a" holds "many"/);
  });

  it('draws a single point, and says when there is none', async () => {
    const ui = await chart('line', named(4));
    expect(reach(ui, ui.one('.shape'))).to.eql([4, 4]);
    await ui.write('/rows', []);
    expect(ui.words()).to.equal('No data');
    await ui.write('/rows', named(0, 0));
    expect(labels(ui, 'end')).to.eql(['0', '1']);
  });

  for (const type of ['line', 'area', 'bar', 'scatter']) {
    it(`keeps the peaks of 100,000 points as ${type}`, async () => {
      const rows = times(100_000, (x) => ({ x, a: { 31_337: 90, 77_777: -70 }[x] ?? x % 7 }));
      const ui = await chart(type, rows);
      expect(reach(ui, ui.one('.bars, .line'))).to.eql([-70, 90]);
      expect(ui.one('[role=img]').innerHTML.length).to.be.below(100_000);
      expect(tableOf(ui).map(([, value]) => value)).to.include.members(['90', '-70']);
    });
  }

  it('puts dates on a time axis, in order, and in the page’s language', async () => {
    const rows = ['2027-03-11', '2027-03-01', '2027-03-02'].map((x, a) => ({ x, a }));
    const ui = await chart('line', rows, {}, { lang: 'fr' });
    const [first, second, third] = ui
      .one('.line')
      .getAttribute('d')
      .match(/[ML][\d.]+/g)
      .map((x) => +x.slice(1));
    expect((third - first) / (second - first)).to.be.closeTo(10, 0.1);
    expect(labels(ui, 'middle')[0]).to.equal('1 mars');
    expect(tableOf(ui)[1][0]).to.equal('1 mars 2027');
  });

  it('shows times in the zone of the data', async () => {
    const ui = await chart(
      'line',
      ['2027-03-01T23:30:00+09:00', '2027-03-01T15:30:00Z'].map((x) => ({ x, a: 1 })),
    );
    expect(tableOf(ui).flat().join()).to.match(/Mar 1, 2027.* 11:30 PM.*Mar 2, 2027.* 12:30 AM/);
  });

  it('fits its box, with labels that do not overlap', async () => {
    const rows = times(400, (i) => ({ x: new Date(Date.UTC(2026, 0, i + 1)).toISOString(), a: i * 12_345 }));
    const ui = await chart('line', rows, { format: 'currency', currency: 'EUR' });
    for (const width of [700, 280]) {
      ui.host.parentNode.style.width = `${width}px`;
      await frames(3);
      const [outer, ticks] = [box(ui.host), ui.all('text').map(box)];
      expect(box(ui.one('.line')).right).to.be.within(outer.right - 12, outer.right);
      expect(ticks.filter(({ left, right }) => left < outer.left - 1 || right > outer.right + 1)).to.eql([]);
      const overlap = (a, b) =>
        a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom - 2 && b.top < a.bottom - 2;
      expect(ticks.filter((a) => ticks.some((b) => overlap(a, b)))).to.eql([]);
    }
    expect(labels(ui, 'end').slice(0, 2)).to.eql(['€0', '€1M']);
  });

  it('is drawn when its tab comes to show', async () => {
    const tabs = part('root', 'Tabs', { tabs: ['first', 'chart'].map((child) => ({ title: child, child })) });
    const ui = await show([
      tabs,
      part('first', 'Divider'),
      part('chart', 'Chart', { type: 'bar', data: named(1), x: 'x', series: ['a'] }),
    ]);
    await ui.press('chart');
    await frames(3);
    expect(box(ui.one('.bars rect')).height).to.be.above(100);
  });

  it('has a tooltip and an action by keyboard', async () => {
    const ui = await chart('line', named(1, null, 1234.5), { action: event('pick', { x: at('x') }) });
    ui.one('[part=plot]').focus();
    await ui.keys(['End']);
    expect(tooltip(ui)).to.equal('N2 Sales 1,234.5');
    await ui.keys(['ArrowLeft'], ['Enter']);
    expect([tooltip(ui), ui.contexts()]).to.eql(['N1 Sales No value', [{ x: 'N1' }]]);
    await ui.keys(['Escape']);
    expect(tooltip(ui)).to.equal(undefined);
  });

  it('gives each slice of a pie its share, and its tooltip under the pointer', async () => {
    const ui = await chart('pie', named(1, 3, 0));
    expect(words(ui.one('[part=legend]'))).to.equal('N0 1 (25%) N1 3 (75%) N2 0 (0%)');
    const plot = ui.one('[part=plot]');
    const { left, top, width, height } = box(plot);
    const seen = [];
    for (const [x, y] of [
      [60, -60],
      [60, 60],
      [-60, -60],
    ]) {
      plot.dispatchEvent(
        new PointerEvent('pointermove', { clientX: left + width / 2 + x, clientY: top + height / 2 + y }),
      );
      await frames(1);
      seen.push(tooltip(ui).slice(0, 2));
    }
    expect(seen).to.eql(['N0', 'N1', 'N1']);
  });

  it('puts the smallest of many slices together, and draws bars where a pie would lie', async () => {
    const ui = await chart('pie', named(...times(100, (i) => i + 1)));
    expect(words(ui.one('[part=legend]'))).to.match(/^N99 100 .* Other 4,005 \(79%\)$/);
    await ui.write('/rows', named(5, -5));
    expect(ui.all('.bars rect').map((bar) => reach(ui, bar))).to.eql([
      [0, 5],
      [-5, 0],
    ]);
    expect(ui.warnings()[0]).to.contain('bars are drawn');
  });
});
