import { dirname, relative, resolve, sep } from 'node:path';

/** Every folder of the source. One imports only from itself and from those before it, types included. */
const LAYERS = [
  'src/shared',
  'src/values',
  'src/model',
  'src/catalog',
  'src/catalog/basic',
  'src/catalog/extended',
  'src/protocol/common',
  'src/protocol/v0-9',
  'src/protocol/v0-8',
  'src/protocol/v1',
  'src/protocol',
  'src/prompt',
  'src/stream/models',
  'src/stream',
  'src/surface',
  'src/store',
  'src/transport',
  'src/transport/a2a',
  'src/transport/ag-ui',
  'src/transport/mcp',
  'src/transport/models',
  'src/conversation',
  'src/kit/explain',
  'src/kit',
  'src',
  'cli',
  'elements/base',
  'elements/markdown',
  'elements/basic',
  'elements/extended/common',
  'elements/extended/chart',
  'elements/extended/select',
  'elements/extended/table',
  'elements/extended/upload',
  'elements/extended',
  'elements/render/input',
  'elements/render/virtual',
  'elements/render',
  'elements/host',
  'elements/chat',
  'elements',
];

const root = resolve(import.meta.dirname, '..');
const folderOf = (file) => relative(root, dirname(file)).replaceAll(sep, '/');

/** An ESLint rule that holds imports to the order of `LAYERS`. */
export const layers = {
  create(context) {
    const from = folderOf(context.filename);
    const check = ({ source }) => {
      if (!source?.value?.startsWith('.')) return;
      const to = folderOf(resolve(dirname(context.filename), source.value));
      const [own, other] = [LAYERS.indexOf(from), LAYERS.indexOf(to)];
      if (own >= 0 && other >= 0 && other <= own) return;
      context.report({ node: source, message: `${from} may not import from ${to}: see .config/layers.js.` });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    };
  },
};
