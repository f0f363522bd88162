import { expect } from 'chai';
import { box, button, PICTURE, root, show, style, text } from './harness.js';

const pair = (type, props, options) =>
  show([root(type, { children: ['a', 'b'], ...props }), text('a'), text('b')], options);
const boxes = (ui, tag) => [...ui.one(tag).children].map(box);

describe('Row and Column', () => {
  it('places the children of a Row by justify', async () => {
    // The free space before, between and after the children, in twelfths.
    const shares = {
      start: [0, 0, 12],
      center: [6, 0, 6],
      end: [12, 0, 0],
      spaceBetween: [0, 12, 0],
      spaceAround: [3, 6, 3],
      spaceEvenly: [4, 4, 4],
    };
    for (const [justify, expected] of Object.entries(shares)) {
      const ui = await pair('Row', { justify });
      const [row, [a, b]] = [box(ui.one('a2h-row')), boxes(ui, 'a2h-row')];
      const spaces = [a.left - row.left, b.left - a.right - 12, row.right - b.right];
      const free = spaces.reduce((sum, space) => sum + space);
      expect(spaces.map((space) => Math.abs(Math.round((12 * space) / free)))).to.eql(expected, justify);
    }
    const [a, b] = boxes(await pair('Row', { justify: 'stretch' }), 'a2h-row');
    expect(a.width + b.width).to.be.closeTo(588, 1);
  });

  for (const type of ['Column', 'List']) {
    it(`places the children of a ${type} by align`, async () => {
      const tag = `a2h-${type.toLowerCase()}`;
      for (const [align, middle] of Object.entries({ start: 0, center: 300, end: 600, stretch: 300 })) {
        const ui = await pair(type, { align });
        const [a, b] = boxes(ui, tag);
        expect(a.left + a.width / 2 - box(ui.one(tag)).left).to.be.closeTo(middle, 10);
        expect(a.width === 600).to.equal(align === 'stretch');
        expect(b.top).to.be.above(a.bottom);
      }
    });
  }

  const kinds = {
    Text: { text: 'a long run of words that would take more than its share' },
    Card: { child: 'x' },
    Button: { child: 'x', action: { event: { name: 'go' } } },
    Image: { url: PICTURE },
    Icon: { name: 'add' },
    TextField: { label: 'Name' },
    Slider: { value: 1, max: 2 },
    Column: { children: ['x'] },
    Divider: {},
  };
  for (const [component, props] of Object.entries(kinds)) {
    it(`divides a Row exactly between weights 1 and 2 with a ${component}`, async () => {
      const children = [{ id: 'a', component, weight: 1, ...props }, text('b', 'b', { weight: 2 }), text('x')];
      const [a, b] = boxes(await show([root('Row', { children: ['a', 'b'] }), ...children]), 'a2h-row');
      expect([a.width, b.width].map(Math.round)).to.eql([196, 392]);
    });
  }

  it('divides the height of a Column by weight', async () => {
    const children = [{ id: 'a', component: 'Card', child: 'x', weight: 1 }, text('b', 'b', { weight: 2 }), text('x')];
    const ui = await show([root('Column', { children: ['a', 'b'] }), ...children]);
    ui.one('a2h-column').style.height = '312px';
    expect(boxes(ui, 'a2h-column').map(({ height }) => Math.round(height))).to.eql([100, 200]);
  });

  it('wraps text beside its neighbour, and wraps the Row only when it must', async () => {
    const icon = { id: 'a', component: 'Icon', name: 'info' };
    const prose = await show([root('Row', { children: ['a', 'b'] }), icon, text('b', 'many words '.repeat(20))], {
      width: 320,
    });
    const [a, b] = boxes(prose, 'a2h-row');
    expect(b.top).to.equal(a.top);

    const ids = ['Previous', 'Continue', 'Download', 'Cancel'];
    const buttons = await show([root('Row', { children: ids }), ...ids.flatMap((id) => button(id))], { width: 320 });
    expect(boxes(buttons, 'a2h-row')[3].top).to.be.above(boxes(buttons, 'a2h-row')[0].top);
    expect(buttons.host.scrollWidth).to.equal(320);
  });

  it('runs from the right in a right-to-left page', async () => {
    const [a, b] = boxes(await pair('Row', {}, { setup: (host) => (host.dir = 'rtl') }), 'a2h-row');
    expect(a.left).to.be.above(b.left);
  });
});

describe('List', () => {
  it('scrolls sideways, within reach of the keyboard', async () => {
    const ids = Array.from({ length: 30 }, (_, i) => `item${i}`);
    const ui = await show([root('List', { children: ids, direction: 'horizontal' }), ...ids.map((id) => text(id))]);
    const list = ui.one('a2h-list');
    expect(new Set(boxes(ui, 'a2h-list').map(({ top }) => top)).size).to.equal(1);
    expect(list.scrollWidth).to.be.above(600);
    expect([ui.host.scrollWidth, list.tabIndex]).to.eql([600, 0]);
  });

  it('is one list to a screen reader, as is a windowed Row, which scrolls', async () => {
    expect((await pair('List')).all('[role=list]')).to.have.length(1);
    const ui = await show([root('Row', { children: { componentId: 'a', path: '/items' } }), text('a', 'an item')]);
    const state = () => [ui.all('[role=list]').length, ui.one('a2h-row').tabIndex, ui.one('a2h-row').scrollWidth > 600];
    await ui.write('/items', [...Array(300).keys()]);
    expect(state()).to.eql([1, 0, true]);
    await ui.write('/items', [1, 2]);
    expect(state()).to.eql([0, -1, false]);
  });

  it('marks its items by listStyle', async () => {
    for (const [listStyle, marker] of Object.entries({ ordered: /\./, unordered: /•/, none: /none|normal/ })) {
      const ui = await pair('List', { listStyle });
      expect(getComputedStyle(ui.one('a2h-text'), '::before').content).to.match(marker);
    }
  });
});

describe('Card and Divider', () => {
  it('frames the child of a Card', async () => {
    const ui = await show([root('Card', { child: 'a' }), text('a')]);
    expect(box(ui.one('a2h-text')).left - box(ui.host).left).to.be.above(12);
    expect(style(ui.one('[part=card]')).borderTopWidth).to.equal('1px');
  });

  it('draws a Divider along either axis', async () => {
    const across = box((await show(root('Divider'))).one('hr'));
    expect([across.width, across.height]).to.eql([600, 1]);
    const ui = await show([root('Row', { children: ['d'] }), { id: 'd', component: 'Divider', axis: 'vertical' }]);
    expect([box(ui.one('hr')).width, box(ui.one('hr')).height]).to.eql([1, 24]);
    expect(ui.one('hr').getAttribute('aria-orientation')).to.equal('vertical');
  });
});
