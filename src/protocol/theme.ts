import type { Compiler } from '../catalog/compiler.js';
import { toFault } from '../fault.js';
import { type JsonObject, put } from '../json.js';
import type { Theme } from './dialect.js';
import { shape, type Validator } from './shape.js';

function readIconUrl(text: string, compiler: Compiler): string {
  compiler.format('uri', text);
  return compiler.policy.url(text, 'image');
}

/** Keeps the fields in `names` that are valid and safe. A bad one never costs the surface, except at `strict`. */
export function readTheme(raw: JsonObject, names: readonly string[], validate: Validator, compiler: Compiler): Theme {
  const theme: JsonObject = {};
  for (const [key, value] of Object.entries(raw)) {
    try {
      shape(validate)({ [key]: value }, compiler);
      if (!names.includes(key)) continue;
      const text = value as string;
      if (key === 'font' && /[(;{\\]/.test(text)) {
        compiler.notes.push({ fault: compiler.fault('is no font name. It is ignored.', key), severity: 'warning' });
        continue;
      }
      put(theme, key, key === 'iconUrl' ? compiler.at(key, () => readIconUrl(text, compiler)) : text);
    } catch (error) {
      const fault = toFault(error);
      if (compiler.strict || fault.code === 'VALIDATION_FAILED') compiler.repair(fault, 'It is ignored.');
      else compiler.note(fault);
    }
  }
  return theme;
}
