import { expect } from 'chai';
import { description, root, show, words } from './harness.js';

const DATE = { enableDate: true };
const TIME = { enableTime: true };
const BOTH = { ...DATE, ...TIME };

/** A focused date field that holds `v`. The browsers are American, so it takes the month first. */
async function dateField(props, v = '', lang = 'en') {
  const ui = await show(root('DateTimeInput', { label: 'When', value: { path: '/v' }, ...props }), {
    data: { v },
    lang,
  });
  const input = ui.one('input');
  input.focus();
  return { ...ui, input, problem: () => ui.one('a2h-date-time-input').problem() };
}

describe('a date field', () => {
  before(() => expect(new Date('2027-03-10').getTimezoneOffset(), 'the browser is outside UTC').to.equal(480));

  for (const [lang, range] of Object.entries({
    en: 'from Mar 1, 2027 to Mar 5, 2027',
    de: 'from 01.03.2027 to 05.03.2027',
    fr: 'from 1 mars 2027 to 5 mars 2027',
  })) {
    it(`takes a typed date on a page in "${lang}", and gives the range that it is outside of`, async () => {
      const ui = await dateField({ ...DATE, min: '2027-03-01', max: '2027-03-05' }, '', lang);
      await ui.type(ui.input, '2027-03-06');
      expect(ui.problem()).to.eql({ message: `This is outside the allowed range. Choose ${range}.` });
      expect(description(ui.input)).to.equal(ui.problem().message);

      const open = await dateField(DATE, '', lang);
      await open.keys('03/03/2027');
      expect([open.model().v, open.problem()]).to.eql(['2027-03-03', undefined]);
    });

    it(`knows half a date on a page in "${lang}", and says so once it is left`, async () => {
      const ui = await dateField(DATE, '', lang);
      await ui.keys('03/03');
      expect([ui.problem(), ui.words()]).to.eql([{ message: 'Enter a complete date.', unreadable: true }, 'When']);
      await ui.after(() => ui.input.blur());
      expect([ui.model().v, description(ui.input)]).to.eql(['', 'Enter a complete date.']);
      await ui.write('/v', '2027-04-04');
      expect([ui.input.value, ui.problem(), ui.words()]).to.eql(['2027-04-04', undefined, 'When']);
    });
  }

  it('takes a date without its time for half of one', async () => {
    const ui = await dateField(BOTH);
    await ui.keys('03/03/2027');
    await ui.after(() => ui.input.blur());
    expect([ui.problem().unreadable, description(ui.input)]).to.eql([true, 'Enter a complete date and time.']);
  });

  it('takes two digits for half a year, unless the range reaches that far back', async () => {
    const ui = await dateField(DATE);
    await ui.keys('03/03/27');
    expect([ui.model().v, ui.problem().unreadable, ui.words()]).to.eql(['', true, 'When']);
    const ancient = await dateField({ ...DATE, min: '0001-01-01' });
    await ancient.type(ancient.input, '0027-03-03');
    expect(ancient.model().v).to.equal('0027-03-03');
  });

  it('ends the year after four digits', async () => {
    const ui = await dateField(BOTH);
    // WebKit never moves on to the next part by itself.
    const isWebKit = navigator.vendor.startsWith('Apple');
    await ui.keys(...(isWebKit ? ['03/03/2027', ['Tab'], '10:15', ['Tab'], 'A'] : ['030320271015A']));
    expect([ui.model().v, ui.problem()]).to.eql(['2027-03-03T10:15', undefined]);
  });

  it('shows a value that can mean only one thing', async () => {
    for (const [props, value, type, shown] of [
      [DATE, '04/23/2031', 'date', '2031-04-23'],
      [{}, '23.04.2031 1:15 PM', 'datetime-local', '2031-04-23T13:15'],
      [{}, '13:15', 'time', '13:15'],
    ]) {
      const ui = await dateField(props, value);
      expect([ui.input.type, ui.input.value, ui.problem(), ui.errors]).to.eql([type, shown, undefined, []]);
    }
  });

  it('quotes a value that it cannot show, and lets the person delete it', async () => {
    for (const [props, value] of [
      [DATE, '03/04/2031'],
      [BOTH, '13:15'],
    ]) {
      const ui = await dateField(props, value);
      expect([description(ui.input), ui.problem().unreadable]).to.eql([`Given as “${value}”`, true]);
      expect(ui.errors[0].message).to.include(`"/v" holds "${value}"`);
      await ui.keys(['Backspace']);
      expect([ui.model().v, ui.problem(), ui.words()]).to.eql(['', undefined, 'When']);
    }
  });

  it('says which zone a value with an offset is in, also while it is empty', async () => {
    const ui = await dateField(BOTH, '2027-03-10T23:30:00Z');
    expect([ui.input.value, description(ui.input)]).to.eql(['2027-03-10T23:30', 'Time zone: UTC']);
    await ui.write('/v', '2027-03-10T23:30:00-0330');
    await ui.type(ui.input, '');
    expect(words(ui.one('[part=hint]'))).to.equal('Time zone: UTC-03:30');
    await ui.write('/v', '2027-03-10T23:30');
    expect(ui.words()).to.equal('When');
  });

  it('gives the one end that a range has', async () => {
    const late = await dateField({ ...TIME, max: '17:00' }, '18:00', 'de');
    expect(late.problem().message).to.include('Choose 17:00 or earlier.');
    const early = await dateField({ ...DATE, min: '2027-03-01' }, '2027-02-28');
    expect(early.problem().message).to.include('Choose Mar 1, 2027 or later.');
  });
});

describe('formatDate', () => {
  it("gets its names and weeks from this browser's Intl", async () => {
    for (const [lang, format, shown] of [
      ['ru', 'd MMMM', '1 января'],
      ['de', "EEEE, 'KW' w Y", 'Freitag, KW 53 2026'],
      ['fr', 'd MMM HH:mm zzzz', '1 janv. 23:30 UTC+05:30'],
      ['en', "h:mm a z, 'week' w", '11:30 PM GMT+5:30, week 1'],
      ['ja', 'ah:mm', '午後11:30'],
    ]) {
      const text = { call: 'formatDate', args: { value: '2027-01-01T23:30+05:30', format } };
      expect((await show(root('Text', { text }), { lang })).words()).to.equal(shown);
    }
  });
});
