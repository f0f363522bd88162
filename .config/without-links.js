const REPLACEMENTS = {
  'linkify-it': 'export class LinkifyIt {}',
  'punycode.js': 'export default {};',
  mdurl: `
    export const parse = (url) => ({ url });
    export const format = ({ url }) => url;
    export const encode = (text) => text;
    export const decode = (text) => text;`,
};

const PREFIX = '\0without-links:';

/** A Rollup plugin. A2UI's Markdown has no links, so markdown-it need not find or normalise URLs. */
export const withoutLinks = () => ({
  name: 'without-links',
  resolveId: (id) => (Object.hasOwn(REPLACEMENTS, id) ? PREFIX + id : null),
  load: (id) => (id.startsWith(PREFIX) ? REPLACEMENTS[id.slice(PREFIX.length)] : null),
});
