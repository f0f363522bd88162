import type { Compiler } from '../../catalog/compiler.js';
import { quote, toFault } from '../../shared/fault.js';
import { clone, type JsonObject, own, put } from '../../shared/json.js';
import type { Theme } from './dialect.js';

interface SchemaError {
  instancePath: string;
  keyword: string;
  params: Record<string, unknown>;
}

/** A validator that Ajv generated. */
export type Validator = ((data: unknown) => boolean) & { errors?: SchemaError[] | null };

/** Turns Ajv's errors into faults. An unknown key is repaired by leaving it out of the result; anything else is thrown. */
export const shape =
  (validate: Validator) =>
  (raw: unknown, compiler: Compiler): unknown => {
    if (validate(raw)) return raw;
    const known = clone(raw);
    for (const { instancePath, keyword, params } of validate.errors ?? []) {
      const keys = instancePath.split('/').slice(1);
      if (keyword === 'additionalProperties') {
        const key = String(params.additionalProperty);
        compiler.repair(compiler.fault('is unknown.', ...keys, key), 'It is ignored.');
        delete (keys.reduce(own, known) as JsonObject)[key];
      } else if (keyword === 'required') {
        throw compiler.fault('is missing.', ...keys, String(params.missingProperty));
      } else {
        const wanted =
          keyword === 'type'
            ? `be of type ${String(params.type)}`
            : keyword === 'minItems'
              ? 'have at least one item'
              : `match ${String(params.pattern)}`;
        throw compiler.fault(`must ${wanted}, but is ${quote(keys.reduce(own, raw))}.`, ...keys);
      }
    }
    return known;
  };

/** Checks `raw` against a shape, and returns it as the type that the shape guarantees. */
export function checked<T = JsonObject>(validate: Validator, raw: unknown, compiler: Compiler): T {
  shape(validate)(raw, compiler);
  return raw as T;
}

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
