import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { form } from './agents/messages.js';
import { CLI, folderWith } from './cli.js';
import { serveModel, tagged } from './models/server.js';
import { inRepo } from './package.js';

/** The code blocks of one language in a page of the manual. */
export const examples = (file, language) =>
  [...readFileSync(inRepo(file), 'utf8').matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(
    ([, code]) => code,
  );

/** Links the current build, its command and Playwright into `folder`, as installing them would. */
export function installIn(folder) {
  const links = { 'a2ui-host': inRepo(), playwright: inRepo('node_modules/playwright'), '.bin/a2ui-host': CLI };
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, 'node_modules', name));
  return folder;
}

/** Runs an agent of docs/writing-an-agent.md against a model whose first answer has a wrong path. */
export async function assertRepairs(t, command, ...args) {
  const sound = `Grüße!\n${tagged(form())}`;
  const model = await serveModel(t, [{ text: sound.replace('"/note"', '"/notes"') }, { text: sound }]);
  const { PATH, HOME } = process.env;
  const env = { PATH, HOME, MODEL_URL: `${model.url}/v1`, MODEL: 'chosen', MODEL_KEY: 'key' };
  const cwd = installIn(folderWith(t, { 'package.json': '{}' }));
  const { stdout } = await promisify(execFile)(command, args, { cwd, env });
  const [system, , , report] = model.calls[1].messages;
  assert.deepEqual([stdout, model.calls.length], [`${sound}\n`, 2]);
  assert.match(system.content, /^You book tables[^]*createSurface/);
  assert.match(report.content, /\nLine 3: .*"\/notes" has no data\. Did you mean "\/note"\?$/);
}
