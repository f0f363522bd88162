import { expect } from 'chai';
import { box, description, required, root, show } from './harness.js';

/** A focused number field, which holds `v`, on a page in `lang`. */
async function numberField(lang, v = '', props = {}) {
  const field = root('TextField', { label: 'Amount', variant: 'number', value: { path: '/v' }, ...props });
  const ui = await show(field, { data: { v }, lang });
  const input = ui.one('[role=spinbutton]');
  input.focus();
  return { ...ui, input, problem: () => ui.one('a2h-text-field').problem() };
}

describe('a number field', () => {
  for (const [lang, typed] of Object.entries({
    de: { '12,5': '12.5', '-1.234,50': '-1234.50', 1.234: '1234', '1,234': '1.234', 12.5: '12.5' },
    fr: { '12,5': '12.5', '1 234 567,8': '1234567.8', ',5': '0.5' },
    en: { '-12.5': '-12.5', '1,234': '1234', 1.234: '1.234', '12,34,567.8': '1234567.8', '007': '007' },
  })) {
    it(`reads the keys of a page in "${lang}", and leaves them as typed`, async () => {
      for (const [keys, value] of Object.entries(typed)) {
        const ui = await numberField(lang);
        await ui.keys(keys);
        await ui.leave(ui.input);
        expect([ui.model().v, ui.input.value, ui.words(), ui.errors]).to.eql([value, keys, 'Amount', []]);
      }
    });
  }

  it('reads pasted text', async () => {
    for (const [lang, text, value] of [
      ['fr', ' −1\u202f234,5\u200e ', '-1234.5'],
      ['de-CH', '1’234.50', '1234.50'],
      ['ja', '－１２．５', '-12.5'],
      ['ar-EG', '١٬٢٣٤٫٥', '1234.5'],
    ]) {
      const ui = await numberField(lang);
      await ui.after(() => document.execCommand('insertText', false, text));
      expect(ui.model().v).to.equal(value);
    }
  });

  for (const [lang, keys, example] of [
    ['en', '12-', '1234.5'],
    ['de', '1,2,3', '1234,5'],
    ['fr', '1.234', '1234,5'],
  ]) {
    it(`says that "${keys}" is no number in "${lang}", and writes none`, async () => {
      const ui = await numberField(lang, '', { checks: [required('/v', 'Needed.')] });
      await ui.keys(keys, ['Enter']);
      const message = `Enter a number, such as ${example}.`;
      expect([ui.model().v, ui.input.value, description(ui.input)]).to.eql(['', keys, message]);
      expect(ui.problem()).to.eql({ message, unreadable: true });
    });
  }

  it('says nothing of a number that is on its way, until the field is left', async () => {
    const ui = await numberField('fr');
    for (const key of '-1 234 5') {
      await ui.keys(key);
      expect(ui.words()).to.equal('Amount');
    }
    expect(ui.problem().unreadable).to.equal(true);
    await ui.leave(ui.input);
    expect(description(ui.input)).to.include('Enter a number');
    await ui.write('/v', 5);
    expect([ui.input.value, ui.words(), ui.problem()]).to.eql(['5', 'Amount', undefined]);
  });

  it("shows the model's value in the nearest language, with every digit", async () => {
    const ui = await numberField('de', '12345678901234567890.10');
    expect(ui.input.value).to.equal('12345678901234567890,10');
    for (const [value, shown] of [
      [1.234, '1,234'],
      [1e21, '1000000000000000000000'],
      ['1,234.50', '1234,50'],
    ]) {
      await ui.write('/v', value);
      expect(ui.input.value).to.equal(shown);
    }
    ui.host.lang = 'ar-EG';
    await new Promise(requestAnimationFrame);
    await ui.host.updateComplete;
    expect([ui.input.value, ui.errors]).to.eql(['١٢٣٤٫٥٠', []]);
  });

  it('shows a value that is no number as it is, and warns', async () => {
    const ui = await numberField('en', 'about 12');
    expect([ui.input.value, ui.problem().unreadable]).to.eql(['about 12', true]);
    expect(ui.errors[0].message).to.include('"/v" holds "about 12"');
  });

  it('is a spin button with a keypad, which the arrow keys step exactly', async () => {
    const ui = await numberField('de', '0.1');
    await ui.keys(['ArrowUp'], ['ArrowUp'], ['ArrowDown']);
    const spoken = ['aria-valuenow', 'aria-valuetext', 'inputmode'].map((name) => ui.input.getAttribute(name));
    expect([ui.model().v, ui.input.value, ...spoken]).to.eql(['1.1', '1,1', '1.1', '1,1', 'decimal']);
    await ui.write('/v', '');
    await ui.keys(['ArrowDown']);
    expect(ui.model().v).to.equal('-1');
    await ui.after(() => (ui.host.readonly = true));
    await ui.keys(['ArrowDown']);
    expect(ui.input.value).to.equal('-1');
  });

  it('holds validationRegexp to the plain decimal', async () => {
    const ui = await numberField('de', '', { validationRegexp: '^\\d+\\.\\d\\d$' });
    await ui.keys('12,5');
    expect(ui.problem()).to.eql({ message: 'This value is not valid.' });
    await ui.keys('0');
    expect(ui.problem()).to.equal(undefined);
  });

  it('keeps its minus sign in front on a right-to-left page', async () => {
    const ui = await numberField('he', '-5');
    ui.host.dir = 'rtl';
    expect(getComputedStyle(ui.input)).to.include({ direction: 'ltr', textAlign: 'right' });
    expect(box(ui.one('label')).right).to.be.closeTo(box(ui.input).right, 0.1);
  });
});
