import { expect } from 'chai';
import { box, create, form, frames, layout, lines, openChat, write } from './harness.js';

/** The test form, with a note that makes it much taller than the view. */
const tallForm = (surfaceId) => [...form(surfaceId), write('/note', lines(60), surfaceId)];

const press = (ui, index = 0) => ui.click(ui.all('a2h-button')[index].shadowRoot.querySelector('button'));

describe('scrolling in a chat', () => {
  it('follows the end until the person scrolls up, and offers a way back', async () => {
    const ui = await openChat();
    await ui.ask();
    await ui.say(lines(60));
    expect([ui.rest() <= 1, ui.part('jump').hidden]).to.deep.equal([true, true]);
    await ui.scrollTo(300);
    await ui.say(`\n${lines(20)}`);
    expect([ui.part('log').scrollTop, ui.part('jump').hidden]).to.deep.equal([300, false]);
    await ui.click(ui.part('jump'));
    await ui.say(`\n${lines(20)}`);
    expect([ui.rest() <= 1, ui.part('jump').hidden]).to.deep.equal([true, true]);
  });

  it('lets go at the smallest scroll up, and follows again from the end or on sending', async () => {
    const ui = await openChat();
    await ui.ask();
    await ui.say(lines(60));
    const top = ui.part('log').scrollTop - 5;
    await ui.scrollTo(top);
    await ui.say(`\n${lines(5)}`);
    expect(ui.part('log').scrollTop).to.equal(top);
    await ui.scrollTo(1e6);
    await ui.answer(`\n${lines(5)}`);
    expect(ui.rest()).to.be.at.most(1);
    await ui.scrollTo(0);
    await ui.ask();
    expect(ui.rest()).to.be.at.most(1);
  });

  it('stays at the end while the composer grows', async () => {
    const ui = await openChat();
    await ui.turn('Hi', lines(60));
    await ui.type(ui.part('composer-input'), lines(5));
    await frames();
    expect(ui.rest()).to.be.at.most(1);
  });

  it('shows the top of a tall form, and holds still while it is filled in and more arrives', async () => {
    const ui = await openChat();
    await ui.ask();
    await ui.say(lines(40), create());
    await frames();
    await ui.say(tallForm().slice(1));
    await frames();
    expect([ui.offsetOf(ui.part('surface')), ui.part('jump').hidden]).to.deep.equal([16, false]);
    await ui.type(ui.one('input'), 'Ada');
    await ui.answer(lines(20));
    await ui.after(() => ui.chat.receive([create('news'), layout('News', 'news')]));
    expect(ui.offsetOf(ui.part('surface'))).to.equal(16);
  });

  it('shows all of a short form', async () => {
    const ui = await openChat();
    await ui.turn('Hi', lines(40), form(), 'After');
    expect(ui.rest()).to.be.at.most(1);
  });

  it('goes on to the reply to the latest form', async () => {
    const ui = await openChat();
    await ui.turn('Hi', tallForm());
    await ui.scrollTo(200);
    await press(ui);
    await ui.say(write('/name', 'Ada'));
    expect(ui.part('log').scrollTop).to.equal(200);
    await ui.answer(lines(30));
    expect(ui.rest()).to.be.at.most(1);
  });

  it('stays with an old form that is answered', async () => {
    const ui = await openChat();
    await ui.turn('One', form('a'));
    await ui.turn('Two', lines(60));
    await ui.scrollTo(20);
    await press(ui);
    await ui.answer(lines(20), form('b'));
    await frames();
    expect([ui.part('log').scrollTop, ui.part('jump').hidden]).to.deep.equal([20, false]);
  });

  it('keeps an old form in view that was answered from the end', async () => {
    const ui = await openChat();
    await ui.turn('One', form());
    await ui.turn('Two', 'Short');
    await press(ui);
    await ui.answer(lines(60));
    await frames();
    expect(ui.offsetOf(ui.part('surface'))).to.be.at.least(0);
  });

  it('shows the short confirmation that replaces a tall old form', async () => {
    const ui = await openChat();
    await ui.turn('One', tallForm());
    await ui.turn('Two', lines(100));
    await ui.scrollTo(1200);
    await press(ui);
    await ui.answer(layout('Booked'));
    await frames();
    expect(ui.offsetOf(ui.part('surface'))).to.be.within(0, box(ui.part('log')).height - 24);
  });

  it('draws a long history from its end, and stays there while the rest is drawn', async () => {
    const turns = Array.from({ length: 120 }, (_, n) => ({
      id: `t${n}`,
      input: { text: `Question ${n}` },
      parts: [{ type: 'surface', surfaceId: `s${n}` }],
      outcome: 'done',
    }));
    const surfaces = turns.flatMap((_, n) => form(`s${n}`));
    const places = turns.map(({ id }, n) => ({ surfaceId: `s${n}`, shownIn: id, touchedIn: id, typing: [] }));
    const saved = { format: 1, turns, surfaces, places };
    const ui = await openChat();
    ui.chat.restore(saved);
    await frames(1);
    expect(ui.words()).to.match(/Question 119 Name Ready Send$/);
    expect([ui.parts('surface').length < 120, ui.rest() <= 1]).to.deep.equal([true, true]);
    expect(ui.chat.getDataModel('s0')).to.deep.equal({ name: '', note: 'Ready' });
    await ui.chat.updateComplete;
    const ids = places.map(({ surfaceId }) => surfaceId);
    expect(ui.parts('surface').map(({ dataset }) => dataset.surfaceId)).to.deep.equal(ids);
    expect([ui.chat.store.surfaceIds, ui.rest() <= 1, ui.errors]).to.deep.equal([ids, true, []]);
  });
});
