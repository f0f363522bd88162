/**
 * Where `*`, `_` and `~` are marks. CommonMark asks only whether spaces or punctuation stand beside them, and so reads
 * emphasis in `20*30*40`, `COUNT(*), SUM(*)` and `***-**-1234`, but none in `**注意：**请`. These rules take its place;
 * markdown-it still pairs what they find. In doubt a character stays, since a stray star costs less than a lost one.
 */
import type { MarkdownIt } from 'markdown-it';
import { RIGHT_TO_LEFT } from './direction.js';

/** The letters of scripts that set no spaces around a word: Chinese, Japanese, Korean, Thai and its neighbours. */
export const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc-\u9fff\uac00-\ud7af\uf900-\ufaff]/;

/** How far a rule looks past a run of marks. */
const SIGHT = 200;

const CLOSING = /[\s)\]},;、，。；：！？）」』】]/;
const OPENING = /[\s([{（「『【]/;
/** What may stand before a single `*` or a `_` that opens: a space, punctuation that starts a word, an arrow or an emoji. */
const BEFORE_WORD =
  /[\s([{"'*_~>:,;!?¡¿«»\-\u2010-\u201f…\u2190-\u21ff\u2600-\u27bf\u3000-\u303f\udc00-\udfff\uff01-\uff1f]|\ufe0f/;
/** Signs that join a star to a pattern, as in `*.txt`, `***-**-1234` or `***@x.com`. */
const JOINING = /[-./\\:=@|]/;
// What follows the stars in `**-5%**`, `**.env**`, `**/help**` and `**-**`, but not in `**/build/**` or `**-**-1234`.
const SIGNED_BOLD = /^(?:\/[^*\n]*[^*/\s]\*\*|(?!\/)[^\s*~]+[^-.\s*~]|[-.]+\*\*(?!\S))/;

type Kind = 'digit' | 'letter' | 'unspaced' | 'other';

function kindOf(character = ' '): Kind {
  if (/\d/.test(character)) return 'digit';
  if (character < '\x80') return /[a-z]/i.test(character) ? 'letter' : 'other';
  if (UNSPACED.test(character)) return 'unspaced';
  return /[\p{L}\p{N}]/u.test(character) ? 'letter' : 'other';
}

const isAlphanumeric = (character: string) => ['digit', 'letter'].includes(kindOf(character));

/** A run of one mark, with the characters around it. The start and the end of the text count as a space. */
interface Run {
  readonly marks: string;
  readonly beforeLast: string;
  readonly last: string;
  readonly next: string;
  /** The text from `next` on. */
  readonly after: string;
}

function opensUnderscore({ marks, last, next, after }: Run): boolean {
  if (!BEFORE_WORD.test(last) || JOINING.test(next)) return false;
  // `__init__` is a name, but `__two words__` and `__Note:__` are bold.
  return marks === '_' || /^[^_\s]+(?: [^_\n]*[^_\s]|:)__/.test(after);
}

function opensStar({ beforeLast, last, next, after }: Run): boolean {
  if (JOINING.test(next) && !/^(?:\.\.|-\w)/.test(after)) return false;
  if (kindOf(last) !== 'unspaced') return BEFORE_WORD.test(last) || beforeLast + last === '*/';
  // Not in a product (`长*宽*高`, `20米*30米*高`) or a masked name (`张*三`).
  return kindOf(beforeLast) === 'unspaced' && kindOf(next) !== 'digit' && after[1] !== '*';
}

/** For two or three stars, and two tildes. */
function opensPair({ marks, last, next, after }: Run): boolean {
  if (JOINING.test(next) && (marks === '***' || !SIGNED_BOLD.test(after))) return false;
  if (!isAlphanumeric(last) && !/[)\]}]/.test(last)) return true;
  // Inside a word it is a power or a mask, but for `un**believ**able`, and scripts that join short words to the next.
  return kindOf(next) === 'unspaced' || RIGHT_TO_LEFT.test(last) || /^[^\s!-@]{2,}\*\*(?!\*)/.test(after);
}

function opens(run: Run): boolean {
  if (CLOSING.test(run.next)) return false;
  if (run.marks[0] === '_') return opensUnderscore(run);
  return run.marks === '*' ? opensStar(run) : opensPair(run);
}

function closes({ marks, last, next, after }: Run): boolean {
  if (OPENING.test(last) || next === '@') return false;
  if (marks.length === 1 || marks[0] === '_') {
    if (/[/\\^=]/.test(last) || /^(?:[./]\w|\()/.test(after)) return false;
    return kindOf(next) === 'letter' ? marks === '*' && kindOf(last) === 'unspaced' : kindOf(next) !== 'digit';
  }
  const isInWord = isAlphanumeric(last) || last === ')';
  return !isInWord || (marks.length === 2 ? kindOf(next) !== 'digit' : !isAlphanumeric(next));
}

export function emphasis(parser: MarkdownIt): void {
  parser.inline.State = class extends parser.inline.State {
    override scanDelims(start: number) {
      const { src, posMax } = this;
      let end = start;
      while (end < posMax && src[end] === src[start]) end++;
      const marks = src.slice(start, end);
      const after = src.slice(end, Math.min(end + SIGHT, posMax));
      const run = {
        marks,
        beforeLast: src[start - 2] ?? ' ',
        last: src[start - 1] ?? ' ',
        next: after[0] ?? ' ',
        after,
      };
      // A long run is a mask or a blank to fill in, and one in quotes is spoken of.
      const isText = marks.length > (marks[0] === '~' ? 2 : 3) || (run.last === run.next && /["']/.test(run.last));
      return { can_open: !isText && opens(run), can_close: !isText && closes(run), length: marks.length };
    }
  };
}
