/** What markdown-it gets in place of each dependency. */
const REPLACEMENTS = {
  // A2UI's Markdown has no links, so nothing finds or normalises URLs.
  'linkify-it': 'export class LinkifyIt {}',
  'punycode.js': 'export default {};',
  mdurl: 'export let parse, format, encode, decode;',
  // HTML 5's table of 2,125 names is 13 kB gzipped. A name that HTML 4 lacks stays as it was written.
  entities: `
    import { characterEntitiesHtml4 } from 'character-entities-html4';
    const table = { __proto__: null, ...characterEntitiesHtml4, apos: "'" };
    export const decodeHTMLStrict = (entity) => table[entity.slice(1, -1)] ?? entity;`,
};

const PREFIX = '\0slim-markdown:';

/** A Rollup plugin that leaves out the parts of markdown-it that agents' text does not need. */
export const slimMarkdown = () => ({
  name: 'slim-markdown',
  resolveId: (id) => (Object.hasOwn(REPLACEMENTS, id) ? PREFIX + id : null),
  load: (id) => (id.startsWith(PREFIX) ? REPLACEMENTS[id.slice(PREFIX.length)] : null),
});
