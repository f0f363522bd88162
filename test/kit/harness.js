import { Catalog } from '../../dist/lib/src/index.js';
import { speak } from '../support/protocol/messages.js';
import { Session } from '../support/protocol/session.js';

export const common = (name) => ({ $ref: `common_types.json#/$defs/${name}` });

export const component = (name, properties, more) => ({
  type: 'object',
  properties: { component: { const: name }, ...properties },
  ...more,
});

/** The catalog, and its warnings. */
export function load(json, views) {
  const warnings = [];
  return { catalog: Catalog.fromJson(json, views, { onWarning: (warning) => warnings.push(warning) }), warnings };
}

/** A catalog whose one component, Box, has these properties. */
export const boxOf = (properties, more, file) =>
  load({ catalogId: 'c', components: { Box: component('Box', properties, more) }, ...file });

/** A session that was sent a root with these props, which is a Box unless they say otherwise. */
export function show(catalog, props, { data = {}, version = 'v0.9', others = [], ...options } = {}) {
  const { create, update, write } = speak(version);
  return new Session({ catalogs: [catalog], ...options }).receive(
    create({ catalogId: catalog.id }),
    write('/', data),
    update({ id: 'root', component: 'Box', ...props }, ...others),
  );
}
