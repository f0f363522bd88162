// Writes the custom-elements manifest from `elements/host.ts`, and the template types of Vue and React from that.
import { readFileSync, writeFileSync } from 'node:fs';
import { create, ts } from '@custom-elements-manifest/analyzer';
import { templateTypes } from './template-types.js';

const SOURCE = 'elements/host.ts';
const ENTRY = 'dist/lib/elements/index.js';

const source = ts.createSourceFile(SOURCE, readFileSync(SOURCE, 'utf8'), ts.ScriptTarget.ES2022, true);
const { schemaVersion, modules } = create({ modules: [source] });
const host = modules[0].declarations.find(({ name }) => name === 'A2uiHost');

const isPublic = ({ name, privacy = 'public', static: isStatic }) =>
  privacy === 'public' && !isStatic && !/^#|Callback$/.test(name);
host.members = host.members.filter(isPublic);

const declaration = { name: host.name, module: ENTRY };
const exports = [
  { kind: 'js', name: host.name, declaration },
  { kind: 'custom-element-definition', name: host.tagName, declaration },
];
const manifest = {
  schemaVersion,
  modules: [{ kind: 'javascript-module', path: ENTRY, declarations: [host], exports }],
};

writeFileSync('dist/custom-elements.json', `${JSON.stringify(manifest, null, 2)}\n`);
for (const [framework, text] of Object.entries(templateTypes(host))) writeFileSync(`dist/${framework}.d.ts`, text);
