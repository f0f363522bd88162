import 'axe-core/axe.min.js';
import { expect } from 'chai';
import { button, root } from '../basic/harness.js';
import { box, create, form, openChat, style, words } from './harness.js';

const addPageRules = (ui, textContent) =>
  ui.stage.append(Object.assign(document.createElement('style'), { textContent }));

const PROSE = `# Title\n\nSee [this](https://example.com) and ${'long'.repeat(30)}.\n\n\`\`\`js\nlet a = 'b';\n\`\`\``;

/** One of everything that a log can hold. */
async function fill(ui) {
  await ui.turn('word'.repeat(30), PROSE, form());
  await ui.click(ui.one('a2h-button').shadowRoot.querySelector('button'));
  await ui.click(ui.part('stop'));
  await ui.ask();
  await ui.fail();
}

async function violations({ stage }) {
  const results = await window.axe.run(stage, { rules: { region: { enabled: false } } });
  return results.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

describe('the look of a chat', () => {
  it("takes the page's tokens and parts, and the agent's theme on its surface", async () => {
    const ui = await openChat();
    const components = [root('Column', { children: ['go'] }), ...button('go', { variant: 'primary' })];
    const theme = { primaryColor: '#008060' };
    await ui.turn('Hi', create('s', { theme }), { version: 'v0.9', updateComponents: { surfaceId: 's', components } });
    await ui.type(ui.part('composer-input'), 'Draft');
    const fills = () => [ui.one('button.primary'), ui.part('send')].map((one) => style(one).backgroundColor);
    expect(fills()).to.deep.equal(['rgb(0, 128, 96)', 'rgb(36, 87, 214)']);
    addPageRules(ui, `a2ui-chat { --a2ui-primary: rgb(1, 2, 3); --a2ui-chat-width: 200px }`);
    addPageRules(ui, `a2ui-chat::part(prompt), a2ui-chat::part(button) { color: rgb(9, 9, 9) }`);
    expect([fills(), box(ui.part('composer')).width]).to.deep.equal([['rgb(1, 2, 3)', 'rgb(1, 2, 3)'], 200]);
    for (const one of [ui.part('prompt'), ui.one('button.primary')]) expect(style(one).color).to.equal('rgb(9, 9, 9)');
  });

  it('has slots, and takes its words from strings at any time', async () => {
    const children = '<b slot="header">Shop</b><i slot="greeting">Welcome</i><p slot="footer">Terms</p>';
    const ui = await openChat('', { children });
    expect(words(ui.chat)).to.match(/^Shop New chat Welcome.* Terms$/);
    await ui.ask('One');
    await ui.fail();
    await ui.turn('Two', 'Fine');
    await ui.after(() => (ui.chat.strings = { newChat: 'Neu', failed: 'Fehler', message: 'Nachricht' }));
    expect([words(ui.chat), ui.part('composer-input').ariaLabel]).to.deep.equal([
      'Shop Neu One Fehler Two Fine Terms',
      'Nachricht',
    ]);
  });

  for (const dir of ['ltr', 'rtl']) {
    it(`fits 320 px, ${dir}, with the person's words at the end of the line`, async () => {
      const ui = await openChat(`dir="${dir}"`);
      ui.stage.style.width = '320px';
      await fill(ui);
      const [log, prompt] = [ui.part('log'), box(ui.parts('prompt')[1])];
      expect(log.scrollWidth).to.equal(log.clientWidth);
      expect(prompt.left - box(log).left > 160).to.equal(dir === 'ltr');
    });
  }

  for (const scheme of ['light', 'dark']) {
    for (const attributes of ['', 'launcher open']) {
      it(`has no axe violation: ${scheme} ${attributes}`, async () => {
        localStorage.setItem('k', 'damaged');
        const setup = (chat) => (chat.suggestions = ['Tea']);
        const ui = await openChat(`${attributes} storage-key="k" style="color-scheme: ${scheme}"`, { setup });
        expect(await violations(ui)).to.deep.equal([]);
        await fill(ui);
        expect(await violations(ui)).to.deep.equal([]);
        await ui.ask();
        await ui.scrollTo(0);
        expect(await violations(ui)).to.deep.equal([]);
      });
    }
  }
});
