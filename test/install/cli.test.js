import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { broken, form } from '../support/agents/messages.js';
import { folderWith } from '../support/cli.js';
import { inRepo, pack, run } from '../support/package.js';
import { jsonl } from '../support/protocol/messages.js';

const sources = { 'npm pack': pack, 'a git URL': () => `git+${pathToFileURL(inRepo())}` };

for (const [name, source] of Object.entries(sources)) {
  test(`npx a2ui-host works when installed from ${name}`, async (t) => {
    const files = { 'package.json': '{}', 'good.jsonl': jsonl(form()), 'bad.jsonl': jsonl([...form(), broken()]) };
    const app = folderWith(t, files);
    await run(app, 'npm', 'install', '--no-audit', '--no-fund', await source(app));
    // With `--no`, a command that the package lacks is not looked for in the registry.
    const npx = (...args) => run(app, 'npx', '--no', '--', 'a2ui-host', ...args);

    assert.match(await npx('--version'), /^\d+\.\d+\.\d+/);
    assert.match(await npx('prompt'), /createSurface/);
    assert.equal(await npx('check', 'good.jsonl'), '');
    await assert.rejects(
      npx('check', 'bad.jsonl'),
      ({ cause }) => cause.code === 1 && /^bad\.jsonl:4:\d+: error/.test(cause.stdout),
    );
  });
}
