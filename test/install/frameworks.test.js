import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { drive, useBrowser } from '../support/agents/page.js';
import { inRepo, pack, run, scratch, serveFolder } from '../support/package.js';

const { newPage } = useBrowser();

/** `mistakes` are edits to `file` that the app's type check has to refuse. */
const APPS = {
  html: { site: '.' },
  vue: {
    file: 'src/App.vue',
    mistakes: [
      [':messages="messages"', ':messages="members"'],
      ['@a2ui-action', '@a2ui-error'],
      ['<a2ui-host', '<a2ui-host validation="loose"'],
    ],
  },
  react: {
    file: 'src/App.tsx',
    mistakes: [
      ['messages={messages}', 'messages={members}'],
      ['ona2ui-action', 'ona2ui-error'],
      ['<a2ui-host', '<a2ui-host validation="loose"'],
    ],
  },
  angular: {
    file: 'src/app.ts',
    mistakes: [
      ['[messages]="messages()"', '[messages]="members()"'],
      ['(a2ui-action)', '(a2ui-error)'],
    ],
  },
};

/** The apps depend on `file:../..`, so each is copied into the unpacked tarball, outside the checkout. */
async function install(t, name) {
  const folder = scratch(t);
  await run(folder, 'tar', '-xzf', await pack(folder));
  const filter = (path) => !['node_modules', 'dist', '.angular'].includes(basename(path));
  for (const app of ['html', name])
    cpSync(inRepo('demo', app), join(folder, 'package/demo', app), { recursive: true, filter });
  const app = join(folder, 'package/demo', name);
  await run(app, 'npm', 'ci', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund');
  return app;
}

for (const [name, { site = 'dist', file, mistakes = [] }] of Object.entries(APPS)) {
  test(`the ${name} app`, async (t) => {
    const app = await install(t, name);
    const build = () => run(app, 'npm', 'run', 'build', '--if-present');
    await build();

    await t.test('passes messages in and handles an action', async (t) => {
      const ui = drive(await newPage(t));
      await ui.page.goto(await serveFolder(t, join(app, site)));
      await ui.page.locator('strong', { hasText: 'book club' }).waitFor();
      for (const [index, member] of ['Ada', 'Grace'].entries()) {
        await ui.name.fill(member);
        await ui.page.getByRole('button', { name: 'Join' }).click();
        await ui.sees(`Welcome, ${member}.`);
        await ui.sees(`Members: ${index + 1}`);
        // Starting over for the longer history would have emptied the field.
        assert.equal(await ui.name.inputValue(), member);
      }
      assert.deepEqual(await ui.faults(), []);
    });

    const source = file && readFileSync(join(app, file), 'utf8');
    for (const [right, wrong] of mistakes) {
      await t.test(`does not compile with ${wrong}`, async () => {
        writeFileSync(join(app, file), source.replace(right, wrong));
        await assert.rejects(build(), /TS(2322|2345|2820)/);
      });
    }
  });
}
