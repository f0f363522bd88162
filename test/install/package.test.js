import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { useBrowser } from '../support/agents/page.js';
import { book, bookingHost, serveDemo } from '../support/booking.js';
import { bundle, inRepo, pack, run, scratch, serveFolder } from '../support/package.js';

const { visit } = useBrowser();

test('publint and attw find nothing', async (t) => {
  const tarball = await pack(scratch(t));
  await run(inRepo(), 'npx', 'publint', '--strict', tarball);
  await run(inRepo(), 'npx', 'attw', '--profile', 'esm-only', tarball);
});

const sources = {
  'npm pack': pack,
  // What is committed, built by the package's own `prepare`.
  'a git URL': () => `git+${pathToFileURL(inRepo())}`,
};

for (const [name, source] of Object.entries(sources)) {
  test(`installed from ${name}`, async (t) => {
    const app = scratch(t);
    writeFileSync(join(app, 'package.json'), '{"private": true, "type": "module"}');
    await run(app, 'npm', 'install', '--no-audit', '--no-fund', await source(app));

    writeFileSync(join(app, 'main.js'), "import 'a2ui-host';");
    writeFileSync(join(app, 'bundled.js'), await bundle(join(app, 'main.js')));
    const [site, agent] = await Promise.all([serveFolder(t, app), serveDemo(t)]);

    for (const script of ['node_modules/a2ui-host/dist/a2ui-host.js', 'bundled.js']) {
      await t.test(`${script} runs the main job`, async (t) => {
        const tag = `<script type="module" src="${site}/${script}"></script>`;
        const { page, errors } = await visit(t, tag + bookingHost(agent, 'sse'));
        await book(page);
        assert.deepEqual(await errors(), []);
      });
    }

    await t.test('both entries import in Node', async () => {
      const code = "import 'a2ui-host'; import { Store } from 'a2ui-host/core'; new Store();";
      await run(app, process.execPath, '--input-type=module', '--eval', code);
    });

    await t.test('the licences of bundled code and icons are there', () => {
      const text = readFileSync(join(app, 'node_modules/a2ui-host/dist/THIRD-PARTY-LICENSES.txt'), 'utf8');
      for (const bundled of ['lit-html', 'markdown-it', '@material-symbols/svg-400']) {
        assert.ok(text.includes(`${bundled} `), bundled);
      }
    });
  });
}
