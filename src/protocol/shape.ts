import type { Compiler } from '../catalog/compiler.js';
import type { Shape } from '../catalog/syntax.js';
import { quote } from '../fault.js';
import { type JsonObject, own } from '../json.js';

interface SchemaError {
  instancePath: string;
  keyword: string;
  params: Record<string, unknown>;
}

/** A validator that Ajv generated. */
export type Validator = ((data: unknown) => boolean) & { errors?: SchemaError[] | null };

/** Turns Ajv's errors into faults. An unknown key is repaired by ignoring it; anything else is thrown. */
export const shape =
  (validate: Validator): Shape =>
  (raw, compiler) => {
    if (validate(raw)) return;
    for (const { instancePath, keyword, params } of validate.errors ?? []) {
      const keys = instancePath.split('/').slice(1);
      if (keyword === 'additionalProperties') {
        const fault = compiler.fault('is unknown.', ...keys, String(params.additionalProperty));
        compiler.repair(fault, 'It is ignored.');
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
  };

/** Checks `raw` against a shape, and returns it as the type that the shape guarantees. */
export function checked<T = JsonObject>(validate: Validator, raw: unknown, compiler: Compiler): T {
  shape(validate)(raw, compiler);
  return raw as T;
}
