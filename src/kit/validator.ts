/** Interprets JSON Schema 2020-12, so that a catalog which arrives at run time needs no `eval`. */
import type { Syntax } from '../catalog/compiler.js';
import type { Keywords, Schema } from '../protocol/catalog-schema.js';
import { equal, isContainer, isObject, type JsonObject, own } from '../shared/json.js';
import { matches } from '../values/regex.js';
import { conditionalsOf, type SchemaDocument } from './document.js';
import { formatTest } from './formats.js';

/** The first rule that a value breaks. */
export interface Breach {
  /** From the value that was checked down to the one at fault. */
  readonly keys: readonly string[];
  readonly value: unknown;
  readonly rule: Keywords;
}

const typeOf = (value: unknown) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);

export const hasType = (value: unknown, type: string): boolean =>
  type === 'integer' ? Number.isInteger(value) : typeOf(value) === type;

/** The schemas that `part` gives to one entry of an object or, by its index, of an array. */
export function schemasAt(part: Keywords, key: string | number): Schema[] {
  if (typeof key === 'number') return [part.prefixItems?.[key] ?? part.items ?? []].flat();
  const patterned = Object.entries(part.patternProperties ?? {}).filter(([pattern]) => matches(pattern, key));
  const named = [(own(part.properties, key) as Schema | undefined) ?? [], patterned.map(([, schema]) => schema)].flat();
  return named.length ? named : [part.additionalProperties ?? []].flat();
}

/** The same text for values that are equal, whatever the order of their keys. */
const canonical = (value: unknown) =>
  JSON.stringify(value, (_, item: unknown) =>
    isObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );

/** What a `min…` or `max…` keyword measures, if it applies to this value. */
function measure(value: unknown, keyword: string): number | undefined {
  if (keyword.endsWith('imum')) return typeof value === 'number' ? value : undefined;
  if (keyword.endsWith('Length')) return typeof value === 'string' ? [...value].length : undefined;
  if (keyword.endsWith('Items')) return Array.isArray(value) ? value.length : undefined;
  return keyword.endsWith('Properties') && isObject(value) ? Object.keys(value).length : undefined;
}

/** Checks values that do not change while it lives. Without a `syntax`, nothing is a binding or a call. */
export class Validator {
  /** Verdicts through `$ref`. Without them, a recursive union would take time exponential in a value's depth. */
  readonly #verdicts = new Map<string, Map<unknown, Breach | undefined>>();

  constructor(
    readonly document: SchemaDocument,
    readonly syntax?: Syntax,
  ) {}

  accepts(value: unknown, schema: Schema): boolean {
    return !this.check(value, schema);
  }

  check(value: unknown, schema: Schema): Breach | undefined {
    if (typeof schema === 'boolean') return schema ? undefined : { keys: [], value, rule: { not: {} } };
    for (const keyword in schema) {
      if (!this.#obeys(value, keyword, schema)) return { keys: [], value, rule: { [keyword]: schema[keyword] } };
    }
    const { $ref, allOf = [], dependentSchemas = {} } = schema;
    const branch = 'if' in schema && (this.accepts(value, schema.if as Schema) ? 'then' : 'else');
    const dependents = Object.entries(dependentSchemas).filter(([key]) => isObject(value) && Object.hasOwn(value, key));
    for (const other of [...allOf, !branch || (schema[branch] ?? true), ...dependents.map(([, other]) => other)]) {
      const breach = this.check(value, other);
      if (breach) return breach;
    }
    return ($ref === undefined ? undefined : this.#checkTarget(value, $ref)) ?? this.#checkEntries(value, schema);
  }

  #checkTarget(value: unknown, ref: string): Breach | undefined {
    const verdicts = this.#verdicts.get(ref) ?? new Map<unknown, Breach | undefined>();
    this.#verdicts.set(ref, verdicts);
    if (!verdicts.has(value)) verdicts.set(value, this.check(value, this.document.target(ref)));
    return verdicts.get(value);
  }

  #checkEntries(value: unknown, schema: Keywords): Breach | undefined {
    if (!isContainer(value)) return undefined;
    const { unevaluatedProperties } = schema;
    const isArray = Array.isArray(value);
    for (const key of Object.keys(value)) {
      const isLeftOver = !isArray && unevaluatedProperties !== undefined && !this.#evaluates(value, key, schema);
      for (const inner of isLeftOver ? [unevaluatedProperties] : schemasAt(schema, isArray ? +key : key)) {
        const breach = this.check(value[key], inner);
        if (breach) return { ...breach, keys: [key, ...breach.keys] };
      }
    }
    return undefined;
  }

  #evaluates(value: JsonObject, key: string, schema: Schema): boolean {
    const covers = (other: Schema) => this.accepts(value, other) && this.#evaluates(value, key, other);
    return this.document
      .partsOf([schema])
      .some((part) => schemasAt(part, key).length || conditionalsOf(part).some(covers));
  }

  /** Judges the keywords whose breach is their own. Those that only pass a value on to other schemas hold here. */
  #obeys(value: unknown, keyword: string, schema: Keywords): boolean {
    const rule = schema[keyword];
    const accepts = (other: unknown) => this.accepts(value, other as Schema);
    const has = (key: string) => Object.hasOwn(value as object, key);
    switch (keyword) {
      case '$common':
        if (rule !== 'DataBinding' && rule !== 'FunctionCall') return true;
        return isObject(value) && !!this.syntax?.marker(value, rule === 'DataBinding' ? 'path' : 'call');
      case 'type':
        return hasType(value, rule as string);
      case 'const':
        return equal(value, rule);
      case 'enum':
        return schema.enum!.some((option) => equal(value, option));
      case 'not':
        return !accepts(rule);
      case 'anyOf':
        return schema.anyOf!.some(accepts);
      case 'oneOf':
        return schema.oneOf!.filter(accepts).length === 1;
      case 'pattern':
        return typeof value !== 'string' || matches(rule as string, value);
      case 'format':
        return typeof value !== 'string' || formatTest(rule as string)!(value);
      case 'multipleOf':
        // In binary, 0.3 is not quite three times 0.1.
        return typeof value !== 'number' || Number.isInteger(+(value / (rule as number)).toPrecision(15));
      case 'required':
        return !isObject(value) || schema.required!.every(has);
      case 'dependentRequired':
        return (
          !isObject(value) ||
          Object.entries(rule as Record<string, string[]>).every(([key, others]) => !has(key) || others.every(has))
        );
      case 'propertyNames':
        return !isObject(value) || Object.keys(value).every((key) => this.accepts(key, rule as Schema));
      case 'uniqueItems':
        return !rule || !Array.isArray(value) || new Set(value.map(canonical)).size === value.length;
      case 'contains': {
        if (!Array.isArray(value)) return true;
        const { minContains = 1, maxContains = Infinity } = schema as Record<string, number>;
        const { length } = value.filter((item) => this.accepts(item, rule as Schema));
        return length >= minContains && length <= maxContains;
      }
    }
    const [, exclusive, bound] = /^(exclusive)?(min|max)/i.exec(keyword) ?? [];
    const size = bound === undefined ? undefined : measure(value, keyword);
    if (size === undefined) return true;
    if (size === rule) return !exclusive;
    return bound!.endsWith('n') ? size > (rule as number) : size < (rule as number);
  }
}
