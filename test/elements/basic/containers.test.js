import { expect } from 'chai';
import { button, required, root, show, text, words } from './harness.js';

describe('Tabs', () => {
  const tabs = (...ids) => root('Tabs', { tabs: ids.map((child) => ({ title: child.toUpperCase(), child })) });

  it('shows the first tab, then the chosen one', async () => {
    const ui = await show([tabs('a', 'b'), text('a'), text('b')]);
    expect(ui.words()).to.equal('A B a');
    await ui.click(ui.all('[role=tab]')[1]);
    expect([ui.words(), words(ui.one('[aria-selected=true]'))]).to.eql(['A B b', 'B']);
    expect(ui.one('[role=tabpanel]').getAttribute('aria-labelledby')).to.equal(ui.one('[aria-selected=true]').id);
  });

  it('keeps the chosen tab through a reorder, and falls back when it goes', async () => {
    const ui = await show([tabs('a', 'b'), text('a'), text('b'), text('c')]);
    await ui.click(ui.all('[role=tab]')[1]);
    await ui.update(tabs('c', 'a', 'b'));
    expect(ui.words()).to.equal('C A B b');
    await ui.update(tabs('c', 'a'));
    expect(ui.words()).to.equal('C A c');
  });
});

describe('Modal', () => {
  const modal = (props) => [
    root('Column', { children: ['m'] }),
    { id: 'm', component: 'Modal', trigger: 'open', content: 'inside' },
    ...button('open', props),
    text('inside'),
  ];
  const isOpen = (ui) => ui.one('dialog').matches(':modal');
  const trigger = (ui) => ui.one('[aria-haspopup=dialog]');

  it('opens from its Button, which still sends its action, and closes', async () => {
    const ui = await show(modal());
    expect([isOpen(ui), trigger(ui).localName]).to.eql([false, 'button']);
    await ui.click(trigger(ui));
    expect([isOpen(ui), words(ui.one('dialog')), ui.actions.length]).to.eql([true, 'inside', 1]);
    await ui.click(ui.one('[aria-label=Close]'));
    await ui.update(modal());
    expect(isOpen(ui)).to.equal(false);
  });

  it('stays shut while its Button has a failing check', async () => {
    const ui = await show(modal({ checks: [required('/x', 'No.')] }));
    await ui.click(trigger(ui));
    expect(isOpen(ui)).to.equal(false);
  });

  it('opens on a readonly host, without the action', async () => {
    const ui = await show(modal(), { setup: (host) => (host.readonly = true) });
    await ui.click(trigger(ui));
    expect([isOpen(ui), ui.actions]).to.eql([true, []]);
  });

  it('stays open when it is resent, re-parented or its host is moved', async () => {
    const ui = await show(modal());
    await ui.click(trigger(ui));
    for (const change of [
      () => ui.update(modal()),
      () => ui.update(root('Column', { children: ['card'] }), { id: 'card', component: 'Card', child: 'm' }),
      () => ui.after(() => ui.host.parentNode.append(ui.host)),
    ]) {
      await change();
      // The close event of a dialog comes in a later frame.
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      expect(isOpen(ui)).to.equal(true);
    }
  });
});
