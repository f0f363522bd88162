import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { startDemo } from '../../demo/server.js';
import { create } from '../support/agents/messages.js';
import { useBrowser } from '../support/agents/page.js';
import { inRepo } from '../support/package.js';

const { open, visit } = useBrowser();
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
  'docs/catalogs.md': ['Tickets: 0', 'Free returns', 'Tea: 3 left'],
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

test('the examples in docs/theming.md restyle and translate a surface', async (t) => {
  const [[css], [script]] = ['css', 'js'].map((language) => examples('docs/theming.md', language));
  const components = [
    { id: 'root', component: 'Card', child: 'send' },
    { id: 'send', component: 'Button', variant: 'primary', child: 'icon', action: { event: { name: 'send' } } },
    { id: 'icon', component: 'Icon', name: 'send' },
  ];
  const messages = JSON.stringify([create('s'), { version: 'v0.9', updateComponents: { surfaceId: 's', components } }]);
  const host = `<a2ui-host><script type="application/a2ui+json">${messages}</script></a2ui-host>`;
  const { page } = await open(t, `<style>${css}</style>${host}<script>${script}</script>`);
  const styleOf = (locator, name) => locator.evaluate((element, key) => getComputedStyle(element)[key], name);
  assert.equal(await styleOf(page.getByRole('button', { name: 'Senden' }), 'backgroundColor'), 'rgb(0, 105, 92)');
  assert.equal(await styleOf(page.locator('[part=card]'), 'boxShadow'), 'none');
});

test('each line of the examples in docs/frameworks.md is in an app that CI runs', () => {
  const files = ['html/index.html', 'vue/vite.config.js', 'vue/src/App.vue', 'react/src/App.tsx', 'angular/src/app.ts'];
  const apps = files.map((file) => readFileSync(inRepo('demo', file), 'utf8')).join('');
  const lines = examples('docs/frameworks.md', '(?:html|js|vue|tsx)').flatMap((code) => code.split('\n'));
  assert.ok(lines.length);
  assert.deepEqual(
    lines.filter((line) => !apps.includes(line.trim())),
    [],
  );
});
