// Runs the suites against the current build.
//
//   node test/run.js              all but test/install/ and test/interop/, which needs test/interop/setup.sh
//   node test/run.js test/model   those under the given paths
//   node test/run.js --full       all; a skipped test fails the run
//
// BROWSERS=chromium,firefox,webkit chooses the browsers for test/elements/. A2UI_SHARED names the folder with the
// official specification and samples (../shared by default); the suites that need it are skipped without it.
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { runBrowserSuites } from './support/runner/browser-suites.js';
import { runNodeSuites } from './support/runner/node-suites.js';

const { values, positionals } = parseArgs({ options: { full: { type: 'boolean' } }, allowPositionals: true });
const paths = positionals.map((path) => resolve(path));

const root = fileURLToPath(new URL('..', import.meta.url));
process.chdir(root);

const isIn = (folder) => (file) => file.startsWith(join(root, 'test', folder, '/'));
const isSlow = (file) => isIn('install')(file) || isIn('interop')(file);
const isWanted = (file) => (paths.length ? paths.some((path) => file.startsWith(path)) : values.full || !isSlow(file));

const files = readdirSync('test', { recursive: true })
  .filter((file) => file.endsWith('.test.js') && !file.includes('node_modules'))
  .map((file) => join(root, 'test', file))
  .filter(isWanted)
  .sort();
const inBrowser = files.filter(isIn('elements'));
const inNode = files.filter((file) => !inBrowser.includes(file));

const tally = { passed: [], failed: [], skipped: [] };
if (inNode.length) await runNodeSuites(inNode, tally);
if (inBrowser.length) await runBrowserSuites(inBrowser, tally);

const { passed, failed, skipped } = tally;
for (const name of skipped) console.log(`Skipped: ${name}`);
for (const name of failed) console.log(`Failed: ${name}`);
const incomplete = values.full && skipped.length > 0;
if (incomplete) console.log('A full run may skip nothing.');
console.log(`${passed.length} passed, ${failed.length} failed${skipped.length ? `, ${skipped.length} skipped` : ''}`);
process.exitCode = failed.length || incomplete || !(passed.length + skipped.length) ? 1 : 0;
