import { expect } from 'chai';
import { button, root, text } from '../basic/harness.js';
import { box, create, focused, frames, lines, openChat } from './harness.js';

const isOpen = (ui) => [ui.chat.open, ui.part('launcher').ariaExpanded, ui.part('log').checkVisibility()];

describe('the launcher', () => {
  it('opens a panel with the focus in it, and Escape closes it and returns the focus', async () => {
    const ui = await openChat('launcher');
    const toggles = [];
    ui.stage.addEventListener('a2ui-toggle', ({ detail }) => toggles.push(detail.open));
    expect([ui.part('launcher').ariaLabel, ...isOpen(ui)]).to.deep.equal(['Open chat', false, 'false', false]);
    ui.chat.focus();
    await ui.keys(['Enter'], 'Draft');
    expect([...isOpen(ui), ui.part('composer-input').value]).to.deep.equal([true, 'true', true, 'Draft']);
    await ui.keys(['Escape']);
    expect([...isOpen(ui), focused() === ui.part('launcher')]).to.deep.equal([false, 'false', false, true]);
    await ui.keys(['Enter']);
    await ui.click(ui.part('close-chat'));
    expect([toggles, ui.part('composer-input').value]).to.deep.equal([[true, false, true, false], 'Draft']);
  });

  it("returns the focus to the page's own button", async () => {
    const ui = await openChat('launcher');
    const own = ui.stage.appendChild(document.createElement('button'));
    own.focus();
    await ui.after(() => (ui.chat.open = true));
    await ui.keys(['Escape']);
    expect([ui.chat.open, focused() === own]).to.deep.equal([false, true]);
  });

  it('does not take the focus if it starts open', async () => {
    const ui = await openChat('launcher open');
    expect([...isOpen(ui), focused() === document.body]).to.deep.equal([true, 'true', true, true]);
  });

  it('leaves the first Escape to a dialog inside', async () => {
    const ui = await openChat('launcher open');
    const components = [root('Modal', { trigger: 'More', content: 'words' }), ...button('More'), text('words')];
    await ui.turn('Hi', create(), { version: 'v0.9', updateComponents: { surfaceId: 's', components } });
    ui.one('a2h-button').focus();
    await ui.keys(['Enter']);
    expect(ui.all('dialog[open]').length).to.equal(2);
    await ui.keys(['Escape']);
    expect([ui.chat.open, ui.all('dialog[open]').length]).to.deep.equal([true, 1]);
  });

  it('is in the corner, over the page, whatever its ancestors do', async () => {
    const ui = await openChat('launcher');
    ui.stage.style.cssText = 'width: 10px; height: 10px; overflow: hidden; transform: scale(0.5)';
    const cover = document.body.appendChild(Object.assign(document.createElement('div'), { className: 'stage' }));
    cover.style.cssText = 'position: fixed; inset: 0; z-index: 2147483647';
    const { right, bottom, width } = box(ui.part('launcher'));
    expect([innerWidth - right, innerHeight - bottom, width]).to.deep.equal([20, 20, 56]);
    expect(document.elementFromPoint(right - 28, bottom - 28) === ui.chat).to.equal(true);
    ui.stage.dir = 'rtl';
    expect(box(ui.part('launcher')).left).to.equal(20);
  });

  it('opens at the end of what came while it was closed, and can become an ordinary chat', async () => {
    const ui = await openChat('launcher');
    await ui.turn('Hi', lines(80));
    await ui.click(ui.part('launcher'));
    await frames();
    expect([ui.part('log').scrollTop > 0, ui.rest() <= 1]).to.deep.equal([true, true]);
    await ui.after(() => (ui.chat.launcher = false));
    expect([ui.part('launcher'), box(ui.part('chat')).width, ui.rest() <= 1]).to.deep.equal([undefined, 400, true]);
  });
});
