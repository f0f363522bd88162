import { expect } from 'chai';
import {
  at,
  box,
  button,
  description,
  event,
  focused,
  frames,
  page,
  part,
  required,
  show,
  times,
  words,
} from './harness.js';

const CITIES = [
  { label: 'Oslo', value: 'osl' },
  { label: 'Łódź', value: 'lcj' },
  { label: 'Old Lyme', value: 7 },
  'Lima',
];

const select = (props) =>
  part('select', 'Select', { label: 'City', options: at('/options'), value: at('/city'), ...props });
const send = button('Send', event('send', { city: at('/city') }), { variant: 'primary' });

async function open(props, data) {
  const ui = await show(page(select(props), send), { data: { options: CITIES, ...data } });
  const input = ui.one('[role=combobox]');
  input.focus();
  const active = () => input.getRootNode().getElementById(input.getAttribute('aria-activedescendant'));
  return Object.assign(ui, { input, active, options: () => ui.all('[role=option]').map(words) });
}

describe('Select', () => {
  it('is a combobox that the arrow keys and Enter work', async () => {
    const ui = await open({}, { city: 'lcj' });
    const { input } = ui;
    expect([input.value, words(input.labels[0]), input.ariaExpanded, ui.options()]).to.eql([
      'Łódź',
      'City',
      'false',
      [],
    ]);
    await ui.keys(['ArrowDown']);
    expect([input.ariaExpanded, words(ui.active()), ui.active().ariaSelected]).to.eql(['true', 'Łódź', 'true']);
    await ui.keys(['ArrowDown'], ['Enter']);
    expect([input.value, input.ariaExpanded, ui.model().city, focused()]).to.eql(['Old Lyme', 'false', '7', input]);
    await ui.keys(['Enter']);
    expect([ui.contexts(), ui.errors]).to.eql([[{ city: '7' }], []]);
  });

  it('searches without case or accents, with the best match first', async () => {
    const ui = await open();
    await ui.keys('l');
    expect(ui.options()).to.eql(['Łódź', 'Lima', 'Oslo', 'Old Lyme']);
    await ui.keys('od', ['Tab']);
    expect([ui.input.value, ui.model().city]).to.eql(['Łódź', 'lcj']);
  });

  it('sends nothing while it shows text that is no option', async () => {
    const ui = await open({}, { city: 'osl' });
    await ui.type(ui.input, 'Paris');
    expect(ui.words()).to.contain('No options match.');
    await ui.after(() => ui.named('Send').focus());
    await ui.press('Send');
    expect([ui.contexts(), description(ui.input)]).to.eql([[], 'Choose one of the options.']);
    await ui.keys(['Escape']);
    await ui.press('Send');
    expect([ui.input.value, ui.contexts()]).to.eql(['Oslo', [{ city: 'osl' }]]);
  });

  it('takes a label that is typed in full, and is cleared by deleting its text', async () => {
    const ui = await open({ checks: [required('/city')] });
    await ui.type(ui.input, 'oslo');
    await ui.leave(ui.input);
    expect([ui.input.value, ui.model().city]).to.eql(['Oslo', 'osl']);
    await ui.type(ui.input, '');
    await ui.press('Send');
    expect([ui.model().city, description(ui.input), ui.contexts()]).to.eql(['', 'Needed', []]);
  });

  it('keeps the search and the active option when options arrive', async () => {
    const ui = await open();
    await ui.keys('li');
    await ui.write('/', { options: ['Lille', ...CITIES] });
    expect([ui.input.value, ui.options(), words(ui.active())]).to.eql(['li', ['Lille', 'Lima'], 'Lima']);
  });

  it('shows a value that no option has, and says so', async () => {
    const ui = await open({}, { city: 'ber' });
    expect([ui.input.value, ui.warnings()]).to.eql(['ber', ['"value" holds "ber", which no option has.']]);
  });

  it('with multiple, writes a list and shows chips', async () => {
    const ui = await open({ multiple: true });
    await ui.press('Send');
    await ui.keys('lim', ['Enter'], 'osl', ['Enter'], 'old', ['Enter'], ['Backspace']);
    expect(ui.all('[part=chip]').map(words)).to.eql(['Lima', 'Oslo']);
    await ui.press('Remove Lima');
    await ui.press('Send');
    expect(ui.contexts()).to.eql([{ city: [] }, { city: ['osl'] }]);
  });

  it('has few of 10,000 options in the DOM, and reaches each', async () => {
    const ui = await open({}, { options: times(10_000, (i) => `City ${i}`), city: 'City 7000' });
    const list = ui.one('[role=listbox]');
    const isInView = (option) => box(option).top >= box(list).top - 1 && box(option).bottom <= box(list).bottom + 1;
    await ui.keys(['ArrowDown']);
    expect([words(ui.active()), ui.active().ariaPosInSet, ui.active().ariaSetSize, isInView(ui.active())]).to.eql([
      'City 7000',
      '7001',
      '10000',
      true,
    ]);
    await ui.keys(['PageDown'], ['PageDown']);
    expect([words(ui.active()), isInView(ui.active())]).to.eql(['City 7020', true]);
    list.scrollTop = list.scrollHeight / 4;
    await frames(4);
    const inView = ui.all('[role=option]').filter(isInView);
    expect(inView.length).to.be.above(4);
    expect(ui.options().length).to.be.below(100);
    const label = words(inView[1]);
    await ui.click(inView[1]);
    expect([ui.model().city, label]).to.eql([label, label.match(/City 2[45]\d\d/)[0]]);
  });

  it('is not clipped by a dialog, which Escape then leaves open', async () => {
    const ui = await show([part('root', 'Modal', { content: 'select', open: true }), select()], {
      data: { options: times(1000, String) },
    });
    ui.one('[role=combobox]').focus();
    await ui.keys(['ArrowDown']);
    const option = ui.all('[role=option]')[4];
    const { left, top } = box(option);
    expect(top).to.be.above(box(ui.one('dialog')).bottom);
    expect(option.getRootNode().elementFromPoint(left + 5, top + 5)).to.equal(option);
    await ui.keys(['Escape']);
    expect([ui.all('[role=option]'), ui.one('dialog').open]).to.eql([[], true]);
  });

  it('does not open on a read-only host', async () => {
    const ui = await open();
    await ui.after(() => (ui.host.readonly = true));
    await ui.keys(['ArrowDown'], ['Enter']);
    expect([ui.options(), ui.model().city]).to.eql([[], undefined]);
  });
});
