import { expect } from 'chai';
import { box, focused, form, lines, openChat, words } from './harness.js';

async function openComposer(...settings) {
  const ui = await openChat(...settings);
  ui.chat.focus();
  return { ...ui, field: ui.part('composer-input'), sent: () => ui.requests.map(({ text }) => text) };
}

describe('the composer', () => {
  it('sends on Enter, breaks the line on Shift+Enter, and sends nothing blank', async () => {
    const ui = await openComposer();
    expect([focused() === ui.field, ui.field.ariaLabel]).to.deep.equal([true, 'Message']);
    await ui.keys(' ', ['Enter']);
    expect([ui.sent(), ui.part('send').ariaDisabled]).to.deep.equal([[], 'true']);
    await ui.keys('one', ['Shift', 'Enter'], 'two', ['Enter']);
    expect([ui.sent(), ui.field.value, focused() === ui.field]).to.deep.equal([['one\ntwo'], '', true]);
  });

  it("leaves an input method's Enter alone", async () => {
    const ui = await openComposer();
    await ui.type(ui.field, 'にほん');
    for (const sign of [{ isComposing: true }, { keyCode: 229 }]) {
      const event = new KeyboardEvent('keydown', { key: 'Enter', cancelable: true, ...sign });
      await ui.after(() => ui.field.dispatchEvent(event));
      expect([ui.sent(), ui.field.value, event.defaultPrevented]).to.deep.equal([[], 'にほん', false]);
    }
  });

  it('grows with its text up to a limit, and shrinks again', async () => {
    const ui = await openComposer();
    const heightFor = async (text) => {
      await ui.type(ui.field, text);
      return box(ui.field).height;
    };
    const line = await heightFor('');
    expect([await heightFor('a\nb\n'), await heightFor('word '.repeat(12))]).to.deep.equal([3 * line, 2 * line]);
    expect(await heightFor(lines(100))).to.be.within(4 * line, 8 * line);
    await ui.click(ui.part('send'));
    expect(box(ui.field).height).to.equal(line);
  });

  it('has Stop in place of Send while a turn runs, and keeps what is typed meanwhile', async () => {
    const ui = await openComposer();
    await ui.keys('one', ['Enter'], 'next');
    await ui.say('Half');
    expect([ui.part('send'), ui.part('stop').ariaLabel]).to.deep.equal([undefined, 'Stop']);
    await ui.click(ui.part('stop'));
    expect([ui.words(), ui.field.value]).to.deep.equal(['one Half Stopped. Retry', 'next']);
    expect([ui.part('send').ariaLabel, ui.requests[0].link.signal.aborted]).to.deep.equal(['Send', true]);
  });

  it('does not stop with a double click what that has sent', async () => {
    const ui = await openComposer();
    const button = ui.part('send');
    await ui.type(ui.field, 'one');
    for (const detail of [1, 2]) await ui.after(() => button.dispatchEvent(new MouseEvent('click', { detail })));
    expect(ui.chat.turns.map(({ outcome }) => outcome)).to.deep.equal(['running']);
  });

  it('loses neither the words of a failed turn nor the next ones', async () => {
    const ui = await openComposer();
    await ui.keys('one', ['Enter'], 'two');
    await ui.fail();
    expect([words(ui.part('prompt')), ui.field.value]).to.deep.equal(['one', 'two']);
  });

  it('holds its text while the chat is busy, and takes none while it is readonly', async () => {
    const ui = await openComposer('busy');
    await ui.keys('one', ['Enter']);
    expect([ui.sent(), ui.field.value]).to.deep.equal([[], 'one']);
    await ui.after(() => (ui.chat.readonly = true));
    expect([ui.field.disabled, ui.part('new-chat')]).to.deep.equal([true, undefined]);
  });
});

describe('an empty chat', () => {
  it('greets and suggests, and New chat comes back to that', async () => {
    const setup = (chat) => (chat.suggestions = ['Tea', 'Cake']);
    const ui = await openComposer('greeting="Hungry?" placeholder="Order"', { setup });
    expect([ui.words(), ui.field.placeholder]).to.deep.equal(['Hungry? Tea Cake', 'Order']);
    await ui.click(ui.parts('suggestion')[1]);
    await ui.say(form());
    expect([ui.words(), focused() === ui.field]).to.deep.equal(['Cake Name Ready Send', true]);
    await ui.type(ui.field, 'Draft');
    await ui.click(ui.part('new-chat'));
    expect([ui.words(), ui.chat.turns, ui.field.value]).to.deep.equal(['Hungry? Tea Cake', [], 'Draft']);
    await ui.after(() => (ui.chat.suggestions = ['Soup']));
    expect(ui.words()).to.equal('Hungry? Soup');
  });

  it('takes properties that were set before it was defined', async () => {
    const { stage } = await openChat();
    const early = document.implementation.createHTMLDocument().createElement('a2ui-chat');
    Object.assign(early, { suggestions: ['Tea'], strings: { send: 'Los' }, greeting: 'Hallo', lockPast: true });
    stage.append(early);
    await early.updateComplete;
    expect([words(early), early.hasAttribute('lock-past')]).to.deep.equal(['New chat Hallo Tea', true]);
    expect([early.strings.send, early.strings.stop, early.strings.close]).to.deep.equal(['Los', 'Stop', 'Close']);
  });
});
