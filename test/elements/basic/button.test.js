import { expect } from 'chai';
import { button, description, focused, required, root, show, style } from './harness.js';

describe('Button', () => {
  it('sends its action', async () => {
    const ui = await show(button('root'));
    await ui.click(ui.one('button'));
    expect(ui.actions.map(({ name }) => name)).to.eql(['root']);
  });

  it('has a look for each variant', async () => {
    const fills = new Set();
    for (const variant of ['default', 'primary', 'borderless']) {
      fills.add(style((await show(button('root', { variant }))).one('button')).backgroundColor);
    }
    expect(fills.size).to.equal(3);
  });

  it('with a failing check is disabled, takes focus, sends nothing and says why', async () => {
    const ui = await show(button('root', { checks: [required('/name', 'Give a name.')] }));
    const control = ui.one('button');
    control.focus();
    expect([control.getAttribute('aria-disabled'), focused() === control, ui.words()]).to.eql(['true', true, 'root']);
    await ui.click(control);
    expect([ui.actions, description(control)]).to.eql([[], 'Give a name.']);
    await ui.write('/name', 'Ada');
    expect([control.getAttribute('aria-disabled'), ui.words()]).to.eql([null, 'root']);
  });

  for (const [state, reason] of Object.entries({ busy: /wait/, readonly: /no longer/ })) {
    it(`sends nothing while the host is ${state}, and says why`, async () => {
      const ui = await show(button('root'), { setup: (host) => (host[state] = true) });
      await ui.click(ui.one('button'));
      expect([ui.actions, ui.one('button').getAttribute('aria-disabled')]).to.eql([[], 'true']);
      expect(description(ui.one('button'))).to.match(reason);
      await ui.after(() => (ui.host[state] = false));
      expect(ui.words()).to.equal('root');
    });
  }

  it('has its accessible label and description on the control alone', async () => {
    const ui = await show(button('root', { accessibility: { label: 'Delete Ada', description: 'For good' } }));
    expect(ui.all('[aria-label]').map(({ localName }) => localName)).to.eql(['button']);
    expect(description(ui.one('button'))).to.equal('For good');
  });

  it('is named after its icon when it shows nothing else', async () => {
    const ui = await show(
      [
        root('Button', { child: 'i', action: { event: { name: 'go' } } }),
        { id: 'i', component: 'Icon', name: { path: '/i' } },
      ],
      { data: { i: 'skipNext' }, setup: (host) => (host.strings = { icons: { pause: 'Anhalten' } }) },
    );
    expect(ui.one('svg').getAttribute('aria-label')).to.equal('skip next');
    await ui.write('/i', 'pause');
    expect(ui.one('svg').getAttribute('aria-label')).to.equal('Anhalten');
  });
});
