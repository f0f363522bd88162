import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { defaultLimits } from 'a2ui-host/core';
import { defaultStrings } from '../../dist/lib/elements/base/strings.js';
import { inRepo } from '../support/package.js';

const read = (file) => readFileSync(inRepo(file), 'utf8');
const prose = (file) => read(file).replace(/^```.*?^```/gms, '');

const inDocs = readdirSync(inRepo('docs'), { recursive: true }).filter((name) => name.endsWith('.md'));
const manual = inDocs.map((name) => join('docs', name));

/** The links of a page that stay in the repository, each as its file and anchor. */
function linksIn(page) {
  const withoutCode = prose(page).replace(/`[^`\n]*`/g, '');
  return [...withoutCode.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

/** The anchors that GitHub gives to the headings of a page. */
const anchorsOf = (page) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link in the manual leads to a file, and to a heading there', () => {
  const isBroken = ({ file, anchor }) => !existsSync(inRepo(file)) || (anchor && !anchorsOf(file).includes(anchor));
  for (const page of ['README.md', 'CHANGELOG.md', 'demo/README.md', ...manual]) {
    assert.deepEqual(linksIn(page).filter(isBroken), [], page);
  }
});

test('the README links to every page', () => {
  const linked = linksIn('README.md').map(({ file }) => file);
  assert.deepEqual(
    manual.filter((page) => !linked.includes(page)),
    [],
  );
});

const { declarations } = JSON.parse(read('dist/custom-elements.json')).modules[0];
const host = declarations.find(({ tagName }) => tagName === 'a2ui-host');
const namesOf = (...lists) => lists.flat().map(({ name }) => name);

/** The names that each page must have as code. */
const REFERENCE = {
  'docs/api.md': namesOf(host.attributes, host.members, host.events),
  'docs/security.md': Object.keys(defaultLimits),
  'docs/theming.md': [
    // The page gives the colours of series as a range.
    ...namesOf(host.cssProperties, host.cssParts).filter((name) => !/-chart-[2-7]$/.test(name)),
    ...Object.keys(defaultStrings),
  ],
};

for (const [page, names] of Object.entries(REFERENCE)) {
  test(`${page} names all that it is the reference for`, () => {
    const text = prose(page);
    assert.deepEqual(
      names.filter((name) => !text.includes(`\`${name}\``) && !text.includes(`\`${name}(`)),
      [],
    );
  });
}
