import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { drive, useBrowser } from '../support/agents/page.js';
import { inRepo, pack, run, scratch, serveFolder } from '../support/package.js';

const { newPage } = useBrowser();

/**
 * `mistakes` are edits to `file` that the app's type check has to refuse. `chat` is the start of a tag that takes the
 * host's place, and `chatMistakes` are edits to that.
 */
const APPS = {
  html: { site: '.' },
  vue: {
    file: 'src/App.vue',
    mistakes: [
      [':messages="messages"', ':messages="members"'],
      ['@a2ui-action', '@a2ui-error'],
      ['<a2ui-host', '<a2ui-host validation="loose"'],
    ],
    main: 'src/main.ts',
    chat: `<a2ui-chat lock-past :suggestions="['Help']" @a2ui-toggle="$event.detail.open.valueOf()"`,
    chatMistakes: [
      [`['Help']`, 'members'],
      ['@a2ui-action', '@a2ui-error'],
    ],
  },
  react: {
    file: 'src/App.tsx',
    mistakes: [
      ['messages={messages}', 'messages={members}'],
      ['ona2ui-action', 'ona2ui-error'],
      ['<a2ui-host', '<a2ui-host validation="loose"'],
    ],
    main: 'src/main.tsx',
    chat: `<a2ui-chat lock-past suggestions={['Help']} ona2ui-toggle={(event) => event.detail.open}`,
    chatMistakes: [
      [`['Help']`, 'members'],
      ['lock-past', 'lock-past="never"'],
    ],
  },
  angular: {
    file: 'src/app.ts',
    mistakes: [
      ['[messages]="messages()"', '[messages]="members()"'],
      ['(a2ui-action)', '(a2ui-error)'],
    ],
    main: 'src/main.ts',
    chat: `<a2ui-chat lock-past [suggestions]="['Help']" (a2ui-toggle)="$event.detail.open.valueOf()"`,
    chatMistakes: [[`['Help']`, 'members()']],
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

async function joinsTwice(t, folder) {
  const ui = drive(await newPage(t));
  await ui.page.goto(await serveFolder(t, folder));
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
  return ui.page;
}

for (const [name, { site = 'dist', file, main, mistakes, chat, chatMistakes }] of Object.entries(APPS)) {
  test(`the ${name} app`, async (t) => {
    const app = await install(t, name);
    const build = () => run(app, 'npm', 'run', 'build', '--if-present');
    const read = (path) => readFileSync(join(app, path), 'utf8');
    const write = (path, text) => writeFileSync(join(app, path), text);

    async function refuses(source, edits) {
      for (const [right, wrong] of edits) {
        await t.test(`does not compile with ${wrong} for ${right}`, async () => {
          write(file, source.replace(right, wrong));
          await assert.rejects(build(), /TS(2322|2345|2740|2820)/);
        });
      }
    }

    await build();
    await t.test('passes messages in and handles an action', (t) => joinsTwice(t, join(app, site)));
    if (!file) return;
    const source = read(file);
    await refuses(source, mistakes);

    const withChat = source.replace('<a2ui-host', () => chat).replaceAll('TypedA2uiHost', 'TypedA2uiChat');
    await t.test('does the same with a chat', async (t) => {
      write(main, read(main).replace(`'a2ui-host'`, `'a2ui-host/chat'`));
      write(file, withChat);
      await build();
      const page = await joinsTwice(t, join(app, site));
      const settings = await page.locator('a2ui-chat').evaluate(({ lockPast, suggestions }) => [lockPast, suggestions]);
      assert.deepEqual(settings, [true, ['Help']]);
    });
    await refuses(withChat, chatMistakes);
  });
}
