/** Rows far below the screen are in the DOM before the browser has laid them out. Nobody may be the worse for it. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, card, column, create, define, text, times } from '../support/promises/messages.js';
import { useHost } from '../support/promises/page.js';

const open = useHost();
const openWithScreenReader = useHost(undefined, ['--force-renderer-accessibility=screen-reader']);
const COUNT = 200;

/** Cards whose later heights the first ones do not foretell. */
async function showCards(ui, lines = (i) => (i < 50 ? 1 : 2 + (i % 5))) {
  const cards = times(COUNT, (i) => [
    card(`card${i}`, `body${i}`),
    column(`body${i}`, [`title${i}`, `words${i}`, `go${i}`]),
    { ...text(`title${i}`, `Offer ${i}.`), variant: 'h3' },
    text(`words${i}`, 'Words\n'.repeat(lines(i))),
    ...button(`go${i}`),
  ]);
  const ids = times(COUNT, (i) => `card${i}`);
  await ui.send(create(), define(column('root', ids), ...cards));
  assert.equal(await ui.count('a2h-card'), COUNT);
  assert.ok((await ui.count('[data-dormant]')) > COUNT / 2);
  return ui;
}

const edges = (ui, index) =>
  ui.page.evaluate((i) => {
    const { top, bottom } = window.all('a2h-card').at(i).getBoundingClientRect();
    return { top, bottom, isOnScreen: top >= 0 && bottom <= innerHeight };
  }, index);

test('find-in-page finds a dormant row', async (t) => {
  const ui = await showCards(await open(t));
  assert.ok(await ui.page.evaluate(() => window.find('Offer 150.')));
});

test('a screen reader has every row', async (t) => {
  const ui = await showCards(await openWithScreenReader(t));
  const { nodes } = await ui.cdp.send('Accessibility.getFullAXTree');
  const names = (role) => nodes.filter((node) => node.role?.value === role).map(({ name }) => name.value);
  assert.deepEqual(new Set(names('heading')), new Set(times(COUNT, (i) => `Offer ${i}.`)));
  assert.equal(names('button').length, COUNT);
});

test('Tab reaches a dormant row, which then no longer clips its content', async (t) => {
  const ui = await showCards(await open(t));
  await ui.page.evaluate(() => window.all('a2h-button')[120].focus({ preventScroll: true }));
  await ui.press('Tab');
  await ui.settled(4);
  await ui.press('Enter');
  assert.equal((await ui.heard('action'))[0].name, 'go121');
  assert.equal(
    await ui.page.evaluate(() => getComputedStyle(window.all('a2h-card')[121]).contentVisibility),
    'visible',
  );
});

const waysToTheEnd = {
  'a jump': (page) => page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight)),
  'a smooth scroll': (page) =>
    page.evaluate(() => scrollTo({ top: document.documentElement.scrollHeight, behavior: 'smooth' })),
  'the End key': (page) => page.keyboard.press('End'),
};

for (const [name, scroll] of Object.entries(waysToTheEnd)) {
  test(`${name} to the end shows the last row`, async (t) => {
    const ui = await showCards(await open(t));
    await scroll(ui.page);
    await ui.page.waitForFunction(() => window.all('a2h-card').at(-1).getBoundingClientRect().bottom <= innerHeight);
    await ui.settled(6);
    assert.ok((await edges(ui, -1)).isOnScreen);
  });
}

test('rows that wake above the screen do not shift it', async (t) => {
  const ui = await showCards(await open(t));
  await waysToTheEnd['a jump'](ui.page);
  await ui.settled(6);
  for (let step = 0; step < 15; step++) {
    const first = await ui.page.evaluate(() =>
      window.all('a2h-card').findIndex((row) => row.getBoundingClientRect().top > 0),
    );
    const { top } = await edges(ui, first);
    await ui.page.evaluate(() => scrollBy(0, -200));
    await ui.settled(3);
    assert.ok(Math.abs((await edges(ui, first)).top - top - 200) < 2, `step ${step}`);
  }
});

test('even rows give the page its true length at once, and print has every row laid out', async (t) => {
  const ui = await showCards(await open(t), () => 2);
  const length = () => ui.page.evaluate(() => document.documentElement.scrollHeight);
  const estimated = await length();
  await ui.page.emulateMedia({ media: 'print' });
  const isLaidOut = () => window.all('a2h-text').every((one) => one.checkVisibility({ contentVisibilityAuto: true }));
  assert.ok(await ui.page.evaluate(isLaidOut));
  assert.ok(Math.abs(estimated - (await length())) < 5);
});
