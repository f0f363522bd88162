import { expect } from 'chai';
import { box, description, focused, root, show, style } from './harness.js';

const value = { path: '/v' };
const field = (component, props, v, options) =>
  show(root(component, { label: 'Label', value, ...props }), { data: { v }, ...options });
const optionsOf = (labels) => labels.map((label) => ({ label, value: label }));
const numbered = (count) => optionsOf(Array.from({ length: count }, (_, i) => `Option ${i}`));

describe('a text field', () => {
  for (const variant of ['shortText', 'longText', 'number']) {
    it(`keeps the caret at its distance from the end when the agent changes a ${variant}`, async () => {
      const ui = await field('TextField', { variant }, '');
      const control = ui.one('input, textarea');
      control.focus();
      await ui.keys('123456', ['ArrowLeft']);
      await ui.write('/v', '56');
      await ui.keys('0');
      expect(ui.model().v).to.equal('506');
    });
  }

  it("takes its direction from its text, and the page's while it has none", async () => {
    const ui = await field('TextField', {}, 'مرحبا Ada');
    expect(style(ui.one('input')).direction).to.equal('rtl');
    ui.host.dir = 'rtl';
    await ui.write('/v', 'Ada!');
    expect(style(ui.one('input')).direction).to.equal('ltr');
    await ui.write('/v', '');
    expect(style(ui.one('input')).direction).to.equal('rtl');
  });
});

describe('a slider', () => {
  it('shows a number in any spelling that leaves no doubt', async () => {
    const ui = await field('Slider', { max: 2000 }, '1,234.50', { lang: 'de' });
    expect([ui.one('input').value, ui.words(), ui.errors]).to.eql(['1234.5', 'Label 1.234,5', []]);
  });

  it('shows and speaks a value outside its range, and gives the range', async () => {
    const ui = await field('Slider', { min: 1, max: 5 }, 9);
    const input = ui.one('input');
    expect([ui.words(), input.getAttribute('aria-valuetext')]).to.eql(['Label 9', '9']);
    await ui.leave(input);
    expect(description(input)).to.equal('This is outside the allowed range. Choose from 1 to 5.');
    await ui.after(() => input.dispatchEvent(new PointerEvent('pointerup')));
    expect([ui.model().v, ui.words()]).to.eql([5, 'Label 5']);
  });
});

describe('a picker', () => {
  it('finds letters that are typed without their strokes', async () => {
    const options = optionsOf(['Łódź', 'Tromsø', 'Gießen']);
    const ui = await field('ChoicePicker', { options, filterable: true }, []);
    for (const [typed, found] of Object.entries({ lodz: 'Łódź', TROMSO: 'Tromsø', giess: 'Gießen' })) {
      await ui.type(ui.one('[type=search]'), typed);
      expect(ui.words()).to.equal(`Label ${found}`);
    }
  });

  it('keeps the focus on an option while the options around it change', async () => {
    const picker = (labels, props) => root('ChoicePicker', { options: optionsOf(labels), value, ...props });
    const ui = await show(picker(['a', 'b', 'c']), { data: { v: ['b'] } });
    const b = ui.one('[value=b]');
    b.focus();
    await ui.update(picker(['d', 'b', 'e', 'a']));
    expect([ui.words(), focused() === b, b.checked]).to.eql(['d b e a', true, true]);
    await ui.update(picker(['b', 'a'], { variant: 'multipleSelection', displayStyle: 'chips' }));
    expect(ui.all('[part~=chip-selected] > [type=checkbox]').map((input) => input.value)).to.eql(['b']);
  });

  it('builds the rows on screen whole in the first frame, and spreads the others over the next', async () => {
    const rows = Array.from({ length: 60 }, (_, id) => ({ id, v: [] }));
    const ui = await show([
      root('Column', { children: { componentId: 'row', path: '/rows' } }),
      { id: 'row', component: 'ChoicePicker', options: numbered(50), value: { path: 'v' } },
    ]);
    const built = ui.write('/rows', rows);
    await new Promise(requestAnimationFrame);
    const first = ui.all('a2h-choice-picker');
    expect(first.length).to.be.below(15);
    expect(box(first.at(-1)).bottom).to.be.above(innerHeight);
    expect(ui.all('[name=choice]')).to.have.length(first.length * 50);
    await built;
    expect(ui.all('[name=choice]')).to.have.length(3000);
  });
});

describe('fields', () => {
  for (const align of ['start', 'center', 'end']) {
    it(`have one width in a Column with align "${align}"`, async () => {
      const fields = [
        { component: 'TextField' },
        { component: 'TextField', variant: 'longText' },
        { component: 'DateTimeInput', enableDate: true },
        { component: 'ChoicePicker', options: numbered(2), filterable: true },
      ].map((one, i) => ({ id: `f${i}`, label: 'Label', value, ...one }));
      const ui = await show([root('Column', { align, children: fields.map(({ id }) => id) }), ...fields]);
      expect(ui.all('[part=input]').map((input) => box(input).width)).to.eql([600, 600, 600, 600]);
    });
  }

  const word = 'Donaudampfschifffahrt'.repeat(6);
  for (const [name, props] of Object.entries({
    options: { component: 'ChoicePicker', options: optionsOf([word]) },
    chips: { component: 'ChoicePicker', options: optionsOf([word]), displayStyle: 'chips' },
    'a box of options': { component: 'ChoicePicker', options: [...optionsOf([word]), ...numbered(40)] },
    'a check box': { component: 'CheckBox' },
    'a text field': { component: 'TextField' },
  })) {
    it(`wrap a long unbroken label of ${name}`, async () => {
      for (const [container, align] of [['Column'], ['Column', 'start'], ['Row'], ['List', 'center']]) {
        const components = [root(container, { children: ['f'], align }), { id: 'f', label: word, value, ...props }];
        const ui = await show(components, { width: 320 });
        // A flex item, as in many a page's layout, is never narrower than its content can be.
        const stage = ui.host.parentElement;
        stage.style.display = 'flex';
        stage.appendChild(document.createElement('div')).append(ui.host);
        await ui.host.updateComplete;
        for (const element of [stage, ...ui.all('[part=options]')]) {
          expect(element.scrollWidth, container).to.be.at.most(320);
        }
      }
    });
  }
});
