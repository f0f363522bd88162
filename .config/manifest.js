// Writes the custom-elements manifest, and the template types of Vue and React from that.
import { readFileSync, writeFileSync } from 'node:fs';
import { create, ts } from '@custom-elements-manifest/analyzer';
import * as basicViews from '../dist/lib/elements/basic/index.js';
import * as extendedViews from '../dist/lib/elements/extended/views.js';
import { tokens } from '../dist/lib/elements/base/tokens.js';
import { markdownParts } from '../dist/lib/elements/markdown/index.js';
import { SurfaceElement } from '../dist/lib/elements/render/surface-element.js';
import { templateTypes } from './template-types.js';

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

const sources = ['elements/host/host.ts', 'elements/chat/chat.ts'];
const { schemaVersion, modules } = create({ modules: sources.map(parse) });
const [host, chat] = modules.map(({ declarations }) => declarations.find(({ tagName }) => tagName));

const others = { Markdown: { parts: markdownParts }, 'custom components': { partName: 'custom' } };
const views = { Surface: SurfaceElement, ...basicViews, ...extendedViews, ...others };
host.cssParts.push(...partsOf(views));
host.cssProperties.unshift(...cssProperties());

// The analyzer has passed on the host's members, attributes and events, but not what styles it.
for (const kind of ['cssParts', 'cssProperties']) {
  chat[kind].push(...host[kind].filter(({ name }) => !chat[kind].some((own) => own.name === name)));
}

const [hostEntry, chatEntry] = ['index', 'chat'].map((name) => `dist/lib/elements/${name}.js`);
chat.superclass = { name: host.name, module: hostEntry };

/** The module at `path`, which exports an element and defines its tag. */
function moduleOf(path, element) {
  const declaration = { name: element.name, module: path };
  const exports = [
    { kind: 'js', name: element.name, declaration },
    { kind: 'custom-element-definition', name: element.tagName, declaration },
  ];
  // The analyzer takes what a constructor assigns for a default value.
  const members = element.members.filter(isPublic).map((member) => ({ ...member, default: undefined }));
  const declarations = [{ ...element, members }];
  return { kind: 'javascript-module', path, declarations, exports };
}

const manifest = { schemaVersion, modules: [moduleOf(hostEntry, host), moduleOf(chatEntry, chat)] };

// What is inherited names its module too, and the sources are not in the package.
const asPublished = (key, value) => (key === 'inheritedFrom' ? chat.superclass : value);

writeFileSync('dist/custom-elements.json', `${JSON.stringify(manifest, asPublished, 2)}\n`);
for (const [framework, text] of Object.entries(templateTypes(manifest))) writeFileSync(`dist/${framework}.d.ts`, text);
