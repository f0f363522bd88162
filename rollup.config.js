import { readdirSync, rmSync } from 'node:fs';
import minifyTemplates from '@lit-labs/rollup-plugin-minify-html-literals';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { licences } from './.config/licences.js';
import { minify } from './.config/minify.js';
import { slimMarkdown } from './.config/slim-markdown.js';

/** Chunk names hold a hash, so those of an earlier build would pile up. */
const removeOldChunks = {
  name: 'remove-old-chunks',
  writeBundle({ dir }, bundle) {
    const old = readdirSync(dir).filter((name) => /^a2ui-host-.+\.js$/.test(name) && !bundle[name]);
    for (const name of old) rmSync(`${dir}/${name}`);
  },
};

/** Escapes what would end a `<script>` element or keep it from ending. It can only be in a string or a pattern. */
const safeToInline = {
  name: 'safe-to-inline',
  renderChunk: (code) => code.replace(/<(?=\/script)/gi, '<\\').replaceAll('<!--', '<!\\x2d-'),
};

/** V8 then compiles a script's functions on another thread while it loads, not each on the main thread when called. */
const compileEagerly = {
  name: 'compile-eagerly',
  renderChunk: { order: 'post', handler: (code) => `//# allFunctionsCalledOnLoad\n${code}` },
};

/** Modules that several chunks import. Each would become a chunk of its own, which is requested a round trip later. */
const GROUPS = {
  functions: /\/lib\/src\/(?:functions\/|memo\.js)/,
  streaming:
    /\/lib\/src\/(?:streaming|connection|stream\/(?!clean).+|state\/(?:reading|text-reader|preview)|transport\/(?:http|request))\.js/,
  wire: /\/lib\/src\/transport\/(?:backoff|body|fingerprint|json-rpc|ledger|once|replay|reply|shapes|sse|uuid)\.js|eventsource-parser/,
};

const bundle = (entry, output) => ({
  input: `dist/lib/elements/${entry}.js`,
  context: 'globalThis',
  // Chunks import shared code from the entry, so a page that needs no chunk makes one request.
  preserveEntrySignatures: 'allow-extension',
  // @lit-labs/signals does not declare that its directives and mixin can be dropped when unused.
  treeshake: { moduleSideEffects: (id) => !/@lit-labs[/\\]signals/.test(id) },
  plugins: [
    slimMarkdown(),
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

export default [
  bundle('index', {
    dir: 'dist',
    entryFileNames: 'a2ui-host.js',
    chunkFileNames: 'a2ui-host-[name]-[hash].js',
    manualChunks: (id) => Object.keys(GROUPS).find((name) => GROUPS[name].test(id.replaceAll('\\', '/'))),
    onlyExplicitManualChunks: true,
    plugins: [removeOldChunks, compileEagerly],
  }),
  bundle('all', {
    file: 'dist/a2ui-host.all.js',
    inlineDynamicImports: true,
    // The icons and the validators are generated into our own modules, where the bundler cannot see their origin.
    plugins: [safeToInline, licences(['@material-symbols/svg-400', 'ajv'])],
  }),
];
