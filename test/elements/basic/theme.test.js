import { expect } from 'chai';
import { button, PICTURE, root, show, style, text } from './harness.js';

const form = [
  root('Card', { child: 'column' }),
  { id: 'column', component: 'Column', children: ['primary', 'borderless', 'caption'] },
  ...button('primary', { variant: 'primary' }),
  ...button('borderless', { variant: 'borderless' }),
  text('caption', 'caption', { variant: 'caption' }),
];

function contrast(...colours) {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  const [a, b] = colours.map((colour) => {
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    const linear = [...context.getImageData(0, 0, 1, 1).data].map((c) => ((c / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
  });
  return Math.max(a / b, b / a);
}

function addPageRules(ui, rules) {
  ui.host.before(Object.assign(document.createElement('style'), { textContent: rules }));
}

describe('theme', () => {
  it('uses primaryColor on that surface alone', async () => {
    const fill = async (theme) => style((await show(form, { theme })).one('button')).backgroundColor;
    expect(await fill({ primaryColor: '#008060' })).to.equal('rgb(0, 128, 96)');
    expect(await fill()).not.to.equal('rgb(0, 128, 96)');
  });

  for (const scheme of ['light', 'dark']) {
    it(`is readable with any primaryColor in ${scheme}`, async () => {
      for (const primaryColor of ['#ffffff', '#000000', '#ffff00', '#0000ff', '#ff0000', '#777777', '#00BFFF']) {
        const ui = await show(form, { theme: { primaryColor }, setup: (host) => (host.style.colorScheme = scheme) });
        const [primary, borderless] = ui.all('button').map(style);
        const card = style(ui.one('[part=card]')).backgroundColor;
        expect(contrast(card, scheme === 'dark' ? '#000' : '#fff')).to.be.below(1.5);
        expect(contrast(primary.color, primary.backgroundColor)).to.be.at.least(4.5, primaryColor);
        expect(contrast(borderless.color, card)).to.be.at.least(4.5, primaryColor);
      }
    });
  }

  it("shows the agent's name and icon", async () => {
    const ui = await show(text('root'), { theme: { agentDisplayName: 'Travel desk', iconUrl: PICTURE } });
    expect([ui.words(), ui.one('img').src, ui.one('img').referrerPolicy]).to.eql([
      'Travel desk root',
      PICTURE,
      'no-referrer',
    ]);
  });

  it("prefers the page's tokens to the agent's theme", async () => {
    const ui = await show(form, { theme: { primaryColor: '#008060' } });
    addPageRules(ui, '.stage { --a2ui-primary: rgb(255, 220, 0); --a2ui-radius: 2px; --a2ui-gap: 3px }');
    const primary = style(ui.one('button'));
    expect([primary.backgroundColor, primary.borderRadius]).to.eql(['rgb(255, 220, 0)', '2px']);
    expect(contrast(primary.color, primary.backgroundColor)).to.be.at.least(4.5);
    expect(style(ui.one('a2h-column')).rowGap).to.equal('3px');
  });

  it('lets the page reach nested parts, and nothing else', async () => {
    const ui = await show(form);
    addPageRules(
      ui,
      `a2ui-host::part(button), a2ui-host::part(card), a2ui-host::part(text) { margin-top: 7px }
       .primary, button { display: none }`,
    );
    const margins = ['button', '[part=card]', 'a2h-text'].map((selector) => style(ui.one(selector)).marginTop);
    expect(margins).to.eql(['7px', '7px', '7px']);
    expect(style(ui.one('button')).display).not.to.equal('none');
  });
});
