import { expect } from 'chai';
import { at, box, button, event, focused, format, frames, orders, page, part, show, words } from './harness.js';

const table = (props) => part('table', 'Table', { columns: ['id', 'name', 'total'], rows: at('/rows'), ...props });
const rowsOf = (ui) => ui.all('tbody tr:not([aria-hidden])');
const cellsOf = (ui) => rowsOf(ui).map((row) => [...row.cells].map(words));
const columnOf = (ui, number) => cellsOf(ui).map((cells) => cells[number]);
const status = (ui) => words(ui.one('[part=table-status]'));
const scroller = (ui) => ui.one('[part=table-box]');

/** The rows that show under the header. */
function onScreen(ui) {
  const [from, to] = [box(ui.one('thead')).bottom, box(scroller(ui)).bottom];
  return rowsOf(ui).filter((row) => box(row).bottom > from + 1 && box(row).top < to - 1);
}

async function scrollTo(ui, top) {
  scroller(ui).scrollTop = top;
  await frames(4);
}

const fruit = [
  { id: 1, name: 'Pear', total: 10, note: '' },
  { id: 2, name: 'Äpfel', total: 9, note: '' },
  { id: 3, name: 'Fig', total: 100, note: '' },
];

describe('Table', () => {
  it('is a named table of plain text, in the page’s language', async () => {
    const columns = [
      { key: 'name', label: 'Name' },
      { key: 'price', label: 'Price', format: 'currency', currency: 'EUR' },
      { key: 'share', label: 'Share', format: 'percent' },
      { key: 'weight', label: 'Weight', format: 'number' },
      { key: 'due', label: 'Due', format: 'date' },
      { key: 'owner.city', label: 'City' },
    ];
    const rows = [
      { name: '**a** <b>', price: '1234.5', share: 0.125, weight: 0.0004, due: '2027-03-05', owner: { city: 'Ulm' } },
      { name: 0 },
    ];
    const ui = await show(page(table({ columns, rows, caption: 'Stock' })), { lang: 'de' });
    expect(ui.one('table').ariaLabel).to.equal('Stock');
    expect(ui.all('th[scope=col]').map(words)).to.eql(columns.map(({ label }) => label));
    expect(cellsOf(ui)).to.eql([
      ['**a** <b>', '1.234,50 €', '12,5 %', '0,0004', '05.03.2027', 'Ulm'],
      ['0', '', '', '', '', ''],
    ]);
    expect(ui.errors).to.eql([]);
  });

  it('reads other producers’ spellings', async () => {
    const ui = await show(
      page(
        table({ columns: ['Item', { header: 'Cost', field: 'cost' }], rows: [['Tea', 3], { Item: 'Bun', cost: 4 }] }),
      ),
    );
    expect([ui.all('th').map(words), ...cellsOf(ui)]).to.eql([
      ['Item', 'Cost'],
      ['Tea', '3'],
      ['Bun', '4'],
    ]);
    expect(ui.errors).to.eql([]);
  });

  it('shows what fits no format as it is, and names it', async () => {
    const ui = await show(page(table({ columns: [{ key: 'n', format: 'number' }] })), {
      data: { rows: [{ n: 1 }, { n: 'n/a' }] },
    });
    expect(columnOf(ui, 0)).to.eql(['1', 'n/a']);
    expect(ui.warnings())
      .to.have.length(1)
      .and.match(/^"\/rows\/1\/n" holds "n\/a"/);
  });

  it('says that it is empty, and warns of rows that no column fits', async () => {
    const ui = await show(page(table()));
    expect(ui.words()).to.contain('No rows');
    await ui.write('/rows', [{ title: 'Tea' }]);
    expect(ui.warnings()[0]).to.contain('No row has the key of any column');
  });

  it('sorts up, down and back, and leaves the data alone', async () => {
    const ui = await show(page(table()), { data: { rows: fruit } });
    const seen = [];
    for (const name of ['name', 'total', 'total', 'total']) {
      await ui.press(name);
      seen.push([columnOf(ui, 0).join(''), ...ui.all('[aria-sort]').map((th) => `${words(th)} ${th.ariaSort}`)]);
    }
    expect(seen).to.eql([['231', 'name ascending'], ['213', 'total ascending'], ['312', 'total descending'], ['123']]);
    expect(ui.model().rows).to.eql(fruit);
  });

  it('keeps its order and its filter through a resend of rows and columns', async () => {
    const ui = await show(page(table({ filterable: true })), { data: { rows: fruit } });
    await ui.press('total');
    await ui.type(ui.named('Filter rows'), 'P');
    expect([columnOf(ui, 1), status(ui)]).to.eql([['Äpfel', 'Pear'], '2 of 3 rows']);
    await ui.write('/rows/3', { id: 4, name: 'Plum', total: 1 });
    await ui.update(table({ filterable: true, columns: ['total', 'name'] }));
    expect(columnOf(ui, 1)).to.eql(['Plum', 'Äpfel', 'Pear']);
    await ui.type(ui.named('Filter rows'), 'apfel 10');
    expect(ui.words()).to.contain('No rows match.');
  });

  describe('selection', () => {
    const selecting = (props, rows = fruit) =>
      show(
        page(
          table({ selection: at('/ids'), filterable: true, ...props }),
          button('Send', event('send', { ids: at('/ids') })),
        ),
        { data: { rows } },
      );
    const ticked = (ui) => rowsOf(ui).flatMap((row) => (row.querySelector('input').checked ? words(row.cells[2]) : []));
    const all = (ui) => ui.one('thead input');

    it('follows its rows through sorting, filtering and a resend', async () => {
      const ui = await selecting();
      await ui.after(() => ['Select 1', 'Select 3'].forEach((name) => ui.named(name).click()));
      await ui.press('name');
      await ui.write('/', { rows: [{ id: 9, name: 'Kiwi' }, ...fruit.toReversed()] });
      expect([ticked(ui), all(ui).indeterminate]).to.eql([['Fig', 'Pear'], true]);
      await ui.type(ui.named('Filter rows'), 'fig');
      expect([ticked(ui), all(ui).checked, status(ui)]).to.eql([['Fig'], true, '1 of 4 rows · 2 selected']);
      await ui.press('Send');
      expect(ui.contexts()).to.eql([{ ids: [1, 3] }]);
    });

    it('selects all that pass the filter, also those outside the window', async () => {
      const ui = await selecting({}, orders(2000));
      await ui.type(ui.named('Filter rows'), 'A-1');
      await ui.click(all(ui));
      expect(ui.model().ids).to.have.length(1111);
      await ui.type(ui.named('Filter rows'), 'A-19');
      await ui.click(all(ui));
      expect(ui.model().ids).to.have.length(1000);
    });

    it('sends no row that has left, and an empty list rather than nothing', async () => {
      const ui = await selecting();
      await ui.press('Send');
      await ui.write('/ids', ['1', 2, 'of another table']);
      expect(ticked(ui)).to.eql(['Pear', 'Äpfel']);
      await ui.write('/rows', []);
      await ui.write('/rows', fruit.slice(1));
      await ui.press('Send');
      expect(ui.contexts()).to.eql([{ ids: [] }, { ids: [2, 'of another table'] }]);
    });

    it('goes by rowKey, or with a warning by a column that tells the rows apart', async () => {
      const ui = await selecting({ rowKey: 'name' });
      await ui.press('Select 3');
      expect([ui.model().ids, ui.errors]).to.eql([['Fig'], []]);
      const other = await selecting({ columns: ['kind', 'name'] }, [
        { kind: 'a', name: 'x' },
        { kind: 'a', name: 'y' },
      ]);
      await other.click(other.all('tbody input')[1]);
      expect(other.model().ids).to.eql(['y']);
      expect(other.warnings()[0]).to.contain('selected by "name"');
    });

    it('takes none on a read-only host, which can still sort', async () => {
      const ui = await selecting();
      await ui.after(() => (ui.host.readonly = true));
      await ui.press('name');
      expect(ui.all('[type=checkbox]:enabled')).to.eql([]);
      expect(columnOf(ui, 1)).to.eql(['2', '3', '1']);
    });
  });

  const columns = ['id', { key: 'note', child: 'note' }, { child: 'Save' }];
  const cells = [
    part('note', 'TextField', { label: format('Note on ${name}'), value: at('note') }),
    ...button('Save', event('save', { id: at('id'), note: at('note'), user: at('/user') })),
  ];
  const action = event('open', { name: at('name'), user: at('/user') });
  const field = (ui, number) =>
    ui
      .all('a2h-text-field')
      .find((one) => rowsOf(ui)[number].contains(one.assignedSlot))
      .shadowRoot.querySelector('input');

  for (const [kind, rows] of Object.entries({
    bound: at('/rows'),
    literal: fruit,
    computed: { call: 'if', args: { condition: true, then: at('/rows') } },
  })) {
    it(`gives cells and its action the scope of their row, when the rows are ${kind}`, async () => {
      const ui = await show(page([table({ columns, rows, action }), ...cells]), { data: { rows: fruit, user: 'ann' } });
      await ui.press('id');
      await ui.press('id');
      field(ui, 0).focus();
      await ui.keys('ripe');
      const reversed = fruit.toReversed();
      await (kind === 'literal' ? ui.update(table({ columns, rows: reversed, action })) : ui.write('/rows', reversed));
      await ui.keys('!', ['Tab'], ['Enter']);
      await ui.click(rowsOf(ui)[2].cells[0]);
      expect(ui.contexts()).to.eql([
        { id: 3, note: 'ripe!', user: 'ann' },
        { name: 'Pear', user: 'ann' },
      ]);
      expect(ui.model().rows.some(({ note }) => note)).to.equal(kind === 'bound');
      expect(ui.errors).to.eql([]);
    });
  }

  it('knows a row by its rowKey when all else about it changes', async () => {
    const people = (...mails) => mails.map((mail, id) => ({ id, mail, name: `${mails.length}${id}`, note: '' }));
    const ui = await show(page([table({ columns, rowKey: 'mail' }), ...cells]), {
      data: { rows: people('a@x', 'b@x') },
    });
    field(ui, 0).focus();
    await ui.keys('hi');
    await ui.write('/rows', people('c@x', 'b@x', 'a@x'));
    await ui.keys('!');
    expect(ui.model().rows.map(({ note }) => note)).to.eql(['', '', 'hi!']);
  });

  it('moves no row while it is being edited', async () => {
    const rows = fruit.map((row, i) => ({ ...row, note: 'bcd'[i] }));
    const ui = await show(page([table({ columns }), ...cells], button('After', event('after'))), { data: { rows } });
    await ui.press('note');
    field(ui, 0).focus();
    field(ui, 0).select();
    await ui.keys('z');
    expect(columnOf(ui, 0)).to.eql(['1', '2', '3']);
    // Only a page that has the focus can tell that the person has moved on.
    if (!document.hasFocus()) return;
    await ui.after(() => ui.named('After').focus());
    expect(columnOf(ui, 0)).to.eql(['2', '3', '1']);
  });

  it('cuts a table that is its own cell', async () => {
    const ui = await show(page(table({ columns: [{ child: 'table' }] })), { data: { rows: fruit } });
    expect([ui.all('table').length, ui.errors[0].code]).to.eql([1, 'INTEGRITY_ERROR']);
  });

  describe('with 100,000 rows', () => {
    const long = (props, ...more) => show(page([table(props), ...more]), { data: { rows: orders(100_000) } });

    it('has only those near the screen, under a header that stays', async () => {
      const ui = await long();
      const widths = () => ui.all('th').map((th) => Math.round(box(th).width));
      const before = widths();
      await scrollTo(ui, scroller(ui).scrollHeight / 2);
      const shown = onScreen(ui);
      expect(rowsOf(ui).length).to.be.below(100);
      expect(ui.one('table').ariaRowCount).to.equal('100001');
      expect(+shown[0].ariaRowIndex).to.be.closeTo(50_000, 200);
      expect(shown.map((row) => words(row.cells[0]))).to.eql(shown.map((_, i) => `A-${shown[0].ariaRowIndex - 1 + i}`));
      expect(box(shown[0]).top).to.be.at.most(box(ui.one('thead')).bottom + 1);
      expect(box(shown.at(-1)).bottom).to.be.at.least(box(scroller(ui)).bottom - 20);
      expect(box(ui.one('th')).top).to.be.closeTo(box(scroller(ui)).top, 2);
      expect(widths()).to.eql(before);
    });

    it('stays where it is through a resend, and starts at the top after a sort', async () => {
      const ui = await long();
      await ui.press('total');
      await scrollTo(ui, 20_000);
      const [first, second] = onScreen(ui).map((row) => words(row.cells[0]));
      const rows = orders(100_000).map((row) => (row.id === first ? { ...row, total: 5000 } : row));
      await ui.write('/rows', rows);
      expect(onScreen(ui).map((row) => words(row.cells[0]))).to.include(second);
      await ui.write('/rows', [...orders(50).map(({ id }) => ({ id: `B${id}`, total: -1 })), ...rows]);
      expect(onScreen(ui).map((row) => words(row.cells[0]))).to.include(second);
      await ui.press('total');
      expect([words(onScreen(ui)[0].cells[0]), scroller(ui).scrollTop]).to.eql([first, 0]);
    });

    it('keeps the row that has the focus, and what was typed in one that went', async () => {
      const ui = await long({ columns }, ...cells);
      field(ui, 1).focus();
      await ui.keys('one');
      await scrollTo(ui, 50_000);
      expect(focused().value).to.equal('one');
      field(ui, rowsOf(ui).indexOf(onScreen(ui)[2])).focus();
      await frames();
      await scrollTo(ui, 0);
      expect(field(ui, 1).value).to.equal('one');
    });

    it('is walked by the arrow keys, Home and End', async () => {
      const ui = await long({ selection: at('/ids'), action });
      ui.named('Select A-1').focus();
      for (const key of ['ArrowDown', 'Space', 'End', 'ArrowUp', 'Space', 'Tab', 'Enter']) {
        await ui.keys(key === 'Space' ? ' ' : [key]);
        await frames();
      }
      expect(ui.model().ids).to.eql(['A-2', 'A-99999']);
      expect(ui.contexts()).to.eql([{ name: orders(100_000)[99_998].name, user: null }]);
      expect(onScreen(ui)).to.include(focused().closest('tr'));
    });
  });

  it('scrolls sideways on a phone, even in a Row', async () => {
    const wide = table({
      columns: ['id', 'name', 'text', 'total'],
      rows: [{ id: 'A-1000', name: 'Brightside Cycles', text: 'word '.repeat(30), total: 1 }],
    });
    const ui = await show(
      [part('root', 'Row', { children: ['card'] }), part('card', 'Card', { child: 'table' }), wide],
      { width: 320 },
    );
    expect(box(ui.one('a2h-card')).width).to.equal(320);
    expect(scroller(ui).scrollWidth).to.be.above(400);
  });
});
