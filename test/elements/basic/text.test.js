import { expect } from 'chai';
import { root, show, style, words } from './harness.js';

const showText = (text, props) => show(root('Text', { text: { path: '/t' }, ...props }), { data: { t: text } });
const chunks = () => performance.getEntriesByType('resource').filter(({ name }) => /a2ui-host-/.test(name)).length;

describe('Text', () => {
  // These two come first: the parser stays loaded once it has been needed.
  it('needs no parser for plain text or a lone heading', async () => {
    const ui = await showText('Tom & Jerry');
    const before = chunks();
    for (const plain of ['first_name@example.com', '1.', '-', '*', '****', '#1 pick', '3 < 4', 'one\ntwo']) {
      await ui.write('/t', plain);
      expect(ui.one('a2h-text').shadowRoot.textContent).to.equal(plain);
    }
    for (const plain of ['- 5 °C', '+ 44 20 7946', '> 5 items', '# of guests', 'https://example.com', '1', '12']) {
      await ui.write('/t', plain);
      expect(ui.words()).to.equal(plain);
    }
    await ui.write('/t', ' - Qty: ');
    expect(ui.words()).to.equal('- Qty:');
    await ui.write('/t', '## Title');
    expect(words(ui.one('h2'))).to.equal('Title');
    expect(chunks()).to.equal(before);
  });

  it('shows no marks while the parser loads', async () => {
    const ui = await showText('plain');
    const seen = [];
    const observer = new MutationObserver(() => seen.push(ui.words()));
    observer.observe(ui.one('a2h-text').shadowRoot, { subtree: true, childList: true, characterData: true });
    await ui.write('/t', '# Big\n\n**bold** [link](https://example.com)');
    expect([...new Set(seen)]).to.eql(['Big bold link']);
    expect(words(ui.one('strong'))).to.equal('bold');
  });

  it('draws each heading variant as a real heading, each smaller than the last', async () => {
    let size = Infinity;
    for (const variant of ['h1', 'h2', 'h3', 'h4', 'h5']) {
      const heading = (await showText('# Title', { variant })).one(variant);
      expect(words(heading)).to.equal('Title');
      expect(parseFloat(style(heading).fontSize)).to.be.below(size);
      size = parseFloat(style(heading).fontSize);
    }
  });

  it('formats the words of a heading but makes no list of them', async () => {
    const ui = await showText('1. *First* step', { variant: 'h3' });
    expect(ui.words()).to.equal('1. First step');
    expect(words(ui.one('em'))).to.equal('First');
  });

  it('draws a caption smaller than body text', async () => {
    const size = async (variant) => parseFloat(style((await showText('a', { variant })).one('a2h-text')).fontSize);
    expect(await size('caption')).to.be.below(await size('body'));
  });

  for (const [page, text, direction] of [
    ['ltr', 'اشتريت iPhone جديد', 'rtl'],
    ['ltr', 'iPhone הוא טלפון חכם', 'rtl'],
    ['ltr', '## **مرحبا** Ann', 'rtl'],
    ['ltr', 'They say مرحبا here', 'ltr'],
    ['rtl', 'Hello, Ann!', 'ltr'],
    ['rtl', '12:30', 'rtl'],
  ]) {
    it(`runs "${text}" ${direction} on a page that is ${page}`, async () => {
      const ui = await showText(text);
      ui.host.dir = page;
      expect(style(ui.one('span')).direction).to.equal(direction);
    });
  }

  it('draws no heading for text that has not arrived', async () => {
    expect((await showText('', { variant: 'h1' })).all('h1')).to.have.length(0);
  });
});
