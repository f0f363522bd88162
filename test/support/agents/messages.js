const version = 'v0.9';

export const BASIC = 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json';

export const create = (surfaceId = 's', more) => ({ version, createSurface: { surfaceId, catalogId: BASIC, ...more } });

export const write = (path, value, surfaceId = 's') => ({ version, updateDataModel: { surfaceId, path, value } });

export const remove = (surfaceId = 's') => ({ version, deleteSurface: { surfaceId } });

/** A field "Name" on `/name`, a text on `/note`, and a button "Send" whose action `go` carries the name. */
export const components = (surfaceId = 's') => ({
  version,
  updateComponents: {
    surfaceId,
    components: [
      { id: 'root', component: 'Column', children: ['name', 'note', 'send'] },
      { id: 'name', component: 'TextField', label: 'Name', value: { path: '/name' } },
      { id: 'note', component: 'Text', text: { path: '/note' } },
      { id: 'label', component: 'Text', text: 'Send' },
      {
        id: 'send',
        component: 'Button',
        child: 'label',
        action: { event: { name: 'go', context: { name: { path: '/name' } } } },
      },
    ],
  },
});

export const form = (surfaceId = 's', more) => [
  create(surfaceId, more),
  components(surfaceId),
  write('/', { name: '', note: 'Ready' }, surfaceId),
];

/** A component that is refused, with an error for the agent. */
export const broken = (surfaceId = 's') => ({ version, updateComponents: { surfaceId, components: [{ id: 'x' }] } });

/** A root of one text. */
export const layout = (text, surfaceId = 's') => ({
  version,
  updateComponents: { surfaceId, components: [{ id: 'root', component: 'Text', text }] },
});
