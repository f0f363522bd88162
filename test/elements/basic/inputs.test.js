import { expect } from 'chai';
import { description, focused, required, root, show, text, words } from './harness.js';

const value = { path: '/v' };
const field = (component, props, v, options) =>
  show(root(component, { label: 'Label', value, ...props }), { data: { v }, ...options });

const options = ['Apple', 'Crème', 'Plum'].map((label) => ({ label, value: label[0] }));

for (const [component, props, initial] of [
  ['TextField', {}, ''],
  ['CheckBox', {}, false],
  ['ChoicePicker', { options }, []],
  ['Slider', { max: 10 }, 1],
  ['DateTimeInput', { enableDate: true }, ''],
]) {
  describe(`${component} as an input`, () => {
    const control = (ui) => ui.one('fieldset, input');

    it('is named by its label, its accessible label, or a fallback', async () => {
      const labelled = control(await field(component, props, initial));
      expect(words(labelled.labels?.[0] ?? labelled.querySelector('legend'))).to.equal('Label');
      const named = await field(component, { ...props, accessibility: { label: 'A', description: 'B' } }, initial);
      expect([control(named).getAttribute('aria-label'), description(control(named))]).to.eql(['A', 'B']);
      const bare = await field(component, { ...props, label: '' }, initial);
      expect(control(bare).getAttribute('aria-label')).to.match(/\w/);
    });

    it('shows a failure only once it has been left, tied to the control and announced', async () => {
      const ui = await field(component, { ...props, checks: [required('/other', 'Not yet.')] }, initial);
      expect(ui.words()).not.to.include('Not yet.');
      await ui.leave(ui.one('input'));
      expect([words(ui.one('[role=alert]')), description(control(ui))]).to.eql(['Not yet.', 'Not yet.']);
      expect(control(ui).getAttribute('aria-invalid')).to.equal('true');
      await ui.write('/other', 'here');
      expect(ui.all('[role=alert], [aria-invalid]')).to.have.length(0);
    });

    it('takes no edits on a readonly host', async () => {
      const ui = await field(component, props, initial, { setup: (host) => (host.readonly = true) });
      expect(ui.one('input').matches('[readonly], :disabled')).to.equal(true);
    });
  });
}

describe('TextField', () => {
  it('has a control for each variant, which writes a string', async () => {
    const types = { shortText: 'text', longText: 'textarea', number: 'text', obscured: 'password' };
    for (const [variant, type] of Object.entries(types)) {
      const ui = await field('TextField', { variant, placeholder: 'Hint' }, '1', { v1: true });
      const control = ui.one('input, textarea');
      expect([control.type, control.value, control.placeholder]).to.eql([type, '1', 'Hint']);
      await ui.type(control, '4711.5');
      expect(ui.model().v).to.equal('4711.5');
      expect(JSON.stringify(ui.host.snapshot()).includes('4711.5')).to.equal(variant !== 'obscured');
    }
  });

  it('updates every reader of its path, keeps the focus and sends nothing', async () => {
    const ui = await show([
      root('Column', { children: ['f', 't'] }),
      { id: 'f', component: 'TextField', label: 'Name', value },
      text('t', value),
    ]);
    const sent = [];
    ui.host.addEventListener('a2ui-message', (event) => sent.push(event));
    const input = ui.one('input');
    input.focus();
    await ui.type(input, 'Ada');
    expect([ui.words(), focused() === input, sent]).to.eql(['Name Ada', true, []]);
  });

  it('follows the agent, also back to the value from before an edit in the same frame', async () => {
    const ui = await field('TextField', {}, 'a');
    for (const typed of ['ab', 'ac']) {
      await Promise.all([ui.type(ui.one('input'), typed), ui.write('/v', 'a')]);
      expect(ui.one('input').value).to.equal('a');
    }
  });

  it('is not overwritten during a composition', async () => {
    const ui = await field('TextField', {}, '');
    const input = ui.one('input');
    input.dispatchEvent(new CompositionEvent('compositionstart', { bubbles: true }));
    await ui.type(input, 'にほ');
    await ui.write('/v', 'agent');
    expect(input.value).to.equal('にほ');
    await ui.after(() => input.dispatchEvent(new CompositionEvent('compositionend', { bubbles: true })));
    expect(ui.model().v).to.equal(input.value);
  });

  it('checks validationRegexp', async () => {
    const ui = await field('TextField', { validationRegexp: '^\\d{3}$' }, '');
    await ui.type(ui.one('input'), '12');
    expect(description(ui.one('input'))).to.equal('This value is not valid.');
    await ui.type(ui.one('input'), '123');
    expect(ui.words()).to.equal('Label');
  });

  it('reports a broken validationRegexp once and does not blame the person', async () => {
    const ui = await field('TextField', { validationRegexp: '(' }, '');
    await ui.type(ui.one('input'), 'a');
    await ui.type(ui.one('input'), 'ab');
    expect([ui.words(), ui.errors.length]).to.eql(['Label', 1]);
  });
});

describe('CheckBox', () => {
  it('reads and writes a boolean', async () => {
    const ui = await field('CheckBox', {}, false);
    await ui.click(ui.one('label'));
    expect(ui.model().v).to.equal(true);
    await ui.write('/v', false);
    expect(ui.one('input').checked).to.equal(false);
  });
});

describe('Slider', () => {
  it('reads and writes a number within its range', async () => {
    const ui = await field('Slider', { min: 100, max: 500 }, 250);
    const input = ui.one('input');
    expect([input.min, input.max, input.value]).to.eql(['100', '500', '250']);
    await ui.type(input, '300.4');
    expect([ui.model().v, ui.words()]).to.eql([300, 'Label 300']);
  });

  it('does not round a fraction', async () => {
    expect((await field('Slider', { max: 1 }, 0.45)).one('input').value).to.equal('0.45');
    expect((await field('Slider', { max: 10 }, 2.5)).one('input').value).to.equal('2.5');
  });

  it('snaps to its steps', async () => {
    const ui = await field('Slider', { max: 100, steps: 4 }, 0, { v1: true });
    await ui.type(ui.one('input'), '70');
    expect(ui.model().v).to.equal(75);
  });
});

describe('DateTimeInput', () => {
  const both = { enableDate: true, enableTime: true };
  const MOMENT = '2026-03-01T23:30:00+09:00';
  for (const [props, before, type, shown, typed, after] of [
    [{ enableDate: true }, '2026-03-01', 'date', '2026-03-01', '2026-04-02', '2026-04-02'],
    [{ enableDate: true }, MOMENT, 'date', '2026-03-01', '2026-04-02', '2026-04-02T23:30:00+09:00'],
    [{ enableTime: true }, '14:30', 'time', '14:30', '15:00', '15:00'],
    [{ enableTime: true }, '14:30:00Z', 'time', '14:30', '15:00', '15:00:00Z'],
    [{ enableTime: true }, MOMENT, 'time', '23:30', '08:00', '2026-03-01T08:00:00+09:00'],
    [both, MOMENT, 'datetime-local', '2026-03-01T23:30', '2026-04-02T08:00', '2026-04-02T08:00:00+09:00'],
    [{}, '', 'datetime-local', '', '2026-04-02T08:00', '2026-04-02T08:00'],
  ]) {
    it(`edits "${before}" in a ${type} control`, async () => {
      const ui = await field('DateTimeInput', props, before);
      const input = ui.one('input');
      expect([input.type, input.value]).to.eql([type, shown]);
      await ui.type(input, '');
      expect(ui.model().v).to.equal('');
      await ui.type(input, typed);
      expect(ui.model().v).to.equal(after);
    });
  }

  it('gives min and max in the offset of the value, and says when it is outside them', async () => {
    const ui = await field('DateTimeInput', { ...both, min: '2026-03-01T00:00:00Z', max: '2026-03-05' }, MOMENT);
    const input = ui.one('input');
    expect([input.min, input.max]).to.eql(['2026-03-01T09:00', '2026-03-05T23:59']);
    await ui.type(input, '2026-03-01T08:00');
    expect(description(input)).to.match(
      /^This is outside the allowed range. Choose from Mar 1, 2026\D+9:00\sAM to Mar 5/,
    );
  });
});

describe('ChoicePicker', () => {
  const picker = (props, v = []) => field('ChoicePicker', { options, ...props }, v);
  const choices = (ui) => ui.all('[name=choice]');

  for (const displayStyle of ['checkbox', 'chips']) {
    it(`picks one or several as ${displayStyle}`, async () => {
      for (const [variant, type, result] of [
        ['mutuallyExclusive', 'radio', ['P']],
        ['multipleSelection', 'checkbox', ['A', 'C', 'P']],
      ]) {
        const ui = await picker({ variant, displayStyle }, ['A']);
        const [apple, creme, plum] = choices(ui);
        expect([apple.type, apple.checked]).to.eql([type, true]);
        await Promise.all([ui.click(creme), ui.click(plum)]);
        expect(ui.model().v).to.eql(result);
        expect(ui.all('[part~=chip-selected]')).to.have.length(displayStyle === 'chips' ? result.length : 0);
      }
    });
  }

  it('filters without regard to case or accents, and keeps hidden choices', async () => {
    const ui = await picker({ variant: 'multipleSelection', filterable: true }, ['A']);
    await ui.type(ui.one('[type=search]'), 'CREM');
    expect(ui.words()).to.equal('Label Crème');
    await ui.click(choices(ui)[0]);
    expect(ui.model().v).to.eql(['A', 'C']);
    await ui.type(ui.one('[type=search]'), 'zzz');
    expect(words(ui.one('[role=status]'))).to.equal('No options match.');
  });

  it('stops at the most selections that a v0.8 agent allows', async () => {
    const ui = await show(text('root'));
    const MultipleChoice = {
      selections: { path: '/v' },
      maxAllowedSelections: 2,
      options: options.map(({ label, value }) => ({ label: { literalString: label }, value })),
    };
    await ui.after(() =>
      ui.host.receive([
        { surfaceUpdate: { surfaceId: 'old', components: [{ id: 'p', component: { MultipleChoice } }] } },
        { beginRendering: { surfaceId: 'old', root: 'p' } },
      ]),
    );
    for (const choice of choices(ui)) await ui.click(choice);
    expect(ui.host.getDataModel('old').v).to.eql(['A', 'C']);
  });

  it('holds 2,000 options in a scrolling box, and builds none again for a choice', async () => {
    const many = Array.from({ length: 2000 }, (_, i) => ({ label: `Option ${i}`, value: `${i}` }));
    const ui = await picker({ options: many });
    const before = choices(ui);
    await ui.click(before[1999]);
    expect([ui.model().v, choices(ui).every((choice, i) => choice === before[i])]).to.eql([['1999'], true]);
    expect(ui.host.offsetHeight).to.be.below(400);
  });
});
