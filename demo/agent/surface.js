const BASIC = {
  'v0.9.1': 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json',
  '1.0': 'https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json',
};

/** Each reply gets its own surface, so that earlier ones stay in the chat. */
export const freshId = (kind) => `${kind}-${Math.random().toString(36).slice(2, 10)}`;

/** Builds the messages for one surface. */
export const surface = (surfaceId, version = 'v0.9.1') => ({
  create: (catalogId = BASIC[version]) => ({ version, createSurface: { surfaceId, catalogId } }),
  components: (...components) => ({ version, updateComponents: { surfaceId, components } }),
  data: (path, value) => ({ version, updateDataModel: { surfaceId, path, value } }),
});

export const text = (id, content, props) => ({ id, component: 'Text', text: content, ...props });

/** A button and its label. */
export const button = (id, label, name, context, props) => [
  { id, component: 'Button', child: `${id}-label`, action: { event: { name, context } }, ...props },
  text(`${id}-label`, label),
];

/** The root of a surface: a card around a column. */
export const card = (...children) => [
  { id: 'root', component: 'Card', child: 'body' },
  { id: 'body', component: 'Column', children },
];

export const check = (call, args, message) => ({ condition: { call, args }, message });

export const format = (value) => ({ call: 'formatString', args: { value } });
