import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));
const spec = resolve(root, process.env.A2UI_SHARED ?? '../shared', 'spec');

const folders = {
  'v0.8 basic': join(spec, 'v0_8/json/catalogs/basic'),
  'v0.8 minimal': join(spec, 'v0_8/json/catalogs/minimal'),
  'v0.9.1 basic': join(spec, 'v0_9_1/catalogs/basic'),
  'v0.9.1 minimal': join(spec, 'v0_9_1/catalogs/minimal'),
  'v1.0 draft': join(spec, 'v1_0_draft/catalogs/basic'),
  '1.0': join(root, 'node_modules/@a2ui/web_core/src/v1_0/schemas/catalogs/basic'),
};

/** The official examples of each version. A set whose folder is absent has the reason to `skip` it. */
export const exampleSets = Object.entries(folders).map(([version, catalog]) => {
  const folder = join(catalog, 'examples');
  if (!existsSync(folder)) return { version, skip: `${folder} is absent; set A2UI_SHARED` };
  const examples = readdirSync(folder).map((name) => {
    const content = JSON.parse(readFileSync(join(folder, name), 'utf8'));
    return { name, messages: content.messages ?? content };
  });
  return { version, examples };
});

const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 40" width="600" height="400">
  <path d="M0 0h60v40H0z" fill="#9cc7e6"/><circle cx="36" cy="13" r="5" fill="#fde9a8"/>
  <path d="M0 40V30l20-15 16 16 9-7 15 10v6z" fill="#4f7f6b"/></svg>`;

/** The examples name pictures on other sites. Every such request gets the same picture from here. */
export const answerLocally = (page) =>
  page.route(
    ({ hostname }) => hostname !== '127.0.0.1' && hostname !== 'localhost',
    (route) => route.fulfill({ contentType: 'image/svg+xml', body: PICTURE }),
  );
