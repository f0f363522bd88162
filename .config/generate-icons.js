// Writes icons.generated.ts: the catalog's icons, from Material Symbols (Apache-2.0), as path data.
import { readFileSync, writeFileSync } from 'node:fs';

const read = (url) => readFileSync(new URL(url, import.meta.url), 'utf8');

/** The symbols whose file is not simply the catalog name in snake case. */
const FILES = {
  camera: 'photo_camera',
  fastForward: 'fast_forward-fill',
  favorite: 'favorite-fill',
  favoriteOff: 'favorite',
  pause: 'pause-fill',
  payment: 'credit_card',
  phone: 'call',
  play: 'play_arrow-fill',
  rewind: 'fast_rewind-fill',
  skipNext: 'skip_next-fill',
  skipPrevious: 'skip_previous-fill',
  star: 'star-fill',
  starOff: 'star',
  stop: 'stop-fill',
};

// This runs before the compiler, so the names are read from the source text.
const [, list] = /iconNames = \(([^)]+)\)/.exec(read('../src/catalog/basic/icon-type.ts'));

const paths = list.match(/\w+/g).map((name) => {
  const file = FILES[name] ?? name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const svg = read(import.meta.resolve(`@material-symbols/svg-400/rounded/${file}.svg`));
  return [name, / d="([^"]+)"/.exec(svg)[1]];
});

writeFileSync(
  new URL('../elements/basic/icons.generated.ts', import.meta.url),
  `export const paths: Record<string, string> = ${JSON.stringify(Object.fromEntries(paths), null, 2)};\n`,
);
