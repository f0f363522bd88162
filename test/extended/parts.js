/** Components and values for the tests of the extended catalog, in Node and in the browser. */
export const at = (path) => ({ path });
export const call = (name, args) => ({ call: name, args });
export const format = (value) => call('formatString', { value });
export const set = (path, value) => ({ functionCall: call('set', { target: at(path), value }) });
export const event = (name, context) => ({ event: { name, context } });
export const required = (path) => ({ condition: call('required', { value: at(path) }), message: 'Needed' });
export const times = (length, make) => Array.from({ length }, (_, i) => make(i));

export const part = (id, component, props) => ({ id, component, ...props });

export const button = (id, action, props) => [
  part(id, 'Button', { child: `${id}-label`, action, ...props }),
  part(`${id}-label`, 'Text', { text: id }),
];

/** A root Column. Each argument is one child, or an array of a child and all that is under it. */
export const page = (...children) => [
  part('root', 'Column', { children: children.map((child) => [child].flat()[0].id) }),
  ...children.flat(),
];

export const orders = (count) =>
  times(count, (i) => ({ id: `A-${i + 1}`, name: `Name ${(i * 7919) % count}`, total: (i * 37) % 1000, note: '' }));
