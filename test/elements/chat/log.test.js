import { expect } from 'chai';
import { box, create, form, layout, openChat, remove, style, until, words, write } from './harness.js';

const announced = (ui) => [...ui.one('[aria-live=polite].announcer').children].map(({ dataset }) => dataset.words);
const sendButtons = (ui) => ui.all('a2h-button').map(({ shadowRoot }) => shadowRoot.querySelector('button'));

describe('the log of a chat', () => {
  it("shows the person's words as they are, and prose and surfaces in their order", async () => {
    const ui = await openChat();
    await ui.turn('**Hi** <b>you</b>\n  twice', 'Before', [create(), layout('Card')], 'After');
    expect(ui.words()).to.equal('**Hi** <b>you</b> twice Before Card After');
    expect(ui.part('prompt').innerText).to.equal('**Hi** <b>you</b>\n  twice');
    expect([ui.part('log').role, ui.part('log').ariaLabel]).to.deep.equal(['log', 'Conversation']);
  });

  it('keeps two replies apart', async () => {
    const ui = await openChat();
    await ui.turn('One', 'Booked.');
    await ui.turn('Two', 'Booked.');
    expect(ui.parts('prose').map(words)).to.deep.equal(['Booked.', 'Booked.']);
  });

  it('streams Markdown with no raw mark, and no link until it is whole', async () => {
    const ui = await openChat();
    await ui.ask();
    for (const piece of 'Total is **42 euros**, see [the bill](https://example.com/b)'.match(/.{1,3}/g)) {
      expect(ui.all('a')).to.deep.equal([]);
      await ui.say(piece);
      expect(words(ui.part('prose'))).not.to.match(/[*[\]]|http/);
    }
    await ui.answer('\n\n```js\nlet a;\n```');
    const { href, target, rel } = ui.one('a');
    expect([href, target, rel]).to.deep.equal(['https://example.com/b', '_blank', 'noopener noreferrer']);
    expect([ui.one('strong').textContent, ui.part('copy-button').ariaLabel]).to.deep.equal(['42 euros', 'Copy']);
  });

  it('keeps links to the policy of the page, and loads no image', async () => {
    const ui = await openChat('', { setup: (chat) => (chat.allowUrl = (url) => !url.includes('banned')) });
    await ui.turn('Hi', '[a](javascript:alert(1)) [b](https://banned.example) ![c](/c.png) <img src=/d.png>');
    expect([ui.all('a').map(({ pathname }) => pathname), ui.all('img')]).to.deep.equal([['/c.png'], []]);
  });

  it('draws plain paragraphs as the parser would, each in its own direction', async () => {
    const ui = await openChat();
    await ui.turn('Hi', 'One\ntwo\n\nمرحبا بك');
    await ui.turn('Hi', '*One*\ntwo\n\nمرحبا بك');
    const [plain, parsed] = ui.parts('prose');
    const shape = (prose) =>
      [...prose.querySelectorAll('p')].map((p) => [box(p).height, style(p).direction, style(p).marginTop]);
    expect(shape(plain)).to.deep.equal(shape(parsed));
    expect(shape(plain).map(([, direction]) => direction)).to.deep.equal(['ltr', 'rtl']);
  });

  it('shows an open mark as written once its text rests', async () => {
    const ui = await openChat();
    await ui.ask();
    await ui.say('Use **twice');
    expect(words(ui.part('prose'))).to.equal('Use twice');
    await until(() => words(ui.part('prose')) === 'Use **twice');
  });

  it('shows a sign while it waits, and nothing moves when the turn ends', async () => {
    const ui = await openChat();
    await ui.ask();
    expect(ui.part('placeholder').ariaLabel).to.equal('Waiting for the reply');
    await ui.say('Words');
    const { height } = box(ui.part('turn'));
    await ui.answer();
    expect([ui.part('placeholder'), box(ui.part('turn')).height]).to.deep.equal([undefined, height]);
  });

  it('shows an action as its label, or its userMessage', async () => {
    const ui = await openChat();
    const action = { event: { name: 'go', userMessage: 'I take **it**' } };
    const components = [
      { id: 'root', component: 'Button', child: 'label', action },
      { id: 'label', component: 'Text', text: 'Take' },
    ];
    const offer = [
      { version: 'v1.0', createSurface: { surfaceId: 't', catalogId: 'basic' } },
      { version: 'v1.0', updateComponents: { surfaceId: 't', components } },
    ];
    await ui.turn('Hi', form(), offer);
    for (const button of sendButtons(ui)) {
      await ui.click(button);
      await ui.answer();
    }
    expect(ui.parts('action-line').map(words)).to.deep.equal(['Send', 'I take **it**']);
  });

  it('moves a surface to the turn that shows it again, with what was typed', async () => {
    const ui = await openChat();
    await ui.turn('One', 'First', form());
    const field = ui.one('input');
    await ui.type(field, 'Ada');
    await ui.turn('Two', 'Second', create());
    expect(ui.words()).to.equal('One First Two Second Name Ready Send');
    expect([ui.one('input') === field, field.value]).to.deep.equal([true, 'Ada']);
    await ui.turn('Three', remove(), 'Gone');
    expect(ui.words()).to.equal('One First Two Second Three Gone');
  });

  it('says so when a reply only changed an earlier surface, or was empty', async () => {
    const ui = await openChat();
    await ui.turn('One', form());
    await ui.turn('Two', write('/note', 'Changed'));
    expect(ui.words()).to.equal('One Name Changed Send Two Updated above.');
    await ui.turn('Three');
    expect(ui.words()).to.equal('One Name Changed Send Two Three No reply came.');
  });

  it('marks a failed turn, and Retry puts the new answer in its place', async () => {
    const ui = await openChat();
    await ui.ask('Hi');
    await ui.say('Half', form());
    await ui.fail();
    expect(words(ui.part('failure'))).to.equal('Something went wrong. Retry');
    await ui.click(ui.part('retry'));
    await ui.answer('Whole');
    expect([ui.words(), ui.requests[1].text]).to.deep.equal(['Hi Whole', 'Hi']);
    expect(ui.part('composer-input').matches(':focus')).to.equal(true);
  });

  it('offers Retry only for the last thing that was asked', async () => {
    const ui = await openChat();
    await ui.ask('One');
    await ui.fail();
    await ui.after(() => ui.chat.receive([create(), layout('News')]));
    expect(ui.parts('retry').length).to.equal(1);
    await ui.turn('Two', 'Fine');
    expect(ui.words()).to.equal('One Something went wrong. News Two Fine');
  });

  it('announces a reply once, when it is whole', async () => {
    const ui = await openChat();
    await ui.ask();
    for (const word of ['It ', 'is **very** ', 'late.']) await ui.say(word);
    expect([ui.part('log').ariaLive, announced(ui)]).to.deep.equal(['off', []]);
    await ui.answer(form());
    expect(announced(ui)).to.deep.equal(['It is very late. The reply has a card or a form.']);
    await ui.ask();
    await ui.fail();
    expect(announced(ui)).to.deep.equal(['Something went wrong.']);
  });

  it('shows what the page passes in, also straight into the store', async () => {
    const ui = await openChat();
    await ui.after(() => (ui.chat.messages = [create('a'), layout('Bound', 'a')]));
    await ui.after(() => ui.chat.store.receive([create('b'), layout('Stored', 'b')]));
    await ui.turn('Hi', 'Hello');
    expect(ui.words()).to.equal('Bound Stored Hi Hello');
    await ui.after(() => ui.chat.store.receive(remove('b')));
    expect([ui.words(), ui.parts('turn').length]).to.deep.equal(['Bound Hi Hello', 2]);
  });

  it('is the same after it has been out of the page', async () => {
    const ui = await openChat();
    await ui.turn('Hi', 'Here', form(), 'There');
    await ui.type(ui.one('input'), 'Ada');
    await ui.after(() => ui.chat.remove());
    await ui.after(() => ui.stage.append(ui.chat));
    expect([ui.words(), ui.one('input').value]).to.deep.equal(['Hi Here Name Ready Send There', 'Ada']);
  });
});

describe('lock-past', () => {
  const locks = (ui) => ui.all('input').map(({ readOnly }) => readOnly);

  it('locks a surface when a later turn ends without touching it, until one does', async () => {
    const ui = await openChat('lock-past');
    await ui.turn('One', form('a'));
    await ui.ask('Two');
    await ui.say(form('b'));
    expect(locks(ui)).to.deep.equal([false, false]);
    await ui.answer();
    expect(locks(ui)).to.deep.equal([true, false]);
    await ui.click(sendButtons(ui)[0]);
    expect(ui.requests.length).to.equal(2);
    await ui.turn('Three', write('/note', 'Again', 'a'));
    expect(locks(ui)).to.deep.equal([false, true]);
    await ui.after(() => (ui.chat.lockPast = false));
    expect(locks(ui)).to.deep.equal([false, false]);
  });

  it('leaves a form open whose own action failed', async () => {
    const ui = await openChat('lock-past');
    await ui.turn('One', form());
    await ui.click(sendButtons(ui)[0]);
    await ui.fail();
    expect(locks(ui)).to.deep.equal([false]);
    await ui.click(ui.part('retry'));
    await ui.answer('Thanks');
    expect(locks(ui)).to.deep.equal([true]);
  });

  it('counts an update that came unasked, and holds after a restore', async () => {
    const ui = await openChat('lock-past');
    await ui.turn('One', form('a'), form('b'));
    await ui.turn('Two', 'Words');
    const next = await openChat('lock-past');
    await next.after(() => next.chat.restore(ui.chat.save()));
    expect(locks(next)).to.deep.equal([true, true]);
    await ui.after(() => ui.chat.receive(write('/note', 'Live', 'b')));
    expect(locks(ui)).to.deep.equal([true, false]);
    await ui.turn('Three', 'Words');
    expect(locks(ui)).to.deep.equal([true, true]);
  });
});
