import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inRepo, scratch } from './package.js';

export const CLI = inRepo('dist/lib/cli/main.js');

/** A folder with `files` in it, for the length of a test. */
export function folderWith(t, files) {
  const folder = scratch(t);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** Runs the built command with the words of `line`. */
export const cli = (line, options) =>
  spawnSync(process.execPath, [CLI, ...line.split(' ').filter(Boolean)], { encoding: 'utf8', ...options });
