import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { buildSync } from 'esbuild';
import { startDemo } from '../../demo/server.js';
import { Client, succeeds } from '../support/agents/client.js';
import { create, form, write } from '../support/agents/messages.js';
import { useBrowser } from '../support/agents/page.js';
import { gate, serve, until } from '../support/agents/server.js';
import { launchOptions } from '../support/browser.js';
import { chatOn } from '../support/chat.js';
import { cli, folderWith } from '../support/cli.js';
import { assertRepairs, examples, installIn } from '../support/manual.js';
import { mockModel } from '../support/models/ai-sdk.js';
import { serveModel, tagged } from '../support/models/server.js';
import { inRepo, run } from '../support/package.js';

const { open, visit } = useBrowser();
const demo = await startDemo();
after(demo.close);

const onDemo = (html) => html.replaceAll('"/agent/', `"${demo.url}/agent/`);

test('the pages in README.md get a form from the demo agent', async (t) => {
  const pages = examples('README.md', 'html').map(onDemo);
  assert.equal(pages.length, 2);
  const chat = chatOn((await visit(t, pages[0])).page);
  await chat.say('Book a table');
  await chat.sees('Email');
  const host = await visit(t, pages[1]);
  await host.sees('Email');
  assert.deepEqual([await chat.faults(), await host.faults()], [[], []]);
});

/** What each page of a file shows, in order. */
const PAGES = {
  'docs/api.md': ['Hello', 'Email'],
  'docs/troubleshooting.md': ['"/user/nmae" has no data. Did you mean "/user/name"?'],
  'docs/catalogs.md': ['Tickets: 0', 'Free returns', 'Tea: 3 left'],
};

for (const [file, shown] of Object.entries(PAGES)) {
  test(`the pages in ${file} work`, async (t) => {
    const pages = examples(file, 'html');
    assert.equal(pages.length, shown.length);
    for (const [i, html] of pages.entries()) {
      const ui = await visit(t, onDemo(html));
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

test('the page in docs/models.md reaches a model through the proxy there, which alone has the key', async (t) => {
  const answers = [
    { text: tagged(form()) },
    { text: tagged([write('/note', 'Booked')]) },
    { text: 'Slow', hold: gate() },
  ];
  const model = await serveModel(t, answers);
  const spare = await serve(t, () => {});
  await spare.kill();
  const [[html], [proxy]] = ['html', 'js'].map((language) => examples('docs/models.md', language));
  const env = { MODEL_URL: `${model.url}/v1`, MODEL: 'chosen', MODEL_KEY: 'key', PORT: new URL(spare.url).port };
  const child = spawn(process.execPath, ['--input-type=module', '-e', proxy.replace("'public'", "'.'")], {
    env,
    cwd: inRepo('.'),
  });
  t.after(() => child.kill());
  await until(() => fetch(spare.url).catch(() => false));

  const ui = await visit(t, '');
  await ui.page.route(`${spare.url}/`, (route) => route.fulfill({ contentType: 'text/html', body: html }));
  await ui.page.goto(spare.url);
  await ui.send.click();
  await ui.sees('Booked');
  assert.deepEqual([model.requests[0].headers.authorization, model.calls[0].model], ['Bearer key', 'chosen']);
  assert.match(model.calls[0].messages[0].content, /You book tables at a restaurant\.$/);
  const asked = ui.prompt();
  await until(async () => (await ui.texts()).length);
  await ui.page.locator('a2ui-host').evaluate((host) => host.stop());
  await Promise.all([asked, until(() => !model.requests[2].open)]);
  assert.deepEqual([await ui.faults(), child.exitCode], [[], null]);
});

test('the AI SDK route in docs/models.md answers the host', async (t) => {
  globalThis.manualModel = mockModel([{ text: tagged(form()) }]);
  const code = examples('docs/models.md', 'js')[1]
    .replace("import { model } from './model.js';", 'const model = globalThis.manualModel;')
    .replace(/from '(.+)'/g, (_, name) => `from '${import.meta.resolve(name)}'`);
  const { POST } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const client = new Client(t, {
    transport: 'ai-sdk',
    url: 'http://127.0.0.1/',
    fetch: (...args) => POST(new Request(...args)),
  });
  await succeeds(client.prompt());
  assert.deepEqual([client.data().note, client.diagnostics], ['Ready', []]);
});

test('the agent in docs/writing-an-agent.md has its model repair an answer', (t) =>
  assertRepairs(t, process.execPath, '--input-type=module', '--eval', ...examples('docs/writing-an-agent.md', 'js')));

test('the tests in docs/testing.md pass for a sound answer, and fail for another', async (t) => {
  const launch = `launch(${JSON.stringify(launchOptions())})`;
  const [plain, inBrowser] = examples('docs/testing.md', 'js').map((code) => code.replace('launch()', launch));
  const sound = tagged(form());
  for (const [answer, tally] of [
    [sound, /pass 2$/m],
    [sound.replace('"/note"', '"/notes"'), /fail 2$/m],
  ]) {
    const folder = installIn(folderWith(t, { 'answer.txt': answer, 'a.test.mjs': plain, 'b.test.mjs': inBrowser }));
    assert.match(await run(folder, process.execPath, '--test', 'a.test.mjs', 'b.test.mjs').catch(String), tally);
  }
});

test('the session in docs/command-line.md is what the command prints', (t) => {
  const [session] = examples('docs/command-line.md', 'console');
  const [, file, content, line, printed] = /^\$ cat (\S+)\n(.*)\$ npx a2ui-host (.*?)\n(.*)$/s.exec(session);
  const { stdout, stderr } = cli(line, { cwd: folderWith(t, { [file]: content }) });
  assert.equal(stdout + stderr, printed);
});

for (const [framework, language] of [
  ['React', 'jsx'],
  ['Vue', 'js'],
]) {
  test(`the ${framework} component in docs/framework-components.md reads and writes the data model`, async (t) => {
    const [recipe] = examples('docs/framework-components.md', language);
    const contents = `${recipe}\ndocument.querySelector('a2ui-host').catalogs = [catalog];`;
    const stdin = { contents, loader: 'jsx', resolveDir: inRepo() };
    // Vue's plugin for a bundler would set this.
    const define = { __VUE_PROD_DEVTOOLS__: 'false' };
    const [{ text }] = buildSync({
      stdin,
      define,
      bundle: true,
      jsx: 'automatic',
      minify: true,
      write: false,
    }).outputFiles;
    const { page, faults } = await visit(t, '<a2ui-host></a2ui-host>');
    await page.addScriptTag({ content: text });
    const host = page.locator('a2ui-host');
    const receive = (input) => host.evaluate((element, messages) => element.receive(messages), input);
    const components = [{ id: 'root', component: 'Counter', value: { path: '/tickets' } }];
    await receive([create(), { version: 'v0.9', updateComponents: { surfaceId: 's', components } }]);
    await page.getByRole('button', { name: 'Tickets: 0' }).waitFor();
    await receive(write('/tickets', 4));
    await page.getByRole('button', { name: 'Tickets: 4' }).click();
    await page.getByRole('button', { name: 'Tickets: 5' }).waitFor();
    assert.deepEqual(
      [await host.evaluate((element) => element.getDataModel('s')), await faults()],
      [{ tickets: 5 }, []],
    );
  });
}
