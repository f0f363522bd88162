/** Makes up examples for a catalog that lacks the basic components, from the schemas of its own. */
import type { Catalog, ComponentDefinition } from '../catalog/catalog.js';
import type { Props } from '../catalog/prop-type.js';
import type { Vocabulary } from '../protocol/vocabulary.js';
import { type JsonObject, put } from '../shared/json.js';
import type { Recipe } from './trial.js';

/** The keywords that a made-up value follows. One that breaks another keyword fails its trial, and is not shown. */
interface Schema {
  common?: string;
  anyOf?: Schema[];
  enum?: unknown[];
  type?: string;
  minimum?: number;
  maximum?: number;
  items?: Schema;
  minItems?: number;
  properties?: Record<string, Schema>;
  required?: string[];
}

/** How many components of each kind are tried, so that a large catalog costs no more than a small one. */
const CANDIDATES = 12;

function valueFor(schema: Schema, name: string, child: () => string): unknown {
  const { common, anyOf, type, minimum, maximum = 1, items = {}, minItems, properties, required = [] } = schema;
  if (common === 'ComponentId') return child();
  if (common === 'ChildList') return [child()];
  if (common === 'Action') return { event: { name: 'choose' } };
  if (common === 'DynamicStringList') return [name];
  if (anyOf) return valueFor(anyOf[0]!, name, child);
  if (schema.enum) return schema.enum[0];
  if (type === 'boolean' || common === 'DynamicBoolean') return true;
  if (type === 'number' || type === 'integer' || common === 'DynamicNumber') return minimum ?? Math.min(maximum, 1);
  if (type === 'array') return Array.from({ length: minItems || 1 }, () => valueFor(items, name, child));
  if (type === 'object') {
    return Object.fromEntries(required.map((key) => [key, valueFor(properties?.[key] ?? {}, key, child)]));
  }
  return /url$|^src$/i.test(name) ? 'https://example.com/file' : `A ${name}`;
}

const schemaOf = (type: Props[string]): Schema => type.traits.schema((common) => ({ common }));

/** `root` with its required props and its inputs, and a `leaf` wherever it needs a child. */
const recipe =
  (root: ComponentDefinition, leaf: ComponentDefinition, { propsOf }: Vocabulary): Recipe =>
  ({ pathKey }) => {
    const data: JsonObject = {};
    const components: JsonObject[] = [];
    const add = (id: string, definition: ComponentDefinition): string => {
      const component = { id, component: definition.name };
      components.push(component);
      for (const [name, type] of Object.entries(propsOf(definition))) {
        const { optional, dynamic, twoWay } = type.traits;
        if (optional && !twoWay) continue;
        const value = valueFor(schemaOf(type), name, () => add(`child${components.length}`, leaf));
        const isBound = dynamic && /^\w+$/.test(name) && !(name in data);
        if (isBound) put(data, name, value);
        put(component, name, isBound ? { [pathKey]: `/${name}` } : value);
      }
      return id;
    };
    add('root', root);
    return { surfaceId: 'example', data, components };
  };

/** Surfaces that may fit the catalog: first those with a parent and a child, then those of one component. */
export function inventedExamples(catalog: Catalog, vocabulary: Vocabulary): Recipe[] {
  const needsChild = ({ props }: ComponentDefinition) =>
    Object.values(props).some(
      (type) =>
        (!type.traits.optional || type.traits.twoWay) &&
        /"(?:ComponentId|ChildList)"/.test(JSON.stringify(schemaOf(type))),
    );
  const all = [...catalog.components.values()];
  const parents = all.filter(needsChild).slice(0, CANDIDATES);
  const leaves = all.filter((definition) => !needsChild(definition)).slice(0, CANDIDATES);
  return [
    ...parents.flatMap((parent) => leaves.map((leaf) => recipe(parent, leaf, vocabulary))),
    ...leaves.map((leaf) => recipe(leaf, leaf, vocabulary)),
  ];
}
