import type { Compiler } from '../catalog/compiler.js';
import { quote } from '../fault.js';
import { clone, type JsonObject, own } from '../json.js';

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
