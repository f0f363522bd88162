/** The official schemas, examples and cases. None of them is part of this repository. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const published = join(root, 'node_modules/@a2ui/web_core/src/v1_0/schemas');

export const shared = (...parts) => resolve(root, process.env.A2UI_SHARED ?? '../shared', ...parts);

/** The options of a test that needs the shared folder. */
export const needsShared = { skip: !existsSync(shared('spec')) && 'needs the folder that A2UI_SHARED names' };

export const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

export const filesIn = (folder, ending = '.json') =>
  readdirSync(folder)
    .filter((name) => name.endsWith(ending))
    .map((name) => ({ name, file: join(folder, name) }));

const spec = (path) => shared('spec', path);
const client = { toAgent: 'client_to_server.json', capabilities: 'client_capabilities.json', role: 'Client' };
const layout = (folder) => ({
  ...client,
  schemas: spec(`${folder}/json`),
  toRenderer: 'server_to_client.json',
  dataModel: 'client_data_model.json',
  catalogs: spec(`${folder}/catalogs`),
  cases: spec(`${folder}/test`),
});

/** Where each version that has official files keeps them. `v1.0` is the draft. */
export const editions = {
  'v0.8': {
    ...client,
    schemas: spec('v0_8/json'),
    toRenderer: 'server_to_client_with_standard_catalog.json',
    capabilities: 'a2ui_client_capabilities_schema.json',
    catalogs: spec('v0_8/json/catalogs'),
  },
  'v0.9.1': layout('v0_9_1'),
  'v1.0': layout('v1_0_draft'),
  '1.0': {
    role: 'Renderer',
    schemas: published,
    toRenderer: 'agent_to_renderer.json',
    toAgent: 'renderer_to_agent.json',
    capabilities: 'renderer_capabilities.json',
    dataModel: 'renderer_data_model.json',
    catalogs: join(published, 'catalogs'),
    cases: spec('v1_0/test'),
  },
};

/** Ajv's verdict under one of a version's schemas, with `catalog` in the place of the basic catalog. */
export function oracle(version, kind, catalog) {
  const { schemas, catalogs, [kind]: name } = editions[version];
  const base = `https://a2ui.org/specification/${version.startsWith('v0') ? 'v0_9' : 'v1_0'}/`;
  const ajv = addFormats(new Ajv({ strict: false, inlineRefs: false, code: { optimize: false } }));
  for (const { name, file } of filesIn(schemas)) ajv.addSchema({ ...readJson(file), $id: base + name });
  if (version !== 'v0.8') {
    ajv.addSchema({ ...(catalog ?? readJson(join(catalogs, 'basic/catalog.json'))), $id: `${base}catalog.json` });
  }
  return ajv.getSchema(base + name);
}

/** The official examples of a version, as `{name, messages}`. */
export const examples = (version, catalogs = ['basic', 'minimal']) =>
  catalogs
    .map((catalog) => join(editions[version].catalogs, catalog, 'examples'))
    .filter(existsSync)
    .flatMap((folder) => filesIn(folder))
    .map(({ name, file }) => {
      const example = readJson(file);
      return { name, messages: example.messages ?? example };
    });

/** The official agent-to-renderer schema cases of a version. */
export function schemaCases(version) {
  const { cases, toRenderer } = editions[version];
  return (cases ? filesIn(join(cases, 'cases')) : []).flatMap(({ file }) => {
    const { schema, catalog, tests } = readJson(file);
    return schema === toRenderer ? tests.map((test) => ({ ...test, catalog })) : [];
  });
}
