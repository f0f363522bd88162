import { basicCatalog, SPECIFICATION } from '../catalog/basic/index.js';
import { Catalog as Base, type ComponentDefinition, type FunctionDefinition } from '../catalog/catalog.js';
import { foreignThemeKeys, isNestedForm, type Keywords } from '../protocol/catalog-schema.js';
import { currentName } from '../protocol/common/dialect.js';
import { type Diagnostic, quote } from '../shared/fault.js';
import { isObject, type JsonObject, own, toPlain } from '../shared/json.js';
import { toPointer } from '../shared/pointer.js';
import { componentOf, type Entry, functionOf } from './definitions.js';
import { SchemaDocument } from './document.js';
import { TypeBuilder } from './types.js';

/** What JSON cannot say of a function, above all `run`. `args` replaces only the types that it names. */
export type FunctionAddition = Partial<Omit<FunctionDefinition, 'name'>>;

export interface ImportOptions {
  /** Gets each part of the file that is not enforced or not shown. The default writes them to the console. */
  onWarning?: (warning: Diagnostic) => void;
}

export type CatalogClass<View> = typeof Base & {
  /**
   * A catalog from official catalog JSON of any version, or its text. `views` says how each component is drawn and each
   * function is run; a name that the basic catalog has needs no entry. Throws if the JSON is no catalog.
   *
   * @example
   * const catalog = Catalog.fromJson(json, { Chart: { element: 'my-chart' } });
   */
  fromJson(json: unknown, views?: Record<string, View>, options?: ImportOptions): Base;
};

const BASIC_FILE = /(?:basic|standard)[^#]*#\/(components|functions)(?:\/(\w+))?$/;

/** The definitions under `components` or `functions`, which may also take in those of the basic catalog by `$ref`. */
function readEntries<T>(
  json: unknown,
  keys: string[],
  document: SchemaDocument,
  basics: ReadonlyMap<string, T>,
  define: (name: string, schema: Keywords, keys: string[]) => T,
): T[] {
  if (!isObject(json) && !Array.isArray(json)) throw new TypeError(`${toPointer(keys)} must be an object.`);
  return Object.entries(json).flatMap(([key, value]: [string, unknown]) => {
    const at = [...keys, key];
    if (key === 'allOf' && Array.isArray(value)) {
      return value.flatMap((part, i) => readEntries(part, [...at, `${i}`], document, basics, define));
    }
    const isLink = key === '$ref' || (isObject(value) && BASIC_FILE.test(String(value.$ref)));
    if (isLink) {
      const [found, , name] = BASIC_FILE.exec(String(own(value, '$ref') ?? value)) ?? [];
      const linked = [...basics].filter(([basic]) => found && basic === currentName(name ?? basic));
      if (!linked.length)
        document.warn(at, `${quote(value)} is left out. It is not in this file, and nothing is fetched.`);
      return linked.map(([, definition]) => definition);
    }
    const name = Array.isArray(json) ? own(value, 'name') : key;
    if (typeof name !== 'string' || !isObject(value)) throw new TypeError(`${toPointer(at)} must be a named schema.`);
    document.admit(value, at);
    return [define(name, value, at)];
  });
}

function fromJson(json: unknown, views: Record<string, object> = {}, { onWarning }: ImportOptions = {}): Base {
  const root: unknown = typeof json === 'string' ? JSON.parse(json) : json && toPlain(json);
  if (!isObject(root) || !(root.components ?? root.functions)) {
    throw new TypeError(`A catalog has "components" or "functions", but this is ${quote(json)}.`);
  }
  const isNested = isNestedForm(root);
  const warnings: Diagnostic[] = [];
  const document = new SchemaDocument(root, (keys, problem) => {
    const path = toPointer(keys);
    warnings.push({
      severity: 'warning',
      code: 'CATALOG_IMPORT',
      message: `${path || 'The catalog'} ${problem}`,
      path,
    });
  });
  const builder = new TypeBuilder(document);
  const viewOf = (name: string) => (own(views, name) ?? own(views, currentName(name)) ?? {}) as JsonObject;
  const read = <T extends { name: string }>(
    key: 'components' | 'functions',
    basics: ReadonlyMap<string, T>,
    define: (entry: Entry, builder: TypeBuilder) => T,
  ) => {
    const viewed = new Map([...basics].map(([name, basic]) => [name, { ...basic, ...viewOf(name) }]));
    return readEntries(root[key] ?? {}, [key], document, viewed, (name, schema, keys) =>
      define({ name, schema, isNested, view: viewOf(name), warn: (problem) => document.warn(keys, problem) }, builder),
    );
  };
  const components = read('components', basicCatalog.components, componentOf);
  const functions = read('functions', basicCatalog.functions, functionOf);

  const names = [...components, ...functions].map(({ name }) => name);
  const stray = Object.keys(views).find((name) => !names.includes(currentName(name)));
  if (stray !== undefined) throw new RangeError(`The catalog has no entry "${stray}". It has: ${names.join(', ')}.`);

  let id = root.catalogId ?? root.$id;
  // The standard catalog of v0.8 does not state its own id.
  if (components.every(({ basic }) => basic)) id ??= `${SPECIFICATION}v0_8/standard_catalog_definition.json`;
  if (typeof id !== 'string') document.warn([], 'has no "catalogId", so it is called "custom".');
  const theme = foreignThemeKeys(root);
  if (theme.length) document.warn([], `has theme keys that are not read: ${theme.join(', ')}.`);

  for (const warning of warnings) {
    if (onWarning) onWarning(warning);
    else console.warn(`[a2ui-host] ${warning.message}`);
  }
  const instructions = typeof root.instructions === 'string' ? root.instructions : undefined;
  return new Base({ id: typeof id === 'string' ? id : 'custom', instructions, components, functions });
}

export type Catalog = Base;

/**
 * The class of every catalog. `fromJson` is put on it here, since the importer needs folders that come after the
 * class's own, and so that a bundler drops the importer from a program that does not name `Catalog`.
 */
export const Catalog: CatalogClass<Partial<Omit<ComponentDefinition, 'name'>> | FunctionAddition> =
  /* @__PURE__ */ Object.assign(Base, { fromJson });
