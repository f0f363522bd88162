import { readdirSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import minifyTemplates from '@lit-labs/rollup-plugin-minify-html-literals';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { licences } from './.config/licences.js';
import { minify } from './.config/minify.js';
import { shareSignals } from './.config/share-signals.js';
import { slimMarkdown } from './.config/slim-markdown.js';
import { editorLibraries } from './demo/editor-libraries.js';

/** Chunk names hold a hash, so those of an earlier build would pile up. */
const removeOldChunks = {
  name: 'remove-old-chunks',
  writeBundle({ dir, entryFileNames }, bundle) {
    const old = readdirSync(dir).filter((name) => name.startsWith(entryFileNames.replace('.js', '-')) && !bundle[name]);
    for (const name of old) rmSync(`${dir}/${name}`);
  },
};

/** Escapes what would end a `<script>` element or keep it from ending. It can only be in a string or a pattern. */
const safeToInline = {
  name: 'safe-to-inline',
  renderChunk: (code) => code.replace(/<(?=\/script)/gi, '<\\').replaceAll('<!--', '<!\\x2d-'),
};

/** Requests what a chunk shares with other chunks together with it, where the browser would take a round trip more. */
const requestTogether = {
  name: 'request-together',
  renderDynamicImport({ getTargetChunkImports }) {
    const shared = (getTargetChunkImports() ?? []).filter(({ chunk }) => !chunk?.isEntry);
    const requests = shared.map(({ resolvedImportPath }) => `import(${resolvedImportPath}).catch(() => {}), `);
    return { left: `(${requests.join('')}import(`, right: '))' };
  },
};

/** A chunk is called by its file, or by its folder if the file is an index. */
const nameOf = ({ name, facadeModuleId, moduleIds }) =>
  name === 'index' ? basename(dirname(facadeModuleId ?? moduleIds.at(-1))) : name.split('.')[0];

const bundle = (entry, output) => ({
  input: `dist/lib/elements/${entry}.js`,
  context: 'globalThis',
  // Chunks import shared code from the entry, so a page that needs no chunk makes one request.
  preserveEntrySignatures: 'allow-extension',
  // @lit-labs/signals does not declare that its directives and mixin can be dropped when unused.
  treeshake: { moduleSideEffects: (id) => !/@lit-labs[/\\]signals/.test(id) },
  plugins: [
    slimMarkdown(),
    shareSignals(),
    nodeResolve({ browser: true }),
    minifyTemplates({ include: 'dist/lib/elements/**', failOnError: true }),
  ],
  onLog: (level, log, handle) =>
    handle(['UNRESOLVED_IMPORT', 'MISSING_EXPORT'].includes(log.code) ? 'error' : level, log),
  output: {
    generatedCode: 'es2015',
    ...output,
    plugins: [minify(), ...output.plugins],
  },
});

/** Each script has all that it needs at first, so that neither waits for a second request. So each has its own chunks. */
const script = (entry, name) =>
  bundle(entry, {
    dir: 'dist',
    entryFileNames: `${name}.js`,
    chunkFileNames: (chunk) => `${name}-${nameOf(chunk)}-[hash].js`,
    plugins: [removeOldChunks, requestTogether],
  });

export default [
  script('index', 'a2ui-host'),
  script('chat', 'a2ui-chat'),
  bundle('all', {
    file: 'dist/a2ui-host.all.js',
    inlineDynamicImports: true,
    // The icons and the validators are generated into our own modules, where the bundler cannot see their origin.
    plugins: [safeToInline, licences(['@material-symbols/svg-400', 'ajv'])],
  }),
  editorLibraries,
];
