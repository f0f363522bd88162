/** What markdown-it gets in place of each dependency. */
const REPLACEMENTS = {
  // elements/markdown/ finds bare URLs itself, and leaves it to the browser to normalise them.
  'linkify-it': 'export class LinkifyIt {}',
  'punycode.js': 'export default {};',
  mdurl: 'export let parse, format, encode, decode;',
  // The browser has these tables.
  'uc.micro': String.raw`export const P = /\p{P}/u, S = /\p{S}/u;`,
  // Only a name of letters and digits between `&` and `;` gets here. Of `&notice;`, HTML would read just the `&not`.
  entities: `
    import { render } from 'lit';
    import { unsafeHTML } from 'lit/directives/unsafe-html.js';
    export function decodeHTMLStrict(entity) {
      const box = document.createElement('p');
      render(unsafeHTML(entity), box);
      return /.;$/.test(box.textContent) ? entity : box.textContent;
    }`,
};

/** A rule's entry in one of the lists that markdown-it builds its parsers from. */
const entryOf = (rule) => new RegExp(String.raw`\[\s*"${rule}",\s*[\w$]+(?:,\s*\[[^\]]*\])?\s*\],`, 'g');

/**
 * What is cut from markdown-it's own source, so that tree shaking drops all that only this refers to: the rules that
 * elements/markdown/parser.ts disables, and the core chain and the HTML renderer, which it never calls.
 */
const CUTS = [
  ...['table', 'reference', 'html_block', 'html_inline', 'linkify'].map((rule) => [entryOf(rule), '']),
  [/rules\[i\] === reference/, 'false'],
  [/new (?:ParserCore|Renderer)\(\)/g, '{ ruler: new Ruler() }'],
  [/^_defineProperty\(MarkdownIt, "\w+", \w+\);$/gm, ''],
  [/^default_rules\.\w+ = function[^]*?^};$/gm, ''],
  [/^new RegExp\(`\^\(\?:\$\{open_tag\}.*$/m, ''],
  [/^var HTML_(?:OPEN_CLOSE_TAG_RE = .*|SEQUENCES = [^]*?^\];)$/gm, ''],
];

const PREFIX = '\0slim-markdown:';

/** A Rollup plugin that leaves out the parts of markdown-it that agents' text does not need. */
export const slimMarkdown = () => ({
  name: 'slim-markdown',
  resolveId: (id) => (Object.hasOwn(REPLACEMENTS, id) ? PREFIX + id : null),
  load: (id) => (id.startsWith(PREFIX) ? REPLACEMENTS[id.slice(PREFIX.length)] : null),
  transform(source, id) {
    if (!id.endsWith('markdown-it.mjs')) return null;
    return CUTS.reduce((code, [pattern, replacement]) => {
      if (code.search(pattern) < 0) this.error(`This version of markdown-it has no ${pattern}.`);
      return code.replace(pattern, replacement);
    }, source);
  },
});
