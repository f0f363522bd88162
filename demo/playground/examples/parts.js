const container = (component) => (id, children, props) => ({ id, component, children, ...props });

export const row = container('Row');
export const column = container('Column');
export const list = container('List');

/** A row with its children at both ends. */
export const spread = (id, children) => row(id, children, { justify: 'spaceBetween', align: 'center' });

export const icon = (id, name) => ({ id, component: 'Icon', name });

export const divider = (id) => ({ id, component: 'Divider' });

export const money = (path) => ({ call: 'formatCurrency', args: { value: { path }, currency: 'EUR' } });
