import { cpSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const demo = fileURLToPath(new URL('.', import.meta.url));

const COPIES = ['playground', 'agent/agent.js', 'agent/surface.js', 'agent/conversations'];

/** Copies the playground and the current build into `folder`, for any static host and any base path. */
export function buildPlayground(folder) {
  for (const path of COPIES) cpSync(join(demo, path), join(folder, path), { recursive: true });
  cpSync(join(demo, '../dist'), join(folder, 'dist'), {
    recursive: true,
    filter: (path) => /^(dist|a2ui-(host|chat).*\.js|THIRD-PARTY.*)$/.test(basename(path)),
  });
  // Without this mark, the page runs the scripted agent itself.
  writeFileSync(join(folder, 'index.html'), readFileSync(join(demo, 'index.html'), 'utf8').replace(' data-server', ''));
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  const folder = join(demo, 'dist');
  rmSync(folder, { recursive: true, force: true });
  buildPlayground(folder);
  console.log(`The playground is in ${folder}.`);
}
