import type { Compiler, Syntax } from '../../catalog/compiler.js';
import { compileComponent } from '../../catalog/component.js';
import { isObject, type JsonObject, own } from '../../shared/json.js';
import { parsePath, toPointer } from '../../shared/pointer.js';
import {
  type Dialect,
  type Family,
  lacksInV0_9,
  type Operation,
  reportLacking,
  type SurfaceSettings,
  type Theme,
} from '../common/dialect.js';
import { checked, readTheme, shape } from '../common/shape.js';
import * as schemas from './schemas.generated.js';

/** Reports the places that take only a literal until the release candidate of 1.0. */
export function reportEarlyBinding(name: string, raw: JsonObject, compiler: Compiler): void {
  if (name === 'openUrl' && isObject(raw.url)) compiler.pedantic('must be a literal URL in this version.', 'url');
  if (name === 'Icon' && isObject(own(raw.name, 'svgPath'))) compiler.pedantic('must be a string.', 'name', 'svgPath');
}

export function reportIconCall(name: string, raw: JsonObject, compiler: Compiler): void {
  if (name === 'Icon' && isObject(raw.name) && compiler.syntax.marker(raw.name, 'call')) {
    compiler.pedantic('must be an icon name or a binding, not a call.', 'name');
  }
}

export const syntax: Syntax = {
  marker: (raw, name) => (name in raw ? name : undefined),
  mixin: (raw, name) => ((name === 'checks' || name === 'accessibility') && name in raw ? name : undefined),
  path: parsePath,
  amend(name, raw, compiler) {
    reportLacking(lacksInV0_9, name, raw, compiler);
    reportEarlyBinding(name, raw, compiler);
    reportIconCall(name, raw, compiler);
  },
  shapes: {
    action: shape(schemas.action),
    check: shape(schemas.check),
    call: shape(schemas.call),
    template: shape(schemas.template),
  },
};

export function readWrite(payload: unknown, compiler: Compiler) {
  const { path = '/', value } = checked<{ path?: string; value?: unknown }>(schemas.updateDataModel, payload, compiler);
  return { keys: compiler.at('path', () => parsePath(path)).keys, value };
}

export function read(key: string, message: JsonObject, compiler: Compiler): Operation | undefined {
  const payload = message[key];
  switch (key) {
    case 'createSurface': {
      const raw = checked<SurfaceSettings & { theme?: JsonObject }>(schemas.createSurface, payload, compiler);
      const names = ['primaryColor', 'iconUrl', 'agentDisplayName'];
      const theme = compiler.at('theme', () => raw.theme && readTheme(raw.theme, names, schemas.theme, compiler));
      return {
        create: true,
        settings: { catalogId: raw.catalogId, sendDataModel: raw.sendDataModel, theme, root: 'root' },
      };
    }
    case 'updateComponents':
      return { components: checked<{ components: unknown[] }>(schemas.updateComponents, payload, compiler).components };
    case 'updateDataModel':
      return { write: readWrite(payload, compiler) };
    case 'deleteSurface':
      checked(schemas.deleteSurface, payload, compiler);
      return { delete: true };
    default:
      return undefined;
  }
}

/** The snapshot messages of v0.9 and later, which differ in where the theme goes and in what deletes. */
export const writer = (version: string, look: (theme?: Theme) => JsonObject, absent?: null): Dialect['write'] => ({
  surface: (surfaceId, { catalogId, theme, sendDataModel }, content) => [
    { version, createSurface: { surfaceId, catalogId, ...look(theme), sendDataModel } },
    ...content,
  ],
  components: (surfaceId, components) => ({ version, updateComponents: { surfaceId, components } }),
  data: (surfaceId, { keys, value = absent }) => ({
    version,
    updateDataModel: { surfaceId, path: toPointer(keys) || '/', value },
  }),
});

const dialect = (version: string): Dialect => ({
  name: version,
  version,
  syntax,
  componentsKey: 'updateComponents',
  roles: ['Client'],
  actionKey: 'action',
  located: ['VALIDATION_FAILED'],
  read,
  component: compileComponent,
  write: writer(version, (theme) => ({ theme })),
});

export const v0_9 = dialect('v0.9');
const v0_9_1 = dialect('v0.9.1');

export const family: Family = (version) => (version === 'v0.9' ? v0_9 : v0_9_1);
