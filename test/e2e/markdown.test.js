import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { useBrowser } from '../support/agents/page.js';
import { markdown, streamed } from '../support/markdown/texts.js';
import { inRepo } from '../support/package.js';
import { column, create, define, text, write } from '../support/promises/messages.js';

const { open, visit } = useBrowser();

const receive = (page, ...messages) =>
  page.locator('a2ui-host').evaluate((host, batch) => (host.receive(batch), host.updateComplete), messages);

test('however a long text is cut and streamed, it ends with the markup that it has when it comes whole', async (t) => {
  const { page, faults } = await open(t, '<a2ui-host links></a2ui-host>');
  const repeated = (head, line) => fc.nat(250).map((count) => `\n\n${head}${line.repeat(count)}\n`);
  const long = fc.oneof(
    repeated('', '1. item\n'),
    repeated('| a | b |\n|---|---|\n', '| 1 | مرحبا |\n'),
    repeated('- Run\n  ```js\n', '  let a = `b\n  c`; /* d */\n'),
    repeated('', 'a long line with **bold words** and `code` in it, '),
  );
  const texts = fc.tuple(markdown(40), long, markdown(40), long).map((parts) => `**a**\n${parts.join('')}`);
  const play = async ({ versions, last }) => {
    const host = document.querySelector('a2ui-host');
    for (const message of versions) await (host.receive(message), host.updateComplete);
    await host.consume(new Response(last.map((message) => JSON.stringify(message)).join('\n')));
    await host.updateComplete;
    return [...host.shadowRoot.querySelectorAll('a2h-text')].map(({ shadowRoot }) => shadowRoot.innerHTML);
  };
  await receive(page, create());
  let run = 0;
  const check = async ({ text: source, versions }) => {
    const [parts, whole] = [`parts-${++run}`, `whole-${run}`];
    await receive(page, write('/t', ''), define(column('root', [parts, whole]), text(parts, { path: '/t' })));
    const [actual, expected] = await page.evaluate(play, {
      versions: versions.map(([version]) => write('/t', version)),
      last: [write('/t', source), define(text(whole, source))],
    });
    assert.ok(expected.includes('<strong>'));
    assert.equal(actual, expected);
  };
  await fc.assert(fc.asyncProperty(streamed(texts, 16), check), { seed: 12, numRuns: 20, endOnFailure: true });
  assert.deepEqual(await faults(), []);
});

test('a code block is copied as it was written, and says so in the words of the page', async (t) => {
  const { page } = await open(t, '<a2ui-host></a2ui-host>');
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  const code = `${'rm -rf __pycache__\t*\n\n'.repeat(400)}${'x'.repeat(9000)}`;
  await receive(page, create(), define(text('root', `\`\`\`sh\n${code}\n\`\`\``)));
  await page.locator('a2ui-host').evaluate((host) => (host.strings = { copy: 'Kopieren', copied: 'Kopiert' }));
  await receive(page);
  await page.getByRole('button', { name: 'Kopieren' }).press('Enter');
  await page.getByRole('button', { name: 'Kopiert' }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), code);
});

test('where the page may not write to the clipboard, the button selects the code', async (t) => {
  const { page } = await open(t, '<a2ui-host></a2ui-host>');
  await page.context().grantPermissions([]);
  await receive(page, create(), define(text('root', 'Run:\n```\nmake\n```')));
  await page.getByRole('button', { name: 'Copy' }).click();
  await page.waitForFunction(() => `${getSelection()}`.trim() === 'make');
  assert.equal(await page.getByText('Copied').count(), 0);
});

test('a link opens in a new tab, which learns nothing of the page', async (t) => {
  const { page } = await open(t, '<a2ui-host links></a2ui-host>');
  await receive(page, create(), define(text('root', 'See [the **terms**](/?html=Terms)')));
  const [tab] = await Promise.all([page.context().waitForEvent('page'), page.getByText('terms').click()]);
  await tab.getByText('Terms').waitFor();
  assert.deepEqual(await tab.evaluate(() => [window.opener, document.referrer]), [null, '']);
});

test('code shows without colours if their chunk fails', async (t) => {
  const { page, faults } = await open(t, '<a2ui-host></a2ui-host>');
  await page.route('**/a2ui-host-highlight-*.js', (route) => route.abort());
  await receive(page, create(), define(text('root', '```js\nlet a;\n```')));
  assert.equal(await page.locator('pre').innerText(), 'let a;');
  assert.deepEqual(
    (await faults()).map(({ code }) => code),
    ['CHUNK_FAILED'],
  );
});

test('the examples in docs/markdown.md show what it says', async (t) => {
  const manual = readFileSync(inRepo('docs/markdown.md'), 'utf8');
  const { page } = await visit(t, /```html\n(.*?)```/s.exec(manual)[1]);
  await page.getByRole('link', { name: 'the terms' }).waitFor();

  const table = manual.split('## What stays as written')[1].split('\n#')[0].match(/^\|.*/gm).join('');
  const examples = [...table.matchAll(/`(.+?)`/g)].map(([, example]) => example);
  assert.ok(examples.length > 20);
  const texts = examples.map((example, i) => text(`t${i}`, example));
  await receive(
    page,
    create(),
    define(
      column(
        'root',
        texts.map(({ id }) => id),
      ),
      texts,
    ),
  );
  const shown = await page
    .locator('a2h-text')
    .evaluateAll((all) => all.map(({ shadowRoot }) => shadowRoot.textContent));
  assert.deepEqual(shown.slice(1), examples);
});
