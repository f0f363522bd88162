import { expect } from 'chai';
import { root, show, style, words } from './harness.js';

const showText = (text, props) => show(root('Text', { text: { path: '/t' }, ...props }), { data: { t: text } });
const markup = (ui) => ui.one('.markdown')?.innerHTML;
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

  it('draws no heading for text that has not arrived', async () => {
    expect((await showText('', { variant: 'h1' })).all('h1')).to.have.length(0);
  });
});

describe('Markdown', () => {
  const DOCUMENT =
    '# Plan\n\nSome *soft*\nand ~~old~~ `code` &amp; more.\n\n3. three\n\n4. four\n   - inner\n\n> quoted\n\n---\n\n' +
    '```js\nlet a;\n\nlet b;\n```\n\nTotals\n| a | b |\n|---|--:|\n| 1 | 2 |\n\nSetext\n===\n\nEnd';

  it('draws every kind of block', async () => {
    const ui = await showText(DOCUMENT);
    const tags = ['h1', 'em', 's', 'code', 'br', 'ol[start="3"] ul', 'blockquote', 'hr', 'pre', 'th'];
    expect(tags.filter((tag) => !ui.one(tag))).to.eql([]);
    expect(ui.one('pre').textContent).to.equal('let a;\n\nlet b;');
    expect(style(ui.all('td')[1]).textAlign).to.equal('right');
    expect(ui.words()).to.include('code & more');
  });

  it('keeps HTML as text, and only the words of links and images', async () => {
    const ui = await showText('**a** <b>b</b> [c](javascript:alert(1)) ![d](/d.png) <https://e.example>');
    expect(ui.words()).to.equal('a <b>b</b> c d https://e.example');
    expect(ui.all('a, img, b')).to.have.length(0);
  });

  it('gives the same result streamed as whole, and keeps finished blocks', async () => {
    const streamed = await showText(DOCUMENT.slice(0, 12));
    const whole = await showText('');
    const heading = streamed.one('h1');
    for (let end = 13; end <= DOCUMENT.length; end++) {
      await Promise.all([streamed.write('/t', DOCUMENT.slice(0, end)), whole.write('/t', '*other*')]);
      await whole.write('/t', DOCUMENT.slice(0, end));
      expect(markup(streamed)).to.equal(markup(whole));
    }
    expect(streamed.one('h1') === heading).to.equal(true);
  });

  it('loses nothing of blocks that are longer than a slice', async () => {
    const lines = (line) => Array.from({ length: 1500 }, (_, i) => line(i)).join('\n');
    const ui = await showText(
      `${lines((i) => `- item ${i}`)}\n\n\`\`\`\n${lines((i) => `# code ${i}`)}\n\`\`\`\n\n` +
        `| n |\n|---|\n${lines((i) => `| row ${i} |`)}\n\n**end**`,
    );
    expect(ui.all('li')).to.have.length(1500);
    expect(ui.all('td')).to.have.length(1500);
    expect(ui.all('pre').flatMap((pre) => pre.textContent.split('\n'))).to.have.length(1500);
    expect(words(ui.one('strong'))).to.equal('end');
  });

  for (const [name, source] of Object.entries({
    brackets: '*a* ' + '['.repeat(100_000),
    emphasis: `${'*'.repeat(2900)}a${'*'.repeat(2900)}`.repeat(20),
    quotes: '> '.repeat(50_000) + 'a',
    cells: `${'|a'.repeat(500)}\n${'|-'.repeat(500)}\n${'a\n'.repeat(20_000)}`,
  })) {
    it(`spreads pathological ${name} over frames`, async () => {
      const ui = await showText('*warm*');
      let [frames, running] = [0, true];
      (function count() {
        frames++;
        if (running) requestAnimationFrame(count);
      })();
      await ui.write('/t', `${source}\n\nthe end`);
      running = false;
      expect(ui.one('.markdown').textContent).to.match(/the end$/);
      expect(ui.one('.markdown').querySelectorAll('*').length).to.be.below(30_000);
      expect(frames).to.be.above(2);
    });
  }
});

describe('a paragraph that is still arriving', () => {
  it('keeps its text nodes, and so the range that a reader has marked in them', async () => {
    const ui = await showText('**Hi** there, wor');
    const range = new Range();
    range.setStart(ui.one('p').lastChild, 1);
    range.setEnd(ui.one('p').lastChild, 6);
    await ui.write('/t', '**Hi** there, world of *tea*');
    expect([`${range}`, ui.words()]).to.deep.equal(['there', 'Hi there, world of tea']);
  });
});
