import { basicCatalog, Catalog, t } from '../../dist/lib/src/index.js';

function propType(name, schema) {
  if (name === 'children') return t.children();
  if (schema.$ref?.endsWith('ComponentId')) return t.child();
  if (schema.enum) return t.enum(...schema.enum);
  return schema.type === 'string' || schema.type === 'number' ? t[schema.type]() : t.any();
}

function props({ properties = {}, required = [] }) {
  const entries = Object.entries(properties).filter(([name]) => name !== 'component');
  return Object.fromEntries(
    entries.map(([name, schema]) => {
      const type = propType(name, schema).describe(schema.description);
      return [name, required.includes(name) ? type : type.optional()];
    }),
  );
}

/** A catalog that a case gives as JSON Schema, in our own terms. */
export const fromSchema = ({ catalogId, components = {}, functions = {} }, inline) =>
  new Catalog({
    id: catalogId,
    inline,
    components: Object.entries(components).map(([name, schema]) => ({
      name,
      props: props(schema),
      allowedParents: schema.allowedParents,
    })),
    functions: Object.entries(functions).map(([name, { parameters, returnType }]) => ({
      name,
      args: props(parameters),
      returns: returnType,
    })),
  });

const text = t.string().dynamic().optional();

/** The basic catalog under the cases' ids, with the components that they invent or give other props. */
export const loose = ['basic', 'test-catalog', 'test-catalog-v10', 'v08-cat', 'v09-cat'].map((id) =>
  basicCatalog.extend({
    id,
    components: [
      { name: 'Button', props: { label: text, title: text } },
      { name: 'Label', props: { text } },
    ],
  }),
);
