/** markdown-it, set up for what models write. Blocks and their insides are parsed apart, each only when it is needed. */
import MarkdownIt, { type Token } from 'markdown-it';
import { type BlockEnv, blockRules, MAX_LEVEL } from './block-rules.js';
import { emphasis } from './emphasis.js';
import { growing } from './growing.js';
import { type InlineEnv, inlineRules } from './inline-rules.js';
import { tables } from './table-rule.js';

// Without link definitions no block depends on a later one, so a finished block never needs parsing again. The bundle
// lacks the rules that are disabled here: see .config/slim-markdown.js.
const parser = new MarkdownIt({ maxNesting: MAX_LEVEL + 3 })
  .disable(['reference', 'table', 'html_block', 'html_inline', 'linkify'], true)
  .use(blockRules)
  .use(tables)
  .use(emphasis)
  .use(inlineRules)
  .use(growing);

/** The `inline` tokens among these hold their source, unparsed. */
export function parseBlocks(source: string, env: BlockEnv): Token[] {
  const tokens: Token[] = [];
  parser.block.parse(source, parser, env, tokens);
  return tokens;
}

export function parseInline(source: string, env: InlineEnv): Token[] {
  const tokens: Token[] = [];
  parser.inline.parse(source, parser, env, tokens);
  return tokens;
}
