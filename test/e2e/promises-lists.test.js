import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as m from '../support/promises/messages.js';
import { useHost } from '../support/promises/page.js';

const { button, column, create, define, each, field, list, tabs, text, times, write } = m;
const open = useHost();

/** Runs in the page. Each row shows its item's number first. `scroller` selects what scrolls, if the page does not. */
function watchList({ scroller, horizontal, rtl, transform }) {
  if (rtl) document.dir = 'rtl';
  if (transform) Object.assign(document.querySelector('#box').style, { transform, transformOrigin: '0 0' });
  if (scroller === '#box') Object.assign(document.querySelector('#box').style, { height: '300px', overflow: 'auto' });
  const inner = () => scroller && (document.querySelector(scroller) ?? window.all(scroller)[0]);
  const span = ({ top, bottom, left, right }) => (!horizontal ? [top, bottom] : rtl ? [-right, -left] : [left, right]);
  window.look = () => {
    const [from, to] = span(inner()?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight));
    const rows = window.all('[aria-posinset]').map((row) => {
      const [start, end] = span(row.getBoundingClientRect());
      return {
        item: parseInt(row.shadowRoot.textContent),
        position: +row.ariaPosInSet,
        start: start - from,
        end: end - from,
      };
    });
    return { size: to - from, built: rows.length, rows: rows.filter(({ start, end }) => end > 0 && start < to - from) };
  };
  /** Looks just before the next paint, and so sees any blank that a person would. */
  window.move = (change) =>
    new Promise((resolve) =>
      setTimeout(() => {
        if (typeof change === 'function') change();
        else (inner() || window).scrollBy({ [horizontal ? 'left' : 'top']: rtl ? -change : change });
        const painting = new ResizeObserver(() => (painting.disconnect(), resolve(window.look())));
        painting.observe(document.body);
      }),
    );
  /** Items count from `first`, and their rows differ in size. */
  window.items = (first, count) => ({
    version: 'v0.9',
    updateDataModel: {
      surfaceId: 's',
      value: Array.from(
        { length: count },
        (_, i) => first + i + (horizontal ? ' x' : '\nx').repeat(((first + i) * 7) % 11 > 7 ? 3 : 0),
      ),
    },
  });
}

function assertFilled({ rows, size, built }, what) {
  const gaps = [0, ...rows.map(({ end }) => end)].map((end, i) => (rows[i]?.start ?? size) - end);
  assert.ok(Math.max(...gaps) < 25, `${what} leaves a blank of ${Math.max(...gaps)} px`);
  assert.ok(built < 120, `${what} builds ${built} rows`);
  assert.equal(rows.at(-1).item - rows[0].item, rows.length - 1, what);
}

function assertShifted(before, after, distance, what) {
  const row = after.rows.find(({ item }) => before.rows.some((old) => old.item === item));
  const shift = before.rows.find(({ item }) => item === row?.item)?.start - row?.start;
  // Positions of millions of pixels are rounded by the browser.
  assert.ok(Math.abs(shift - distance) <= 2, `${what} moves the rows by ${shift} px instead of ${distance}`);
}

const layouts = [
  ['1,000 rows in the page', 1000, {}],
  ['1,000,000 rows in the page', 999_990, {}],
  ['2,000 rows that are scaled', 2000, { transform: 'scale(1.25)' }],
  ['20,000 rows in a scroller', 20_000, { scroller: '#box' }],
  ['20,000 rows side by side', 20_000, { scroller: 'a2h-list', horizontal: true }],
  ['1,000 rows from right to left', 1000, { scroller: 'a2h-list', horizontal: true, rtl: true }],
];
for (const [name, count, layout] of layouts) {
  test(`${name} scroll without a blank or a jump`, async (t) => {
    const ui = await open(t);
    const move = (distance) => ui.page.evaluate((by) => window.move(by), distance);
    const fill = (...range) =>
      ui.page.evaluate((args) => window.move(() => window.host.receive(window.items(...args))), range);
    await ui.page.evaluate(watchList, layout);
    const direction = layout.horizontal ? 'horizontal' : 'vertical';
    await ui.send(create(), define(list('root', each('row', '/'), { direction }), text('row', { path: '.' })));
    assertFilled(await fill(100, count), 'the first frame');

    let seen = await move(count * 9);
    assertFilled(seen, 'a jump');
    for (const distance of [...times(8, () => 170), ...times(20, () => -170)]) {
      const before = seen;
      assertFilled((seen = await move(distance)), 'scrolling');
      assertShifted(before, seen, distance, 'scrolling');
    }
    const prepended = await fill(90, count + 10);
    assertFilled(prepended, 'prepending');
    assertShifted(seen, prepended, 0, 'prepending');
    assert.equal(prepended.rows[0].position, prepended.rows[0].item - 89);

    const end = await move(1e8);
    assertFilled(end, 'a jump to the end');
    assert.equal(end.rows.at(-1).item, count + 99);
    assert.ok(end.rows.at(-1).end <= end.size + 2);
    const start = await move(-1e8);
    assertFilled(start, 'a jump to the start');
    assert.equal(start.rows[0].item, 90);
    await move(count * 9);
    assertFilled(await fill(0, 300), 'shortening');
  });
}

test('250 children are all in the DOM, and 251 are windowed and numbered', async (t) => {
  const ui = await open(t);
  const ids = times(251, (i) => `t${i}`);
  await ui.send(
    create(),
    define(
      ids.map((id) => text(id, id)),
      text('row', { path: '.' }),
    ),
  );
  const forms = [
    (count) => [define(column('root', ids.slice(0, count)))],
    (count) => [define(list('root', each('row', '/'))), write('/', ids.slice(0, count))],
  ];
  for (const form of forms) {
    for (const count of [250, 251, 250]) {
      await ui.send(...form(count));
      const [built, numbered] = [await ui.count('a2h-text'), await ui.count('[role=listitem][aria-setsize="251"]')];
      if (count === 250) assert.deepEqual([built, numbered], [250, 0]);
      else assert.ok(built < 100 && numbered === built, `${built} rows, ${numbered} numbered`);
    }
  }
});

test('animated scrolls reach either end, although the list grows as it is measured', async (t) => {
  const ui = await open(t);
  const rows = times(5000, (i) => `Row ${i}${i > 20 ? '\nx\nx' : ''}`);
  await ui.send(create(), define(list('root', each('row', '/')), text('row', { path: '.' })), write('/', rows));
  const restAfter = async (scroll) => {
    await ui.page.evaluate(() => {
      window.rest = new Promise((resolve) => addEventListener('scrollend', resolve, { once: true }));
    });
    await scroll();
    await ui.page.evaluate(() => window.rest.then(() => window.settled(5)));
  };
  await restAfter(() => ui.press('End'));
  assert.ok((await ui.page.getByText('Row 4999').boundingBox()).y < 600);
  await restAfter(() => ui.page.evaluate(() => scrollTo({ top: 0, behavior: 'smooth' })));
  assert.equal(await ui.page.evaluate(() => scrollY), 0);
});

test('holes, and children that have not arrived, take no room in a long list', async (t) => {
  const ui = await open(t);
  const present = times(900, (i) => text(`t${i + 50}`, `Child ${i + 50}`));
  await ui.send(
    create(),
    define(
      column(
        'root',
        times(1000, (i) => `t${i}`),
      ),
      present,
    ),
  );
  assert.equal((await ui.page.locator('a2h-text', { hasText: /^Child 50$/ }).boundingBox()).y, 8);
  await ui.send(define(text('t0', 'First')));
  assert.equal((await ui.page.locator('a2h-text', { hasText: 'First' }).boundingBox()).y, 8);
  await ui.send(define(column('root', each('t0', '/rows'))), write('/rows/9000', 1));
  assert.equal((await ui.page.locator('a2h-text', { hasText: 'First' }).boundingBox()).y, 8);
});

test('short lists within short lists are complete once updateComplete resolves', async (t) => {
  const ui = await open(t);
  const lists = [column('root', each('group', '/')), column('group', each('cell', '.')), text('cell', { path: '.' })];
  await ui.send(
    create(),
    define(lists),
    write(
      '/',
      times(20, () => times(250, String)),
    ),
  );
  assert.equal(await ui.count('a2h-text'), 5000);
});

test('a long list in a hidden tab panel fills it when it is shown', async (t) => {
  const ui = await open(t);
  await ui.page.evaluate(watchList, {});
  const panels = [tabs('root', 'first', 'second'), text('first', 'First'), list('second', each('row', '/'))];
  await ui.send(create(), define(panels, text('row', { path: '.' })), write('/', times(5000, String)));
  const shown = await ui.page.getByRole('tab', { name: 'second' }).evaluate((tab) => window.move(() => tab.click()));
  assert.ok(shown.rows.at(-1).end > shown.size - 25);
  assert.equal((await ui.page.evaluate(() => window.move(1e8))).rows.at(-1).item, 4999);
});

test('Tab reaches every row, and drafts survive scrolling away', async (t) => {
  const ui = await open(t);
  const rows = times(260, (id) => ({ id }));
  await ui.send(create(), define(list('root', each('row', '/')), field('row', '', { path: 'id' })), write('/', rows));
  await ui.page.evaluate(() => {
    window.visited = [];
    addEventListener(
      'keyup',
      ({ key }) => key === 'Tab' && window.visited.push(+window.focused().labels[0].textContent),
    );
  });
  for (const { id } of rows) {
    await ui.press('Tab');
    if (id === 5) await ui.type('draft');
  }
  assert.equal(await ui.textbox('5').count(), 0);
  await ui.page.evaluate(() => scrollTo(0, 0));
  assert.equal(await ui.textbox('5').inputValue(), 'draft');
  for (let i = 0; i < 3; i++) await ui.press('Shift+Tab');
  assert.deepEqual(await ui.page.evaluate(() => window.visited), [...rows.keys(), 258, 257, 256]);
});

test('Tab reaches the few controls among many texts', async (t) => {
  const ui = await open(t);
  const ids = times(1000, (i) => `c${i}`);
  const components = ids.map((id, i) => (i % 300 === 200 ? button(id) : text(id, id)));
  await ui.send(create(), define(column('root', ids), ...components));
  for (const key of ['Tab', 'Tab', 'Tab', 'Shift+Tab']) {
    await ui.press(key);
    await ui.press('Enter');
  }
  assert.deepEqual(
    (await ui.heard('action')).map(({ name }) => name),
    ['c200', 'c500', 'c800', 'c500'],
  );
});

test('a row keeps its focus when its list grows long or is replaced, and when it moves far off', async (t) => {
  const ui = await open(t);
  const rows = (count) => times(count, (id) => ({ id }));
  await ui.send(
    create(),
    define(list('root', each('row', '/')), field('row', 'v', { path: 'id' })),
    write('/', rows(250)),
  );
  await ui.textbox('120').pressSequentially('a');
  const place = async () => Math.round((await ui.textbox('120').boundingBox()).y);
  const before = await place();
  await ui.compose('k');
  await ui.send(write('/', rows(5000)));
  await ui.commit('b');
  assert.equal(await place(), before);
  await ui.send(define(column('root', each('row', '/'))));
  assert.equal(await place(), before);
  await ui.send(write('/', rows(5000).reverse()));
  await ui.type('c');
  assert.equal(await ui.focus(), '120: abc[]');
  assert.deepEqual((await ui.model())[4879], { id: 120, v: 'abc' });
});

test('printing shows every row up to the element limit, then how many remain', async (t) => {
  const ui = await open(t);
  await ui.page.evaluate(() => {
    window.host.limits = { elements: 2001 };
    addEventListener('beforeprint', () => {
      window.printed = [
        window.all('a2h-text').map((row) => +row.shadowRoot.textContent),
        window.all('p')[0]?.textContent,
      ];
    });
  });
  await ui.send(create(), define(list('root', each('row', '/')), column('row', ['text']), text('text', { path: '.' })));
  for (const count of [1000, 1500]) {
    await ui.send(write('/', times(count, String)));
    await ui.page.evaluate(() => scrollTo(0, 9000));
    await ui.settled();
    const middle = () =>
      ui.page.evaluate(() => window.host.shadowRoot.elementFromPoint(99, 300).closest('[aria-posinset]')?.ariaPosInSet);
    const before = await middle();
    await ui.page.pdf({ pageRanges: '1' });
    const [rows, remainder] = await ui.page.evaluate(() => window.printed);
    assert.deepEqual(rows, times(rows.length, Number));
    assert.ok(rows.length > 990 && rows.length <= 1000, `${rows.length} rows`);
    assert.equal(remainder?.match(/\d+/)[0], count > 1000 ? `${count - rows.length}` : undefined);
    await ui.settled();
    assert.ok((await ui.count('a2h-text')) < 100);
    assert.equal(await middle(), before);
  }
});
