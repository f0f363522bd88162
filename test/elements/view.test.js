/** The parts of the view that lean on what browsers do differently: moving elements, and measuring a scroll. */
import { expect } from 'chai';
import { box, focused, root, show, text } from './basic/harness.js';

const frames = async (count) => {
  while (count--) await new Promise(requestAnimationFrame);
};
const field = (id, path) => ({ id, component: 'TextField', label: id, value: { path } });
const list = root('List', { children: { componentId: 'row', path: '/rows' } });

describe('a field that is in use', () => {
  const typeInto = async (ui, input) => {
    input.focus();
    await ui.type(input, 'Hello');
    input.setSelectionRange(1, 3);
  };
  const expectKept = (input) => {
    expect(focused()).to.equal(input);
    expect([input.value, input.selectionStart, input.selectionEnd]).to.deep.equal(['Hello', 1, 3]);
  };

  it('keeps its focus and selection under a new parent', async () => {
    const ui = await show([root('Column', { children: ['name'] }), field('name', '/name')]);
    const input = ui.one('input');
    await typeInto(ui, input);
    await ui.update(root('Row', { children: ['card'] }), { id: 'card', component: 'Card', child: 'name' });
    expectKept(input);
  });

  it('follows its item when the list is resent in another order', async () => {
    const ui = await show([list, field('row', 'note')], { data: { rows: [{ id: 1 }, { id: 2 }] } });
    const input = ui.one('input');
    await typeInto(ui, input);
    await ui.write('/rows', [{ id: 3 }, { id: 2 }, { id: 1 }]);
    expectKept(input);
    expect(ui.model().rows).to.deep.equal([{ id: 3 }, { id: 2 }, { id: 1, note: 'Hello' }]);
  });
});

describe('a long list of uneven rows', () => {
  it('fills the view wherever it is scrolled to, and ends with its last row', async () => {
    const rows = Array.from({ length: 5000 }, (_, id) => ({ id, words: `Row ${id}${'\nmore'.repeat(id % 3)}` }));
    const ui = await show([list, text('row', { path: 'words' })], {
      data: { rows },
      setup: (host) => Object.assign(host.style, { height: '300px', overflow: 'auto' }),
    });
    const { host } = ui;
    const inView = () =>
      ui.all('a2h-text').filter((row) => box(row).bottom > box(host).top && box(row).top < box(host).bottom);
    for (const share of [0.5, 0.25, 1]) {
      host.scrollTop = host.scrollHeight * share;
      await frames(3);
      await host.updateComplete;
      expect(box(inView()[0]).top - box(host).top).to.be.below(20);
      expect(box(host).bottom - box(inView().at(-1)).bottom).to.be.below(20);
      expect(ui.all('a2h-text').length).to.be.below(100);
    }
    expect(inView().at(-1).getAttribute('aria-posinset')).to.equal('5000');
  });
});

describe('a column of 150 uneven cards', () => {
  it('has them all in the DOM, and shows the last after a jump to the end', async () => {
    const ids = Array.from({ length: 150 }, (_, i) => `card${i}`);
    const cards = ids.flatMap((id, i) => [
      { id, component: 'Card', child: `body${i}` },
      { id: `body${i}`, component: 'Column', children: [`words${i}`] },
      text(`words${i}`, `Offer ${i}${'\nmore'.repeat(i < 80 ? 0 : i % 4)}`),
    ]);
    const ui = await show([root('Column', { children: ids }), ...cards], {
      setup: (host) => Object.assign(host.style, { height: '300px', overflow: 'auto' }),
    });
    expect(ui.all('a2h-card').length).to.equal(150);
    expect(ui.all('a2h-text').every((words) => words.checkVisibility({ contentVisibilityAuto: true }))).to.equal(true);
    ui.host.scrollTop = ui.host.scrollHeight;
    await frames(6);
    expect(box(ui.all('a2h-card').at(-1)).bottom).to.be.closeTo(box(ui.host).bottom, 2);
  });
});
