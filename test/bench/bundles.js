import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const readJson = (path) => JSON.parse(readFileSync(here(path), 'utf8'));

const { dependencies } = readJson('package.json');
const pinned = (name) => dependencies[name].split('@').at(-1);

/** Each peer's file in `peers/`, and its title. */
export const PEERS = {
  react: `@a2ui/react ${pinned('@a2ui/react')}`,
  lit: `@a2ui/web_core ${pinned('web-core-lit')}`,
};

/** The same for the libraries that the chat, or one component of the extended catalog, is compared with. */
export const LIBRARIES = {
  'ag-grid': `ag-grid-community ${pinned('ag-grid-community')}`,
  chart: `chart.js ${pinned('chart.js')}`,
  'chart-tuned': `chart.js ${pinned('chart.js')}, tuned`,
  streamdown: `streamdown ${pinned('streamdown')}`,
};

export const peerUrl = (peer, markdown) => `/peers/${peer}${markdown ? '-markdown' : ''}.js`;

function isInstalled(name) {
  const manifest = `node_modules/${name}/package.json`;
  return existsSync(here(manifest)) && readJson(manifest).version === pinned(name);
}

function install() {
  console.error('Installing the peers.');
  execSync('npm ci --ignore-scripts --no-audit --no-fund', { cwd: here('.'), stdio: ['ignore', 2, 2] });
}

/** Installs the peers if need be, and bundles each for production, with and without Markdown. Maps URLs to code. */
export async function bundlePeers() {
  if (!Object.keys(dependencies).every(isInstalled)) install();
  const { build } = await import('esbuild');
  const bundles = new Map();
  for (const peer of Object.keys({ ...PEERS, ...LIBRARIES })) {
    for (const markdown of peer in PEERS ? [false, true] : [false]) {
      const contents = `
        import { mount } from './peers/${peer}.js';
        ${markdown ? "import { renderMarkdown } from '@a2ui/markdown-it';" : 'const renderMarkdown = undefined;'}
        export default (container) => mount(container, renderMarkdown);`;
      const { outputFiles } = await build({
        stdin: { contents, resolveDir: here('.') },
        bundle: true,
        minify: true,
        write: false,
        format: 'esm',
        legalComments: 'none',
        define: { 'process.env.NODE_ENV': '"production"' },
        tsconfigRaw: {},
      });
      bundles.set(peerUrl(peer, markdown), outputFiles[0].text);
    }
  }
  return bundles;
}

/** Our scripts as the build makes them, but not minified, so that a profile has names. Maps URLs to code. */
export async function bundleReadable() {
  const [{ rollup }, { default: configs }] = await Promise.all([import('rollup'), import('../../rollup.config.js')]);
  const bundles = new Map();
  for (const { input, output, ...options } of configs.filter(({ output }) => output.dir)) {
    const bundle = await rollup({ ...options, input: here(`../../${input}`), logLevel: 'silent' });
    const { output: chunks } = await bundle.generate({ ...output, plugins: [] });
    for (const { fileName, code } of chunks) bundles.set(`/dist/${fileName}`, code);
  }
  return bundles;
}
