import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/;

function notice(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  const { name, version, license } = JSON.parse(read('package.json'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} is bundled, but has no licence file to ship.`);
  return `${name} ${version} (${license})\n\n${read(file).trim()}\n`;
}

/** A Rollup plugin that ships the licence of every package with code in the bundle, and of those in `also`. */
export const licences = (also) => ({
  name: 'licences',
  generateBundle(_, bundle) {
    const bundled = Object.values(bundle)
      .flatMap((chunk) => Object.entries(chunk.modules ?? {}))
      .flatMap(([id, { renderedLength }]) => (renderedLength && PACKAGE_FOLDER.exec(id)?.[0]) || []);
    const notices = [...bundled, ...also.map((name) => join('node_modules', name))].map(notice);
    const source = [...new Set(notices)].sort().join(`\n${'-'.repeat(80)}\n\n`);
    this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-LICENSES.txt', source });
  },
});
