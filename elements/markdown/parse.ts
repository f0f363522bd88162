import MarkdownIt, { type StateBlock, type Token } from 'markdown-it';

/** A table's short rows are padded with cells, so a small text can ask for very many tokens. */
const MAX_BLOCK_TOKENS = 9000;

// Without link definitions, no block depends on a later one, so finished blocks never need parsing again.
const parser = new MarkdownIt({ maxNesting: 20 }).disable('reference');

// Only the text of a link is shown, so any target will do.
parser.validateLink = () => true;
parser.normalizeLink = parser.normalizeLinkText = (url) => url;

parser.block.State = class extends parser.block.State {
  override push(...token: Parameters<StateBlock['push']>): Token {
    if (this.tokens.length > MAX_BLOCK_TOKENS) throw new RangeError('Too many Markdown tokens');
    return super.push(...token);
  }
};

export const parseInline = (source: string): Token[] => parser.parseInline(source, {});

/** The tokens of each top-level block, or `undefined` if there are too many. */
export function parseBlocks(source: string): Token[][] | undefined {
  const blocks: Token[][] = [];
  try {
    for (const token of parser.parse(source, {})) {
      if (token.level === 0 && token.nesting >= 0) blocks.push([]);
      blocks.at(-1)!.push(token);
    }
  } catch {
    return undefined;
  }
  return blocks;
}
