// Writes the custom-elements manifest, and the template types of Vue and React from that.
import { readFileSync, writeFileSync } from 'node:fs';
import { create, ts } from '@custom-elements-manifest/analyzer';
import * as basicViews from '../dist/lib/elements/basic/index.js';
import { tokens } from '../dist/lib/elements/base/tokens.js';
import { SurfaceElement } from '../dist/lib/elements/render/surface-element.js';
import { templateTypes } from './template-types.js';

const ENTRY = 'dist/lib/elements/index.js';

const parse = (file) => ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.ES2022, true);

/** Each part that the elements export, with the components that have it. */
function partsOf(views) {
  const owners = new Map();
  for (const [name, { partName, parts }] of Object.entries(views)) {
    for (const part of [partName, ...(parts?.split(', ') ?? [])].filter(Boolean)) {
      owners.set(part, [...(owners.get(part) ?? []), name]);
    }
  }
  return [...owners].map(([name, components]) => ({ name, description: `In ${components.join(', ')}.` }));
}

/** Each token, described by its comment in the table of defaults. */
function cssProperties() {
  const statement = parse('elements/base/tokens.ts').statements.find(ts.isVariableStatement);
  return statement.declarationList.declarations[0].initializer.properties.map(({ name, jsDoc }) => ({
    name: `--a2ui-${name.text}`,
    description: jsDoc[0].comment,
    default: tokens[name.text].replace(/^var\(--_[\w-]+, (.*)\)$/, '$1'),
  }));
}

const isPublic = ({ name, privacy = 'public', static: isStatic }) =>
  privacy === 'public' && !isStatic && !/^#|Callback$/.test(name);

const { schemaVersion, modules } = create({ modules: [parse('elements/host/host.ts')] });
const host = modules[0].declarations.find(({ name }) => name === 'A2uiHost');
host.members = host.members.filter(isPublic);
host.cssParts.push(...partsOf({ Surface: SurfaceElement, ...basicViews, 'custom components': { partName: 'custom' } }));
host.cssProperties = cssProperties();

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
