import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { examples } from '../../demo/playground/examples/index.js';
import { useBrowser } from '../support/agents/page.js';
import { serveDemo } from '../support/booking.js';
import { inRepo } from '../support/package.js';

const { newPage } = useBrowser();

async function open(t, view) {
  const page = await newPage(t);
  await page.goto(`${await serveDemo(t)}/#${view}`);
  const stage = page.locator(`#${view}-view .stage`);
  const inspector = page.locator(`#${view}-view .inspector`);
  await stage.waitFor();
  const shows = (part, hasText) => inspector.locator(part, { hasText }).waitFor();
  return { page, stage, shows };
}

describe('gallery', () => {
  test('renders every example, with faults only in the one that has slips', async (t) => {
    const { page, stage } = await open(t, 'gallery');
    await stage.getByText('Water the tomatoes at six.').waitFor();
    const heights = await stage
      .locator('a2ui-host')
      .evaluateAll((hosts) => Promise.all(hosts.map((host) => host.updateComplete.then(() => host.offsetHeight))));
    assert.equal(heights.filter((height) => height > 40).length, examples.length);
    const faults = await page.evaluate(() => window.heard.error);
    assert.deepEqual(
      faults.map(({ severity, surfaceId }) => `${severity} ${surfaceId}`),
      ['warning reminder', 'warning reminder'],
    );
  });

  test('inspects the example in use, and opens it in the editor', async (t) => {
    const { page, stage, shows } = await open(t, 'gallery');
    await stage.getByRole('textbox', { name: 'Email' }).fill('ada@example.com');
    await shows('.model', 'ada@example.com');
    await stage.getByRole('link', { name: 'Edit Basket' }).click();
    await page.locator('.preview').getByText('1 × Rye loaf').waitFor();
  });
});

test('the theme switches reach the surfaces', async (t) => {
  const { page, stage } = await open(t, 'editor');
  const button = stage.getByRole('button', { name: 'Reserve' });
  const style = (name) => button.evaluate((node, key) => getComputedStyle(node)[key], name);
  for (const [label, value, property] of [
    ['Colour scheme', 'dark', 'colorScheme'],
    ['Design tokens', 'paper', 'borderRadius'],
    ['Text direction', 'rtl', 'direction'],
  ]) {
    const before = await style(property);
    await page.getByLabel(label).selectOption(value);
    assert.notEqual(await style(property), before, label);
  }
});

for (const view of ['chat', 'gallery', 'editor']) {
  test(`the ${view} fits 320 px, and has no axe violation in light or dark`, async (t) => {
    const { page } = await open(t, view);
    await page.setViewportSize({ width: 320, height: 640 });
    await page.addScriptTag({ path: inRepo('node_modules/axe-core/axe.min.js') });
    await page.locator('a2ui-host').evaluateAll((hosts) => Promise.all(hosts.map((host) => host.updateComplete)));
    // Anywhere else, the inspector's bar may lie over half of a button.
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      const { violations } = await page.evaluate(() =>
        window.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'] }),
      );
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  });
}
