import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { extendedStrings } from '../../dist/lib/elements/extended/common/strings.js';
import * as views from '../../dist/lib/elements/extended/views.js';
import { useBrowser } from '../support/agents/page.js';
import { inRepo } from '../support/package.js';

const { visit } = useBrowser();

const read = (file) => readFileSync(inRepo(file), 'utf8');
const examples = (language) =>
  read('docs/extended.md').match(new RegExp(`(?<=\`\`\`${language}\n).*?(?=\`\`\`)`, 'gs'));
const [report, claim] = examples('html');

test('the manual’s first page shows a chart and a table', async (t) => {
  const { page, faults } = await visit(t, report);
  await page.getByRole('cell', { name: '€1,200.50' }).waitFor();
  await page.locator('.bars rect').nth(1).waitFor();
  assert.deepEqual(await faults(), []);
});

test('its second page uploads a file', async (t) => {
  const { page, sees } = await visit(t, claim);
  await page.route('**/uploads', (route) => route.fulfill({ body: 'store://1' }));
  await page
    .getByLabel('Add the receipt')
    .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') });
  await sees('1 byte');
  const { files } = await page.locator('a2ui-host').evaluate((host) => host.getDataModel('claim'));
  assert.deepEqual(files, [{ fileId: 'store://1', fileName: 'a.txt', fileSize: 1, mimeType: 'text/plain' }]);
});

test('its program prints what the comments say', () => {
  const [input] = examples('js');
  const printed = execFileSync(process.execPath, ['--input-type=module'], {
    input,
    cwd: inRepo('.'),
    encoding: 'utf8',
  });
  assert.deepEqual(printed.trim().split('\n'), input.match(/(?<=; \/\/ ).*/g));
});

test('the page on theming names every part and string', () => {
  const parts = Object.values(views).flatMap(({ partName, parts }) => [partName, ...(parts?.split(', ') ?? [])]);
  const names = [...parts.filter(Boolean), ...Object.keys(extendedStrings)];
  assert.deepEqual(
    names.filter((name) => !read('docs/theming.md').includes(`\`${name}\``)),
    [],
  );
});
