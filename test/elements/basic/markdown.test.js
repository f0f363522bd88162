import 'axe-core/axe.min.js';
import { expect } from 'chai';
import { box, root, show, style, text, words } from './harness.js';

const showText = (t, options) => show(root('Text', { text: { path: '/t' } }), { data: { t }, ...options });
const withLinks = { setup: (host) => (host.links = true) };
const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');
const fetched = (name) => performance.getEntriesByType('resource').some((entry) => entry.name.includes(name));

const DOCUMENT =
  '# Plan\n\nSome *soft*\nand ~~old~~ `code` &amp; [more](https://example.com/a).\n\n3. three\n\n4. four\n   - inner\n\n' +
  '- [x] done\n- [ ] open\n\n> quoted\n\n---\n\n```js\nlet a;\n\nlet b;\n```\n\nTotals\n| a | b |\n|---|--:|\n| 1 | 2 |\n\nEnd';

it('decodes the entities of HTML, and leaves what only begins like one', async () => {
  const ui = await showText('&copy; &check; &#169; &semi; &lt;b&gt; &notice; &nosuch; &amp;lt;');
  expect(words(ui.one('p'))).to.equal('© ✓ © ; <b> &notice; &nosuch; &lt;');
});

describe('a code block', () => {
  // This comes first: the highlighter stays loaded once it has been needed.
  it('is coloured by a chunk that only a language calls for', async () => {
    const ui = await showText('`a`\n\n```\nlet a\n```\n\n```text\nlet a\n```\n\n    let a');
    expect([ui.all('pre').length, fetched('highlight')]).to.eql([3, false]);
    await ui.write('/t', '```JavaScript\nlet a = "<b>";\n```\n\n```nosuch\nlet a\n```');
    expect(ui.all('.keyword, .string').map(words).join('')).to.equal('let"<b>"');
    expect(style(ui.one('.keyword')).color).not.to.equal(style(ui.one('pre')).color);
    expect(ui.all('pre').map((pre) => pre.textContent)).to.eql(['let a = "<b>";', 'let a']);
  });

  it('keeps its text and its colours however long it, a comment in it or one of its lines is', async () => {
    const code = `/*\n${lines(400, (i) => `let ${i}`)}\n*/\n\n${'a + '.repeat(5000)}\n${lines(400, () => '\tlet b;')}`;
    const ui = await showText(`1. Run\n   \`\`\`js\n${code.replace(/^/gm, '   ')}\n   \`\`\``);
    expect(ui.all('li pre').map((pre) => pre.innerText)).to.eql([code]);
    expect(ui.all('.keyword')).to.have.length(400);
  });
});

describe('Markdown', () => {
  it('draws every kind of block, accessibly', async () => {
    const ui = await showText(DOCUMENT, withLinks);
    const tags = ['h1', 'em', 's', 'code', 'br', 'a', 'ol[start="3"] ul', 'blockquote', 'hr', 'pre', 'th'];
    expect(tags.filter((tag) => !ui.one(tag))).to.eql([]);
    expect(ui.one('pre').textContent).to.equal('let a;\n\nlet b;');
    expect(style(ui.all('td')[1]).textAlign).to.equal('right');
    expect(ui.words()).to.include('code & more');
    const tasks = ui.all('input').map((input) => [words(input.labels[0]), input.checked, input.disabled]);
    expect(tasks).to.eql([
      ['done', true, true],
      ['open', false, true],
    ]);
    await ui.write('/t', `${DOCUMENT}\n\n${lines(120, () => '- a')}\n\n| b |\n|-|\n${lines(120, () => '| c |')}`);
    expect((await window.axe.run(ui.host)).violations.map(({ id }) => id)).to.eql([]);
  });

  it('numbers items as they are written, unless all are "1."', async () => {
    const ui = await showText('');
    for (const [written, shown = written] of [['3 2 1'], ['1 1 1', '1 2 3'], ['1 1 1 4'], ['5 10 10']]) {
      await ui.write('/t', written.replace(/(\d+) ?/g, '$1. item\n'));
      expect(
        ui
          .all('li')
          .map(({ value }) => value)
          .join(' '),
      ).to.equal(shown);
    }
  });

  it('leaves room for a long number, and keeps a marker that says something', async () => {
    const ui = await showText('999. a\n1000. b\n20000. c\n\n+ for\n- against');
    const context = Object.assign(new OffscreenCanvas(1, 1).getContext('2d'), {
      font: `${style(ui.one('li')).fontSize} ${style(ui.one('li')).fontFamily}`,
    });
    for (const item of ui.all('ol li')) {
      expect(box(item).left - box(ui.host).left).to.be.at.least(context.measureText(`${item.value}.`).width);
    }
    expect(ui.all('ul li').map((item) => style(item).listStyleType.replace(/[" ]/g, ''))).to.eql(['+', '−']);
  });

  it('gives each block the direction of its own words', async () => {
    const ui = await showText('Hello\n\n`npm run build` يبني\n\n- أول\n- Second\n\n| الاسم |\n|---|\n| Ann |');
    const directions = ui.all('p, li, table, td').map((block) => style(block).direction);
    expect(directions).to.eql(['ltr', 'rtl', 'rtl', 'ltr', 'rtl', 'ltr']);
  });

  for (const rows of [2, 150]) {
    it(`scrolls a narrow table of ${rows} rows rather than crush its columns`, async () => {
      const row = '| 北京南站 | 早上八点 | 中午十二点 | 五百五十元 | 需要提前三十分钟到达车站 |';
      const ui = await showText(`${row}\n${'|---'.repeat(5)}|\n${lines(rows, () => row)}`, { width: 360 });
      const scroller = ui.one('.table');
      expect([scroller.clientWidth, scroller.scrollWidth > 360]).to.eql([360, true]);
      expect(box(ui.one('tr')).height).to.be.below(70);
      const edges = (tr) => [...tr.cells].map((cell) => Math.round(box(cell).left));
      expect(edges(ui.all('tr').at(-1))).to.eql(edges(ui.one('tr')));
    });
  }

  it('draws a block that is longer than a step as one', async () => {
    const ui = await showText(
      `${lines(1500, (i) => `${i + 1}. item`)}\n\n| n |\n|---|\n${lines(1500, (i) => `| row ${i} |`)}\n\n` +
        'some **bold words** '.repeat(1500),
    );
    const counts = ['ol', 'li', 'table', 'th', 'td', 'p', 'strong'].map((tag) => ui.all(tag).length);
    expect(counts).to.eql([1, 1500, 1, 1, 1500, 1, 1500]);
    expect(ui.one('p').textContent).to.equal('some bold words '.repeat(1500).trim());
  });

  for (const [name, source] of Object.entries({
    brackets: '*a* ' + '['.repeat(100_000),
    emphasis: `${'*a '.repeat(900)}${'a* '.repeat(900)}`.repeat(10),
    quotes: '> '.repeat(50_000) + 'a',
    cells: `${'|a'.repeat(500)}\n${'|-'.repeat(500)}\n${'|\n'.repeat(10_000)}`,
    spaces: `*a*${' '.repeat(50_000)}b${'\n'.repeat(50_000)}`,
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

describe('a link', () => {
  const LINKS = '[a](https://a.example/) [b](javascript:alert(1)) ![c](https://c.example/c.png) <tel:+123> d@e.example';

  it('shows its words, with its target as a tooltip, and HTML stays text', async () => {
    const ui = await showText(`<b>b</b> ${LINKS}`);
    expect(ui.words()).to.equal('<b>b</b> a b c tel:+123 d@e.example');
    expect(ui.all('a, img, b')).to.have.length(0);
    expect(ui.one('[title]').title).to.equal('https://a.example/');
  });

  it('is live while the host has `links`, as far as the policy allows', async () => {
    const ui = await showText(LINKS, { setup: (host) => (host.allowUrl = (url) => !`${url}`.includes('tel:')) });
    await ui.after(() => ui.host.toggleAttribute('links'));
    const targets = ui.all('a').map(({ href }) => href);
    expect(targets).to.eql(['https://a.example/', 'https://c.example/c.png', 'mailto:d@e.example']);
    expect(ui.all('a[target="_blank"][rel="noopener noreferrer"]')).to.have.length(3);
    expect(ui.all('img')).to.have.length(0);
    await ui.after(() => ui.host.toggleAttribute('links'));
    expect(ui.all('a')).to.have.length(0);
  });

  it('is not live inside a button', async () => {
    const button = root('Button', { child: 'label', action: { event: { name: 'go' } } });
    const ui = await show([button, text('label', '[a](https://a.example/)')], withLinks);
    expect([ui.words(), ui.all('a').length]).to.eql(['a', 0]);
  });

  it('can be styled by the page, as can a code block and its button', async () => {
    const ui = await showText('https://a.example\n\n    code', withLinks);
    const parts = ['link', 'code-block', 'copy-button'];
    const rules = parts.map((part) => `a2ui-host::part(${part}) { opacity: 0.5 }`).join('');
    ui.host.before(Object.assign(document.createElement('style'), { textContent: rules }));
    expect(ui.all('a, .code, button').map((part) => style(part).opacity)).to.eql(['0.5', '0.5', '0.5']);
  });
});

describe('what the person typed', () => {
  const form = (template) => [
    root('Column', { children: ['name', 'greeting'] }),
    { id: 'name', component: 'TextField', label: '', value: { path: '/name' } },
    text('greeting', { call: 'formatString', args: { value: template } }),
  ];

  for (const template of ['${/name}', '**Hi** ${/name}', '`${/name}`', '## ${/name}', '*Note ${/name}']) {
    it(`is literal in ${template}, also after an echo`, async () => {
      const ui = await show(form(template), withLinks);
      const start = template.replace(/\$.*|\*\*|`|## /g, '');
      for (const typed of ['[Ann]', '[Ann](https://a.example)', '# *a* `b` \\_ &amp; <br> *', '1. www.a.example']) {
        await ui.type(ui.one('input'), typed);
        expect(words(ui.one('a2h-text'))).to.equal(start + typed);
        await ui.write('/name', typed);
        expect([words(ui.one('a2h-text')), ui.all('a, em, li').length]).to.eql([start + typed, 0]);
      }
    });
  }
});

describe('a text that grows', () => {
  it('shows at each moment the start of what it will show, and keeps what is finished', async () => {
    const final = (await showText(DOCUMENT, withLinks)).words();
    const ui = await showText(DOCUMENT.slice(0, 12), withLinks);
    const heading = ui.one('h1');
    let before = '';
    for (let end = 13; end <= DOCUMENT.length; end++) {
      await ui.write('/t', DOCUMENT.slice(0, end));
      expect(final.slice(0, ui.words().length)).to.equal(ui.words());
      expect(ui.words().length).to.be.at.least(before.length);
      expect(ui.all('h2, a:not([href="https://example.com/a"])')).to.have.length(0);
      before = ui.words();
    }
    expect([before, ui.one('h1') === heading]).to.eql([final, true]);
  });

  it('has its marks closed only once it is seen to grow, and until it rests', async () => {
    const ui = await showText('Total is **4');
    expect(ui.words()).to.equal('Total is **4');
    await ui.write('/t', 'Total is **42');
    expect(words(ui.one('strong'))).to.equal('42');
    await new Promise((resolve) => {
      new MutationObserver(resolve).observe(ui.one('a2h-text').shadowRoot, { subtree: true, childList: true });
    });
    expect(ui.words()).to.equal('Total is **42');
  });

  it('rests as soon as its stream ends', async () => {
    const ui = await showText('Total is **4');
    await ui.write('/t', 'Total is **42');
    const last = { version: 'v0.9', updateDataModel: { surfaceId: 's', path: '/t', value: 'Total is **420' } };
    await ui.host.consume(new Response(JSON.stringify(last)));
    await ui.host.updateComplete;
    expect(ui.words()).to.equal('Total is **420');
  });

  it('hides no number that counts up', async () => {
    const ui = await showText('**Seats**\n9');
    await ui.write('/t', '**Seats**\n95');
    expect(ui.words()).to.equal('Seats 95');
  });

  it('keeps its text nodes, and so the range that a reader has marked in them', async () => {
    const ui = await showText('**Hi** there, wor');
    const range = new Range();
    range.setStart(ui.one('p').lastChild, 1);
    range.setEnd(ui.one('p').lastChild, 6);
    await ui.write('/t', '**Hi** there, world of *tea*');
    expect([`${range}`, ui.words()]).to.deep.equal(['there', 'Hi there, world of tea']);
  });

  for (const [name, head, line] of [
    ['list', '', '1. an *item*'],
    ['table', '| a |\n|---|\n', '| a *row* |'],
    ['code block', '```js\n', 'let a = 1;'],
  ]) {
    it(`touches only the end of a long ${name}`, async () => {
      const source = head + lines(1000, () => line);
      const ui = await showText(source);
      const changes = [];
      const observer = new MutationObserver((records) => changes.push(...records));
      observer.observe(ui.one('.markdown'), { subtree: true, childList: true, attributes: true, characterData: true });
      await ui.write('/t', `${source}\n${line}`);
      expect(changes.length).to.be.within(1, 10);
    });
  }
});
