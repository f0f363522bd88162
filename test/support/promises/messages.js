// Components are written as in v0.9, and each dialect spells them its own way.

export const text = (id, value) => ({ id, component: 'Text', text: value });
export const column = (id, children) => ({ id, component: 'Column', children });
export const card = (id, child) => ({ id, component: 'Card', child });
export const each = (componentId, path) => ({ componentId, path });
export const list = (id, children, more) => ({ id, component: 'List', children, ...more });
export const field = (id, path, label = id) => ({ id, component: 'TextField', label, value: path ? { path } : '' });
export const tabs = (id, ...children) => ({
  id,
  component: 'Tabs',
  tabs: children.map((child) => ({ title: child, child })),
});
export const button = (id, event = { name: id }, label = id) => [
  { id, component: 'Button', child: `${id}-label`, action: { event } },
  text(`${id}-label`, label),
];

export const times = (length, make) => Array.from({ length }, (_, i) => make(i));

export const chain = (levels) => [
  ...times(levels - 1, (i) => card(i ? `c${i}` : 'root', `c${i + 1}`)),
  text(`c${levels - 1}`, 'Deepest'),
];

const mapValues = (object, map) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, map(v, k)]));

function since09(version, spell = (component) => component) {
  const message = (key, payload, surfaceId = 's') => ({ version, [key]: { surfaceId, ...payload } });
  return {
    create: (surfaceId, more) => message('createSurface', { catalogId: 'basic', ...more }, surfaceId),
    define: (...components) => message('updateComponents', { components: components.flat().map(spell) }),
    write: (path, value) => message('updateDataModel', { path, value }),
    remove: (surfaceId) => message('deleteSurface', {}, surfaceId),
  };
}

function published(value) {
  if (Array.isArray(value)) return value.map(published);
  if (typeof value !== 'object') return value;
  return Object.keys(value).join() === 'path' ? { '@path': value.path } : mapValues(value, published);
}

const literal = (value) => (typeof value === 'string' ? { literalString: value } : value);

function spellV0_8({ id, component, value, children, tabs, action, ...rest }) {
  const props = mapValues(rest, (item, key) => (key === 'text' || key === 'label' ? literal(item) : item));
  if (value) props[component === 'TextField' ? 'text' : 'value'] = literal(value);
  if (tabs) props.tabItems = tabs.map(({ title, child }) => ({ title: literal(title), child }));
  if (Array.isArray(children)) props.children = { explicitList: children };
  else if (children) props.children = { template: { componentId: children.componentId, dataBinding: children.path } };
  if (action) {
    const context = Object.entries(action.event.context ?? {}).map(([key, item]) => ({ key, value: literal(item) }));
    props.action = { name: action.event.name, context };
  }
  return { id, component: { [component]: props } };
}

export const dialects = {
  'v0.8': {
    create: () => ({ beginRendering: { surfaceId: 's', root: 'root' } }),
    define: (...components) => ({ surfaceUpdate: { surfaceId: 's', components: components.flat().map(spellV0_8) } }),
    write(path, value) {
      const valueString = typeof value === 'string' ? value : JSON.stringify(value);
      return { dataModelUpdate: { surfaceId: 's', path, contents: [{ key: '.', valueString }] } };
    },
  },
  'v0.9': since09('v0.9'),
  'v1.0': since09('v1.0'),
  '1.0': since09('1.0', published),
};

export const { create, define, write, remove } = dialects['v0.9'];
