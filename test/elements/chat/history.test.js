import { expect } from 'chai';
import { components } from '../../support/agents/messages.js';
import { create, form, layout, openChat, sleep, until, words } from './harness.js';

const KEY = 'storage-key="k"';
const notice = (ui) => ui.parts('chat-notice').map(words).join();
const holds = (text, key = 'k') => until(() => localStorage.getItem(key)?.includes(text));

/** Takes the chat out of the page, and opens another on the same storage. */
async function reopen(ui, ...settings) {
  ui.stage.remove();
  return openChat(KEY, ...settings);
}

/** Another chat in this page stands for another tab, which the browser would tell of by this event. */
const tellOfOtherTab = (ui) => ui.after(() => dispatchEvent(new StorageEvent('storage', { key: 'k' })));

describe('storage-key', () => {
  it('stores nothing without it, or while the chat is empty', async () => {
    const [ui, empty] = [await openChat(), await openChat(KEY)];
    await ui.turn('Hi', 'Hello');
    await ui.type(ui.part('composer-input'), 'Draft');
    for (const { stage } of [ui, empty]) stage.remove();
    await sleep(20);
    expect(localStorage.length).to.equal(0);
  });

  it('keeps the turns, a half-filled form, a running turn and the draft', async () => {
    const ui = await openChat(KEY);
    await ui.turn('One', '**Here**', form());
    await ui.ask('Two');
    await ui.say('Half');
    await ui.type(ui.one('input'), 'Ada');
    await ui.type(ui.part('composer-input'), 'Draft');
    const next = await reopen(ui);
    expect(next.words()).to.equal('One Here Name Ready Send Two Half Stopped. Retry');
    expect([next.one('input').value, next.part('composer-input').value]).to.deep.equal(['Ada', 'Draft']);
    await next.click(next.part('retry'));
    expect([next.requests[0].text, next.errors]).to.deep.equal(['Two', []]);
  });

  it('saves without being left: at both ends of a turn, and after typing, but never a secret', async () => {
    const ui = await openChat(KEY);
    const layout = components();
    const fields = layout.updateComponents.components;
    fields[0].children.push('pin');
    fields.push({ id: 'pin', component: 'TextField', label: 'PIN', variant: 'obscured', value: { path: '/pin' } });
    await ui.ask('Question');
    await holds('Question');
    await ui.answer('Answer', create(), layout);
    await holds('Answer');
    await ui.type(ui.all('input')[1], 'hunter2');
    await ui.type(ui.all('input')[0], 'Ada');
    await holds('Ada');
    expect(JSON.stringify({ ...localStorage })).not.to.contain('hunter2');
  });

  it('is cleared by New chat', async () => {
    const ui = await openChat(KEY);
    await ui.turn('One', form());
    await ui.ask('Two');
    await ui.type(ui.part('composer-input'), 'Draft');
    await ui.click(ui.part('new-chat'));
    await sleep(20);
    expect(localStorage.length).to.equal(0);
  });

  it('puts a prompt at start-up after what was stored, and does not open with the inline script twice', async () => {
    const children = `<script type="application/a2ui+json">${JSON.stringify([create(), layout('Welcome')])}</script>`;
    const ui = await openChat(KEY, { children });
    await ui.turn('One', 'First');
    ui.stage.remove();
    const opening = openChat(KEY, { children });
    void document.querySelector('a2ui-chat').prompt('Two');
    const next = await opening;
    expect([next.words(), next.errors]).to.deep.equal(['Welcome One First Two', []]);
  });

  it('has a conversation and a draft for each key', async () => {
    const ui = await openChat(KEY);
    const switchTo = async (key) => {
      await ui.after(() => (ui.chat.storageKey = key));
      return [ui.words(), ui.part('composer-input').value];
    };
    await ui.turn('One', 'First');
    await ui.type(ui.part('composer-input'), 'Draft');
    expect(await switchTo('other')).to.deep.equal(['How can I help?', '']);
    await ui.turn('Two', 'Second');
    expect(await switchTo('k')).to.deep.equal(['One First', 'Draft']);
    expect(await switchTo('other')).to.deep.equal(['Two Second', '']);
  });

  for (const damaged of ['{"format":1,"tur', '{"format":2}', '{"format":1,"turns":[7],"surfaces":[]}']) {
    it(`says that ${damaged} cannot be read, sets it aside and goes on`, async () => {
      localStorage.setItem('k', damaged);
      const ui = await openChat(KEY);
      expect(notice(ui)).to.equal('The saved chat could not be read, so this is a new one.');
      await ui.turn('One', 'First');
      await holds('First');
      expect(localStorage.getItem('k:unreadable')).to.equal(damaged);
    });
  }

  it('says when it is full, keeps the screen, and saves again when there is room', async () => {
    const ui = await openChat(KEY);
    for (let size = 2 ** 22, n = 0; size >= 1;) {
      try {
        localStorage.setItem(`filler${n++}`, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
    await ui.turn('One', 'First');
    await until(() => /storage is full/.test(notice(ui)));
    expect([ui.words(), ui.errors.map(({ code }) => code)]).to.deep.equal(['One First', ['NOT_SAVED']]);
    localStorage.clear();
    await ui.turn('Two', 'Second');
    await until(() => !notice(ui));
    await holds('First');
  });

  it('erases nothing of another tab, until the person chooses', async () => {
    const first = await openChat(KEY);
    await first.turn('One', 'Shared');
    await holds('Shared');
    const second = await openChat(KEY);
    await second.turn('Two', 'Theirs');
    await holds('Theirs');
    await tellOfOtherTab(first);
    await first.turn('Three', 'Ours');
    await sleep(20);
    expect([first.words(), notice(second)]).to.deep.equal(['One Shared Three Ours', '']);
    expect([notice(first), localStorage.k].join()).to.match(/^This chat has changed in another tab.*Theirs/);

    await first.click(first.part('chat-notice').querySelectorAll('button')[1]);
    await tellOfOtherTab(second);
    expect([notice(first), second.words()]).to.deep.equal(['', 'One Shared Two Theirs']);
    await second.click(second.part('chat-notice').querySelector('button'));
    expect([notice(second), second.words()]).to.deep.equal(['', 'One Shared Three Ours']);
  });

  it('does not bring back on leaving what the page has removed', async () => {
    const ui = await openChat(KEY);
    await ui.turn('One', 'First');
    await ui.type(ui.part('composer-input'), 'Draft');
    await holds('First');
    localStorage.clear();
    ui.stage.remove();
    expect(localStorage.length).to.equal(0);
  });
});
