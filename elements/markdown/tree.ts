/** The blocks of a text as a tree, which is easier to extend than the parser's flat tokens. */
import type { Token } from 'markdown-it';
import { type BlockEnv, FILLER } from './block-rules.js';
import { parseBlocks } from './parser.js';

export interface Block {
  /** The HTML name, or `''` for a leaf: a line of code, or the words of a paragraph, heading or cell. */
  readonly tag: string;
  /** An item's number, a code block's language or a cell's alignment is its `info`. */
  readonly token?: Token;
  /** The offset in the text of its first line. It is -1 for a block that is only opened again. */
  readonly start: number;
  /** The lines that put the parser inside this block again, or `''` if it needs none. */
  readonly opening: string;
  /** It ends with the source that it was parsed from. */
  reachesEnd: boolean;
  readonly children: Block[];
  /** What a leaf holds. */
  text: string;
  /** These are the last words of a growing text, and may go on. */
  open: boolean;
  /** The children before this index are as they were before the latest step. */
  unchanged: number;
}

export const newBlock = (tag: string, start: number, more?: Partial<Block>): Block => ({
  tag,
  token: undefined,
  start,
  opening: '',
  reachesEnd: false,
  children: [],
  text: '',
  open: false,
  unchanged: 0,
  ...more,
});

function openingOf({ tag, map, content }: Token, lines: readonly string[]): string {
  const first = map ? lines[map[0]]! : '';
  if (tag === 'table') return `${first}\n${lines[map![0] + 1]}\n`;
  if (tag === 'code') return `${first}\n`;
  return tag === 'li' || tag === 'blockquote' ? `${content || `${first.trimEnd()} ${FILLER}`}\n` : '';
}

/**
 * Parses a `source` that is `context` and then a part of the text, which starts at `offset`.
 *
 * @returns The root, and the offset in the text of each line of the source.
 */
export function parseTree(
  context: string,
  part: string,
  offset: number,
  env: Omit<BlockEnv, 'reopened'>,
): { root: Block; starts: number[] } {
  const source = context + part;
  const lines = source.split('\n');
  const reopened = context.split('\n').length - 1;
  let next = offset - context.length;
  const starts = lines.map((line, i) => {
    const start = i < reopened ? -1 : Math.max(offset, next);
    next += line.length + 1;
    return start;
  });

  const root = newBlock('div', -1);
  const parents = [root];
  let last: Block | undefined;
  for (const token of parseBlocks(source, { ...env, reopened })) {
    const { tag, map, nesting, content } = token;
    if (nesting < 0) {
      parents.pop();
      continue;
    }
    const parent = parents.at(-1)!;
    const start = map && tag ? starts[map[0]]! : parent.start;
    const reachesEnd = !!map && map[1] >= lines.length;
    const block = tag
      ? newBlock(tag, start, { token, opening: openingOf(token, lines), reachesEnd })
      : newBlock('', start, { text: content });
    parent.children.push(block);
    if (nesting > 0) parents.push(block);
    if (token.type !== 'cell') last = block;
    if (tag !== 'code' || !content) continue;
    const firstLine = map![0] + (token.type === 'fence' ? 1 : 0);
    for (const [i, text] of content.replace(/\n$/, '').split('\n').entries()) {
      block.children.push(newBlock('', starts[firstLine + i]!, { text: `\n${text}` }));
    }
  }
  const isEnded = lines.length > 2 && !lines.at(-1)!.trim() && !lines.at(-2)!.trim();
  if (last && env.growing && !isEnded) last.open = true;
  return { root, starts };
}
