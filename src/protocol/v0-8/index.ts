import type { Compiler } from '../../catalog/compiler.js';
import { adopt, type JsonObject, own, put } from '../../shared/json.js';
import { parsePath, type Path, toPointer } from '../../shared/pointer.js';
import type { Dialect, Family, Operation } from '../common/dialect.js';
import { checked, readTheme } from '../common/shape.js';
import { read as readV0_9, syntax } from '../v0-9/index.js';
import { component } from './components.js';
import * as schemas from './schemas.generated.js';

interface Entry {
  key: string;
  valueString?: string;
  valueNumber?: number;
  valueBoolean?: boolean;
  valueMap?: unknown[];
}

/** Also reads `a.b[0]`, as v0.8 agents write it. */
const path = (text: string): Path => ({
  ...parsePath(text.includes('/') || text === '.' ? text : text.replace(/\.|\[(\d+)\]/g, '/$1')),
  itemFirst: true,
});

const looksLikeJson = (text: string) => /^\s*[[{]/.test(text);

/** v0.8 has no way to send an array but as JSON in a string. There too, the key `.` stands for the value itself. */
function decode(text: string, compiler: Compiler): unknown {
  let value: unknown = text;
  try {
    if (looksLikeJson(text)) value = JSON.parse(text);
  } catch {
    return text;
  }
  const wrapped = own(value, '.');
  return typeof wrapped === 'string' && Object.keys(value!).length === 1
    ? wrapped
    : adopt(value, compiler.policy.limits);
}

/** The key `.` stands for the path itself, which is deleted if the entry has no value. */
function readEntries(entries: unknown[], compiler: Compiler, level = 0): unknown {
  const result: JsonObject = {};
  for (const [i, raw] of entries.entries()) {
    compiler.at(i, () => {
      const { key, valueString, valueNumber, valueBoolean, valueMap } = checked<Entry>(schemas.entry, raw, compiler);
      if (valueMap && level) compiler.pedantic('cannot be nested in v0.8.', 'valueMap');
      const value = valueMap
        ? compiler.at('valueMap', () => readEntries(valueMap, compiler, level + 1))
        : (valueNumber ?? valueBoolean ?? (valueString === undefined ? null : decode(valueString, compiler)));
      put(result, key, value);
    });
  }
  return entries.length === 1 && '.' in result ? (result['.'] ?? undefined) : result;
}

function read(key: string, message: JsonObject, compiler: Compiler): Operation | undefined {
  const payload = message[key];
  if (key === 'beginRendering') {
    type Beginning = { root: string; catalogId?: string; styles?: JsonObject };
    const { root, catalogId, styles } = checked<Beginning>(schemas.beginRendering, payload, compiler);
    const theme = compiler.at(
      'styles',
      () => styles && readTheme(styles, ['primaryColor', 'font'], schemas.styles, compiler),
    );
    return { implicit: true, settings: { root, catalogId, theme } };
  }
  if (key === 'surfaceUpdate') {
    const { components } = checked<{ components: unknown[] }>(schemas.surfaceUpdate, payload, compiler);
    return { implicit: true, components };
  }
  if (key === 'dataModelUpdate') {
    const raw = checked<{ path?: string; contents: unknown[] }>(schemas.dataModelUpdate, payload, compiler);
    const { keys } = compiler.at('path', () => path(raw.path ?? '/'));
    return {
      implicit: true,
      write: { keys, value: compiler.at('contents', () => readEntries(raw.contents, compiler)) },
    };
  }
  return key === 'deleteSurface' ? readV0_9(key, message, compiler) : undefined;
}

const scalar = (value: unknown): JsonObject => {
  if (typeof value === 'number') return { valueNumber: value };
  if (typeof value === 'boolean') return { valueBoolean: value };
  if (typeof value === 'string' && looksLikeJson(value)) value = { '.': value };
  return value == null ? {} : { valueString: typeof value === 'string' ? value : JSON.stringify(value) };
};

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
