import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { buildPlayground } from '../../demo/build.js';
import { examples } from '../../demo/playground/examples/index.js';
import { useBrowser } from '../support/agents/page.js';
import { serveDemo } from '../support/booking.js';
import { answerLocally } from '../support/examples.js';
import { chatCompletions } from '../support/models/formats.js';
import { inRepo, scratch, serveFolder } from '../support/package.js';
import { column, jsonl, speak, text } from '../support/protocol/messages.js';

const { newPage } = useBrowser();
const { create, update, write, bind } = speak('v0.9');
const saying = (words) => jsonl([create(), update(text('root', words))]);

async function open(t, url) {
  const page = await newPage(t);
  await answerLocally(page);
  await page.goto(url ?? `${await serveDemo(t)}/#editor`);
  const view = page.locator('#editor-view');
  return {
    page,
    view,
    code: view.getByRole('textbox', { name: 'Messages or model output' }),
    problems: view.getByRole('region', { name: 'Problems' }),
    shown: (words) => view.locator('a2ui-host').getByText(words),
    choose: (title) => view.getByLabel('Example').selectOption(title),
    press: (name) => view.getByRole('button', { name, exact: true }).click(),
  };
}

async function share({ view, press }) {
  await press('Share');
  return view.getByRole('textbox', { name: 'Link' }).inputValue();
}

describe('the editor', () => {
  test('loads only when it is opened, also in the static build', async (t) => {
    const folder = scratch(t);
    buildPlayground(join(folder, 'try'));
    const { page, shown } = await open(t, `${await serveFolder(t, folder)}/try/#gallery`);
    const edit = page.getByRole('link', { name: 'Edit Basket' });
    await edit.waitFor();
    const names = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    assert.deepEqual(
      names.filter((name) => name.includes('/editor/')),
      [],
    );
    await edit.click();
    await shown('1 × Rye loaf').waitFor();
  });

  test('finds no problem in an example, except in the one that has slips', async (t) => {
    const { choose, problems } = await open(t);
    for (const { title } of examples) {
      await choose(title);
      const expected = title === 'Raw model output' ? '2 warnings' : 'No problems';
      assert.equal(await problems.getByRole('heading').textContent(), expected, title);
    }
  });

  test('marks broken JSON, a missing child and a missing root on their lines, and leads there', async (t) => {
    const { page, view, code, problems, press } = await open(t);
    const components = update(column('main', 'gone'));
    await code.fill(
      `Prose\n${JSON.stringify(create())}\n\n${JSON.stringify(components)}\n{"version": "v0.9", "deleteSurface":\n  {"surfaceId" "s"}}`,
    );
    await problems.getByText('1 error and 2 warnings').waitFor();
    assert.deepEqual(await problems.getByRole('button').allTextContents(), ['4:75', '4:115', '6:16']);
    assert.deepEqual(await view.locator('.cm-lintRange').allTextContents(), ['"main"', '"gone"', '"s"']);
    await press('Go to the error at 6:16');
    await page.keyboard.type(':');
    await problems.getByText('No problems').waitFor();
  });

  test('follows the chosen validation', async (t) => {
    const { view, choose, shown, problems } = await open(t);
    await choose('Raw model output');
    await shown('Water the tomatoes').waitFor();
    await view.getByLabel('Validation').selectOption('strict');
    await problems.locator('.error', { hasText: 'trailing comma' }).waitFor();
    await shown('Water the tomatoes').waitFor({ state: 'detached' });
  });

  test('keeps edits through another example and a reload, and can undo a reset', async (t) => {
    const { page, code, choose, shown, press } = await open(t);
    await code.fill(saying('Mine'));
    await choose('Basket');
    await shown('1 × Rye loaf').waitFor();
    await code.fill(saying('Also mine'));
    await page.reload();
    await shown('Also mine').waitFor();
    await choose(examples[0].title);
    await shown(/^Mine$/).waitFor();
    await press('Reset');
    await shown(/^Mine$/).waitFor({ state: 'detached' });
    await code.press('ControlOrMeta+z');
    await shown(/^Mine$/).waitFor();
  });

  test('says so if edits cannot be stored', async (t) => {
    const { page, view, code, shown } = await open(t);
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
    });
    await code.fill(saying('Mine'));
    await shown('Mine').waitFor();
    await view.getByText('will not store your edits').waitFor();
  });

  test('shares a text as a link, which replaces no edits', async (t) => {
    const author = await open(t);
    await author.code.fill(saying('Grüße 😀'));
    await author.view.getByLabel('Validation').selectOption('strict');
    const link = await share(author);

    const reader = await open(t, link);
    await reader.shown('Grüße 😀').waitFor();
    assert.equal(await reader.view.getByLabel('Validation').inputValue(), 'strict');
    await reader.code.fill(saying('Changed'));
    await reader.page.reload();
    await reader.shown('Changed').waitFor();
    await reader.page.goto(link.slice(0, -9));
    await reader.view.getByText('That link is damaged').waitFor();
    await reader.page.goto(link);
    await reader.shown('Grüße 😀').waitFor();
    await reader.choose('Shared link 1');
    await reader.shown('Changed').waitFor();
  });

  test('replays the messages that a host finds, and no others', async (t) => {
    const { view, code, shown, press } = await open(t);
    const wrapped = JSON.stringify({ messages: [write('/n', 'One }'), write('/n', 'Two')] }).replace(']}', ',]}');
    const answer = `<think>${jsonl([write('/n', 'Draft')])}</think>See {"a": [1]}.\n${saying(bind('/n'))}${wrapped}`;
    for (const source of [answer, [...chatCompletions.stream({ text: answer })].join('')]) {
      await code.fill(source);
      await view.getByText('4 of 4').waitFor();
      await shown('Two').waitFor();
      await press('Previous step');
      await shown('One }').waitFor();
    }
    await view.getByRole('slider', { name: 'Step' }).fill('0');
    await shown('One }').waitFor({ state: 'detached' });
    await press('Replay');
    await shown('Two').waitFor();
  });

  test('fits 320 px with problems listed, and has no axe violation in light or dark', async (t) => {
    const ui = await open(t);
    await ui.page.setViewportSize({ width: 320, height: 640 });
    await ui.code.fill(jsonl([create(), update(column('root', 'gone'), { id: 'a', on: true })]));
    await ui.problems.getByText('1 error and 1 warning').waitFor();
    await share(ui);
    await ui.page.addScriptTag({ path: inRepo('node_modules/axe-core/axe.min.js') });
    for (const colorScheme of ['light', 'dark']) {
      await ui.page.emulateMedia({ colorScheme });
      const { violations } = await ui.page.evaluate(() =>
        window.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag22aa'] }),
      );
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
    }
    assert.equal(await ui.page.evaluate(() => document.documentElement.scrollWidth), 320);
  });
});

test('the sign-up example does what its caption says, and sends the password', async (t) => {
  const { page } = await open(t, `${await serveDemo(t)}/#gallery`);
  const card = page.getByRole('article').filter({ hasText: 'Form with checks' });
  await page.evaluate(() => {
    window.sent = [];
    addEventListener('a2ui-action', ({ detail }) => window.sent.push(detail.context));
  });
  await card.getByLabel('Email').fill('ada@example.com');
  await card.getByLabel('Password').pressSequentially('short');
  await card.getByText('Use at least 10 characters.').waitFor();
  await card.getByRole('button', { name: 'Create account' }).click();
  await card.getByLabel('Password').fill('long enough now');
  await card.getByLabel('Password').press('Enter');
  assert.deepEqual(await page.evaluate(() => window.sent), [
    { email: 'ada@example.com', password: 'long enough now', news: true },
  ]);
});
