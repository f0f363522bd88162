import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { startDemo } from '../../demo/server.js';
import { useBrowser } from '../support/agents/page.js';
import { inRepo } from '../support/package.js';

const { visit } = useBrowser();
const demo = await startDemo();
after(demo.close);

const examples = (file, language) =>
  [...readFileSync(inRepo(file), 'utf8').matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(
    ([, code]) => code,
  );

/** What each page of a file shows, in order. */
const PAGES = {
  'README.md': ['Email'],
  'docs/api.md': ['Hello', 'Email'],
  'docs/catalogs.md': ['Tickets: 0', 'Free returns'],
};

for (const [file, shown] of Object.entries(PAGES)) {
  test(`the pages in ${file} work`, async (t) => {
    const pages = examples(file, 'html');
    assert.equal(pages.length, shown.length);
    for (const [i, html] of pages.entries()) {
      const ui = await visit(t, html.replaceAll('"/agent/', `"${demo.url}/agent/`));
      await ui.sees(shown[i]);
      assert.deepEqual(await ui.faults(), []);
    }
  });
}

for (const file of ['docs/api.md', 'docs/catalogs.md']) {
  test(`the programs in ${file} print what their comments say`, () => {
    const programs = examples(file, 'js');
    assert.ok(programs.length);
    for (const input of programs) {
      const printed = execFileSync(process.execPath, ['--input-type=module'], {
        input,
        cwd: inRepo('.'),
        encoding: 'utf8',
      });
      assert.deepEqual(printed.trim().split('\n'), input.match(/(?<=; \/\/ ).*/g));
    }
  });
}
