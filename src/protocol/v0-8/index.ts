import type { Compiler } from '../../catalog/compiler.js';
import { isObject, type JsonObject } from '../../shared/json.js';
import { toPointer } from '../../shared/pointer.js';
import type { Dialect, Family, Operation } from '../common/dialect.js';
import { checked, readTheme } from '../common/shape.js';
import { read as readV0_9, syntax } from '../v0-9/index.js';
import { component } from './components.js';
import { path, readData, scalar } from './data.js';
import * as schemas from './schemas.generated.js';

function readBeginning(input: unknown, compiler: Compiler): Operation {
  let payload = input;
  if (isObject(input) && 'theme' in input && !('styles' in input)) {
    const { theme, ...rest } = input;
    compiler.repair(compiler.fault('should be "styles" in v0.8.', 'theme'), 'It is read as that.');
    payload = { ...rest, styles: theme };
  }
  type Beginning = { root: string; catalogId?: string; styles?: JsonObject };
  const { root, catalogId, styles } = checked<Beginning>(schemas.beginRendering, payload, compiler);
  const read = () => styles && readTheme(styles, ['primaryColor', 'font'], schemas.styles, compiler);
  return { implicit: true, settings: { root, catalogId, theme: compiler.at('styles', read) } };
}

function read(key: string, message: JsonObject, compiler: Compiler): Operation | undefined {
  const payload = message[key];
  if (key === 'beginRendering') return readBeginning(payload, compiler);
  if (key === 'dataModelUpdate') return readData(payload, compiler);
  if (key === 'surfaceUpdate') {
    const { components } = checked<{ components: unknown[] }>(schemas.surfaceUpdate, payload, compiler);
    return { implicit: true, components };
  }
  return key === 'deleteSurface' ? readV0_9(key, message, compiler) : undefined;
}

const v0_8: Dialect = {
  name: 'v0.8',
  componentsKey: 'surfaceUpdate',
  beginKey: 'beginRendering',
  syntax: { ...syntax, path, mapTemplates: true, amend: () => {} },
  roles: ['Client'],
  actionKey: 'userAction',
  located: ['VALIDATION_FAILED'],
  read,
  component,
  write: {
    surface: (surfaceId, { root, catalogId, theme }, content) =>
      root === undefined ? content : [...content, { beginRendering: { surfaceId, root, catalogId, styles: theme } }],
    components: (surfaceId, components) => ({ surfaceUpdate: { surfaceId, components } }),
    data: (surfaceId, { keys, value }) => ({
      dataModelUpdate: { surfaceId, path: toPointer(keys) || '/', contents: [{ key: '.', ...scalar(value) }] },
    }),
  },
};

export const family: Family = () => v0_8;
