import { expect } from 'chai';
import {
  at,
  box,
  button,
  event,
  focused,
  frames,
  page,
  part,
  required,
  set,
  show,
  style,
  times,
  words,
} from './harness.js';

const text = (id, value = id) => part(id, 'Text', { text: value });
const field = (id, props) => part(id, 'TextField', { label: id, value: at(`/${id}`), ...props });

describe('If', () => {
  const form = page(
    [
      part('if', 'If', { condition: at('/on'), child: 'why', otherwise: 'no' }),
      field('why', { checks: [required('/why')] }),
      text('no'),
    ],
    button('Send', event('send', { why: at('/why') }), { variant: 'primary' }),
  );

  it('shows one child, whose checks alone count', async () => {
    const ui = await show(form, { data: { on: true } });
    await ui.press('Send');
    expect([ui.words(), ui.actions]).to.eql(['why Needed Send', []]);
    await ui.write('/on', false);
    await ui.press('Send');
    expect([ui.words(), ui.actions.length]).to.eql(['no Send', 1]);
  });

  it('keeps what was typed into a child that it hides, also after an action', async () => {
    const ui = await show(form, { data: { on: true, why: '' } });
    await ui.type(ui.one('input'), 'late');
    await ui.press('Send');
    await ui.type(ui.one('input'), 'late again');
    await ui.write('/on', false);
    await ui.update(text('no', 'Hidden'));
    await ui.write('/on', true);
    expect(ui.one('input').value).to.equal('late again');
  });

  it('leaves no gap when it shows nothing, also in a windowed list', async () => {
    const rows = times(3000, (id) => ({ id, on: id % 10 === 5 }));
    const list = part('root', 'Column', { children: { componentId: 'if', path: '/rows' } });
    const ui = await show([list, part('if', 'If', { condition: at('on'), child: 'id' }), text('id', at('id'))], {
      data: { rows },
    });
    await frames(6);
    const shown = ui
      .all('a2h-text')
      .map(box)
      .filter(({ top }) => top < innerHeight);
    expect(shown[1].top - shown[0].bottom).to.be.closeTo(12, 1);
    expect(shown.at(-1).bottom).to.be.above(innerHeight - 40);
    await ui.write('/rows', rows.slice(0, 20));
    expect(box(ui.host).height).to.be.closeTo(2 * shown[0].height + 12, 1);
  });
});

describe('Modal with open', () => {
  const modal = [
    part('modal', 'Modal', { trigger: 'Open', content: 'Done', open: at('/open') }),
    ...button('Open', event('open')),
    ...button('Done', set('/open', false)),
  ];

  it('is opened and closed by the person, by a button and by the agent', async () => {
    const ui = await show(page(modal));
    const states = [];
    for (const step of [
      () => (ui.named('Open').focus(), ui.press('Open')),
      () => ui.press('Done'),
      () => ui.write('/open', true),
      () => ui.press('Close'),
      () => ui.press('Open'),
      () => ui.write('/open', false),
    ]) {
      await step();
      await frames();
      states.push([ui.one('dialog').open, ui.model().open]);
    }
    expect(states).to.eql(times(6, (i) => [i % 2 === 0, i % 2 === 0]));
    expect(focused()).to.equal(ui.named('Open'));
  });

  it('opens on a read-only host without writing', async () => {
    const ui = await show(page(modal), { setup: (host) => (host.readonly = true) });
    await ui.press('Open');
    expect([ui.one('dialog').open, ui.model()]).to.eql([true, {}]);
  });

  it('takes no room without a trigger', async () => {
    const ui = await show(
      page(text('a'), [part('modal', 'Modal', { content: 'c', open: at('/open') }), text('c')], text('b')),
    );
    const [a, , b] = ui.all('a2h-text').map(box);
    expect(b.top - a.bottom).to.equal(12);
  });
});

describe('Disclosure', () => {
  const folded = (props) => [
    part('more', 'Disclosure', { title: 'More', child: 'why', ...props }),
    field('why', { checks: [required('/why')] }),
  ];

  it('folds with or without a binding', async () => {
    for (const open of [undefined, at('/open')]) {
      const ui = await show(page(folded({ open })));
      expect([ui.named('More').ariaExpanded, ui.words()]).to.eql(['false', 'More']);
      await ui.press('More');
      expect([ui.named('More').ariaExpanded, ui.words(), ui.model().open]).to.eql(['true', 'More why', open && true]);
    }
  });

  it('opens to show a failure', async () => {
    const ui = await show(page(folded(), button('Send', event('send', { why: at('/why') }), { variant: 'primary' })));
    await ui.press('Send');
    expect([ui.words(), focused(), ui.actions]).to.eql(['More why Needed Send', ui.one('input'), []]);
  });
});

describe('Grid', () => {
  for (const [component, props, expected] of [
    ['Text', { text: 'Word' }, [3, 2, 1]],
    ['Metric', { label: 'Sales', value: '€1,234,567.89' }, [3, 3, 2]],
  ]) {
    it(`has at most its columns of ${component}, and fewer when narrow`, async () => {
      const ids = times(6, (i) => `c${i}`);
      const ui = await show([
        part('root', 'Grid', { children: ids, columns: 3 }),
        ...ids.map((id) => part(id, component, props)),
      ]);
      const counts = [1200, 450, 300].map((width) => {
        ui.host.parentNode.style.width = `${width}px`;
        return new Set(ui.all('a2h-grid > *').map((child) => box(child).left)).size;
      });
      expect(counts).to.eql(expected);
      for (const value of ui.all('[part=value]')) expect(box(value).height).to.be.below(40);
    });
  }
});

it('Metric, Badge and Alert say in words what their colours say', async () => {
  const ui = await show(
    page(
      part('metric', 'Metric', { label: 'Sales', value: 0, change: '5%', trend: at('/trend') }),
      part('badge', 'Badge', { text: '**3**', tone: at('/tone') }),
      part('alert', 'Alert', { title: 'Late', text: at('/text'), tone: at('/tone') }),
      part('empty', 'Alert', { text: at('/none') }),
    ),
    {
      data: { trend: 'down', tone: 'danger', text: 'By a day' },
      setup: (host) => (host.strings = { down: 'Gefallen' }),
    },
  );
  expect(ui.words()).to.equal('Sales 0 Gefallen 5% **3** Error Late By a day');
  expect([ui.one('[part=alert]').role, box(ui.all('a2h-alert')[1]).height]).to.eql(['alert', 0]);
  const { color } = style(ui.one('[part=badge]'));
  await ui.write('/tone', 'success');
  expect([ui.one('[part=alert]').role, style(ui.one('[part=badge]')).color === color]).to.eql(['status', false]);
});

it('Progress has a value or none, and is never done too early', async () => {
  const ui = await show(page(part('progress', 'Progress', { label: 'Import', value: at('/done'), max: 1000 })));
  const bar = ui.one('[role=progressbar]');
  expect([bar.ariaLabel, bar.ariaValueNow]).to.eql(['Import', null]);
  await ui.write('/done', '250');
  expect([bar.ariaValueNow, bar.ariaValueMax, box(bar.firstElementChild).width]).to.eql(['250', '1000', 150]);
  await ui.write('/done', 999);
  expect(ui.words()).to.equal('Import 99%');
});

it('Link goes through the URL policy, and is text without a URL', async () => {
  const asked = [];
  const allowUrl = (url, kind) => asked.push(kind) && !url.includes('evil');
  const ui = await show(page(part('link', 'Link', { text: 'Docs', url: at('/url') })), {
    setup: (host) => (host.allowUrl = allowUrl),
  });
  const hrefs = [];
  for (const url of ['https://example.com/a', 'mailto:a@example.com', 'javascript:alert(1)', 'https://evil.example']) {
    await ui.write('/url', url);
    hrefs.push(ui.one('a').getAttribute('href'));
  }
  expect(hrefs).to.eql(['https://example.com/a', 'mailto:a@example.com', null, null]);
  expect([words(ui.one('a')), ui.one('a').rel, [...new Set(asked)]]).to.eql(['Docs', 'noopener noreferrer', ['open']]);
  expect(ui.errors.map(({ code }) => code)).to.eql(['UNSAFE_URL', 'UNSAFE_URL']);
});
