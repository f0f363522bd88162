import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import express from 'express';
import { rollup } from 'rollup';
import { cors } from '../../demo/agent/cors.js';
import { listen } from '../../demo/agent/listen.js';

/** A path in the checkout. */
export const inRepo = (...path) => join(fileURLToPath(new URL('../..', import.meta.url)), ...path);

/** An empty folder outside the checkout, for the length of a test. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), 'a2ui-host-'));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a command as from a person's shell, without the settings of the `npm test` around it. Resolves with its output. */
export async function run(cwd, command, ...args) {
  const inherited = /^(npm_config_(local_prefix|omit_lockfile\w*)|NODE_TEST_CONTEXT)$/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
  try {
    return (await promisify(execFile)(command, args, { cwd, env })).stdout;
  } catch (error) {
    throw new Error(error.message + error.stdout, { cause: error });
  }
}

/** Packs the current build into `folder`, and resolves with the path of the tarball. */
export async function pack(folder) {
  const output = await run(inRepo(), 'npm', 'pack', '--ignore-scripts', '--pack-destination', folder);
  return join(folder, output.trim().split('\n').at(-1));
}

/** Serves a folder for the length of a test, from an origin of its own, and resolves with its URL. */
export async function serveFolder(t, folder) {
  const { url, close } = await listen(express().use(cors, express.static(folder)));
  t.after(close);
  return url;
}

/** The official renderer imports JSON, and one CommonJS module. */
const interop = {
  name: 'interop',
  transform(code, id) {
    if (id.endsWith('.json')) return `export default ${code}`;
    if (id.includes('validate-color')) return `const module = {};\n${code}\nexport default module.exports.default;`;
  },
};

/** One ES module from `input` and all that it imports, as an app's bundler would make it. */
export async function bundle(input) {
  const build = await rollup({
    input,
    context: 'globalThis',
    plugins: [nodeResolve({ browser: true }), interop],
    logLevel: 'silent',
  });
  return (await build.generate({ inlineDynamicImports: true })).output[0].code;
}
