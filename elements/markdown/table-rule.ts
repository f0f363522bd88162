/**
 * Tables, in the place of markdown-it's rule. That one drops the cells that a row has too many, splits code and math at
 * their pipes, and finds no table if the rule under the header is a column short.
 */
import type { MarkdownIt, StateBlock } from 'markdown-it';
import { type BlockEnv, JOINT, textOf } from './block-rules.js';
import { math } from './inline-rules.js';

const CODE = /(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g;
/** Each of these matches a pipe that divides cells, or else a stretch whose pipes do not. */
const ANY_PIPE = /\\\||\|/g;
const PIPE_IN_TEXT = new RegExp(`${CODE.source}|${math()}|${ANY_PIPE.source}`, 'g');

/** Further cells are shown as part of the last one. */
const MAX_COLUMNS = 100;

function split(row: string, pipes: RegExp): string[] {
  const cells = [];
  let start = 0;
  for (const { 0: match, index } of row.matchAll(pipes)) {
    if (match !== '|') continue;
    if (index) cells.push(row.slice(start, index));
    start = index + 1;
  }
  return start < row.length ? [...cells, row.slice(start)] : cells;
}

/** Pipes in code and math divide cells only if the row then has just the `expected` number. */
function cellsOf(row: string, expected: number): string[] {
  const cells = split(row.trimEnd(), ANY_PIPE);
  return cells.length === expected ? cells : split(row.trimEnd(), PIPE_IN_TEXT);
}

/** The alignment of each column, if `text` is the rule under a header. */
function alignmentsOf(text: string): string[] | undefined {
  if (!/^(?!- )[-|:\s]+$/.test(text) || !text.includes('|')) return undefined;
  const cells = split(text.trimEnd(), ANY_PIPE).map((cell) => cell.trim());
  if (!cells.length || !cells.every((cell) => /^:?-+:?$/.test(cell))) return undefined;
  return cells.map((cell) => (cell.endsWith(':') ? (cell.startsWith(':') ? 'center' : 'right') : ''));
}

function pushRow(state: StateBlock, line: number, tag: string, alignments: readonly string[]): void {
  const columns = alignments.length;
  const cells = cellsOf(textOf(state, line), columns);
  if (cells.length > columns) cells.push(cells.splice(columns - 1).join('|'));
  state.push('tr_open', 'tr', 1).map = [line, line + 1];
  for (const [i, cell] of cells.entries()) {
    state.push('cell_open', tag, 1).info = alignments[i]!;
    state.push('inline', '', 0).content = cell.trim().replace(CODE, (code) => code.replaceAll('\\|', '|'));
    state.push('cell_close', tag, -1);
  }
  // One cell stands for all that are missing, so that a short text cannot ask for very many.
  if (cells.length < columns) state.push('cell', 'td', 0).attrSet('colspan', columns - cells.length);
  state.push('tr_close', 'tr', -1);
}

function table(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const isLevel = (at: number) => state.sCount[at]! >= state.blkIndent && state.sCount[at]! < state.blkIndent + 4;
  const header = textOf(state, line);
  if (!header.includes('|') || header[0] === JOINT || state.sCount[line]! >= state.blkIndent + 4) return false;
  const isFramed = header[0] === '|';
  const awaitsRule = (state.env as BlockEnv).growing && isFramed && state.eMarks[line]! >= state.src.length - 1;
  const ruled = awaitsRule ? [] : line + 1 < endLine && isLevel(line + 1) && alignmentsOf(textOf(state, line + 1));
  if (!ruled) return false;
  const headed = cellsOf(header, ruled.length).length;
  if (headed !== ruled.length && !isFramed) return false;
  if (silent) return true;

  const columns = Math.min(Math.max(headed, ruled.length, 1), MAX_COLUMNS);
  const alignments = Array.from({ length: columns }, (_, i) => ruled[i] ?? '');
  const interrupters = state.md.block.ruler.getRules('blockquote');
  const isRow = (at: number) =>
    isLevel(at) && textOf(state, at).includes('|') && !interrupters.some((rule) => rule(state, at, endLine, true));
  const token = state.push('table_open', 'table', 1);
  pushRow(state, line, 'th', alignments);
  let end = Math.min(line + 2, endLine);
  for (; end < endLine && isRow(end); end++) pushRow(state, end, 'td', alignments);
  state.push('table_close', 'table', -1);
  token.map = [line, end];
  state.line = end;
  return true;
}

export function tables(parser: MarkdownIt): void {
  parser.block.ruler.before('code', 'pipe_table', table, { alt: ['paragraph'] });
}
