import { nodeResolve } from '@rollup/plugin-node-resolve';
import { minifySync } from 'oxc-minify';
import { licences } from '../.config/licences.js';

/** Terser would add seconds to every build, for a file that is not in the package. */
const minify = {
  name: 'minify',
  renderChunk: (code, { fileName }) => minifySync(fileName, code, { module: true }).code,
};

/** For Rollup: the packages that the playground's editor needs, as one file. The rest of the page needs no build. */
export const editorLibraries = {
  input: 'demo/playground/editor/libraries.js',
  context: 'globalThis',
  plugins: [nodeResolve({ browser: true })],
  onLog: (level, log, handle) => handle(log.code === 'UNRESOLVED_IMPORT' ? 'error' : level, log),
  output: {
    file: 'demo/playground/editor/dist/libraries.js',
    inlineDynamicImports: true,
    plugins: [minify, licences(['ajv'])],
  },
};
