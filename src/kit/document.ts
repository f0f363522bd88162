import { commonType, type Keywords, type Schema, spelledOut } from '../protocol/catalog-schema.js';
import type { CommonRef } from '../catalog/prop-type.js';
import { messageOf, quote } from '../shared/fault.js';
import { isObject, type JsonObject, own } from '../shared/json.js';
import { toPointer } from '../shared/pointer.js';
import { matches } from '../values/regex.js';
import { formatTest } from './formats.js';

/** Keywords that demand nothing of a value, those of A2UI's own included. */
export const ANNOTATION =
  /^(?:\$(?:id|schema|comment|defs|anchor)|definitions|title|description|default|examples?|deprecated|(?:read|write)Only|content\w+|discriminator|metadata|x-.*|name|returnType|callableFrom|allowed(?:Parents|Children|Callers)|requiresUserActivation)$/;
const ONE_SCHEMA =
  /^(?:not|if|then|else|items|contains|propertyNames|(?:additional|unevaluated)Properties|parameters)$/;
const SCHEMA_LIST = /^(?:(?:all|any|one)Of|prefixItems)$/;
const SCHEMA_MAP = /^(?:properties|patternProperties|dependentSchemas)$/;
const NUMERIC = /^(?:m(?:in|ax)(?:imum|Length|Items|Contains|Properties)|exclusiveM(?:in|ax)imum|multipleOf)$/;
const TYPE = /^(?:string|number|integer|boolean|null|array|object)$/;

/** The schemas that apply to the same value as `part`, but only under some condition. */
export const conditionalsOf = ({ anyOf = [], oneOf = [], then, else: otherwise, dependentSchemas = {} }: Keywords) =>
  [...anyOf, ...oneOf, then, otherwise, ...Object.values(dependentSchemas)].filter((schema) => schema !== undefined);

/** The keywords of all `parts`. Where several have the same one, the outermost counts. */
export const merge = (parts: readonly Keywords[]): Keywords => Object.assign({}, ...[...parts].reverse()) as Keywords;

/** The schemas of one catalog file. It changes the JSON that it is given, so that must be a copy. */
export class SchemaDocument {
  readonly #targets = new Map<string, Schema>();
  readonly #admitted = new Set<unknown>();

  constructor(
    readonly root: JsonObject,
    readonly warn: (keys: readonly string[], problem: string) => void,
  ) {}

  /**
   * Takes out of a schema, and of all that it refers to, each keyword that is unknown or malformed, with a warning.
   * Everything else reads only admitted schemas, so what is left is what is enforced.
   */
  admit(schema: unknown, keys: readonly string[]): void {
    if (typeof schema === 'boolean' || this.#admitted.has(schema)) return;
    if (!isObject(schema)) throw new TypeError(`${toPointer(keys)} must be a schema, but is ${quote(schema)}.`);
    this.#admitted.add(schema);
    const meant = spelledOut(schema);
    if (meant) {
      for (const keyword in schema) if (!ANNOTATION.test(keyword)) delete schema[keyword];
      Object.assign(schema, meant);
    }
    if (Array.isArray(schema.type)) {
      schema.allOf = [schema.allOf ?? [], { anyOf: schema.type.map((type: unknown) => ({ type })) }].flat();
      delete schema.type;
    }
    for (const [keyword, value] of Object.entries(schema)) {
      try {
        if (!this.#isSound(keyword, value, [...keys, keyword])) throw new Error('It is unknown or malformed.');
      } catch (error) {
        this.warn([...keys, keyword], `${quote(value)} is not enforced. ${messageOf(error)}`);
        delete schema[keyword];
      }
    }
  }

  #isSound(keyword: string, value: unknown, keys: string[]): boolean {
    if (ONE_SCHEMA.test(keyword)) {
      this.admit(value, keys);
      return true;
    }
    if (SCHEMA_LIST.test(keyword) ? Array.isArray(value) : SCHEMA_MAP.test(keyword) && isObject(value)) {
      for (const [key, schema] of Object.entries(value as JsonObject)) {
        if (keyword === 'patternProperties') matches(key, '');
        this.admit(schema, [...keys, key]);
      }
      return true;
    }
    if (NUMERIC.test(keyword)) return typeof value === 'number';
    if (keyword === 'enum' || keyword === 'required') return Array.isArray(value);
    if (keyword === 'dependentRequired') return isObject(value) && Object.values(value).every(Array.isArray);
    if (keyword === 'const' || keyword === 'uniqueItems' || ANNOTATION.test(keyword)) return true;
    if (typeof value !== 'string') return false;
    if (keyword === 'pattern') matches(value, '');
    else if (keyword === '$ref') this.#follow(value);
    else return keyword === 'type' ? TYPE.test(value) : keyword === 'format' && !!formatTest(value);
    return true;
  }

  #follow(ref: string): void {
    const [file, pointer = ''] = ref.split('#');
    const keys = decodeURIComponent(pointer)
      .split('/')
      .slice(1)
      .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
    const isLocal = !file || file === this.root.$id || file === 'catalog.json';
    const local = isLocal && keys.length ? keys.reduce<unknown>(own, this.root) : undefined;
    // A bundler copies the common types into the catalog, with or without a prefix. Elsewhere, `Action` may be its own.
    const [, prefix, name] = /(common_types\w*_)?(\w*)$/.exec(pointer)!;
    const isCopy = prefix ?? own(this.root.$defs, 'DataBinding');
    const isCommon = local === undefined ? isLocal || file.includes('common_types') : isCopy;
    const common = isCommon ? commonType(name!) : undefined;
    const target = common ?? local;
    if (target === undefined) throw new Error('It is not in this file, and nothing is fetched.');
    if (!common) this.admit(target, keys);
    this.#targets.set(ref, target as Schema);
  }

  target(ref: string): Schema {
    return this.#targets.get(ref)!;
  }

  /** All that `schemas` demand without condition, through `$ref` and `allOf`, the outermost first. */
  partsOf(schemas: readonly Schema[], parts = new Set<Keywords>()): Keywords[] {
    for (const schema of schemas) {
      const part = schema === false ? { not: {} } : schema;
      if (part === true || parts.has(part)) continue;
      parts.add(part);
      this.partsOf([part.$ref === undefined || this.target(part.$ref), ...(part.allOf ?? [])], parts);
    }
    return [...parts];
  }

  /** A copy that needs no other part of this file. Where a schema contains itself, the copy allows anything. */
  detach<T extends Schema>(schema: T, common: CommonRef, within: readonly string[] = []): T {
    return JSON.parse(JSON.stringify(schema), (_, value: unknown) => {
      if (!isObject(value)) return value;
      const { $ref, $common, ...others } = value;
      if (typeof $common === 'string') return common($common);
      if (typeof $ref !== 'string' || !this.#targets.has($ref)) return value;
      const target = within.includes($ref) ? {} : this.detach(this.target($ref), common, [...within, $ref]);
      return Object.keys(others).length ? { ...others, allOf: [others.allOf ?? [], target].flat() } : target;
    }) as T;
  }
}
