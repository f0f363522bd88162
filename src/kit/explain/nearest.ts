import { quote } from '../../shared/fault.js';

const LONGEST_WORD = 200;
const MOST_NAMED = 8;

/** The changes, insertions, deletions and swaps of neighbours that turn one word into the other. */
function distance(a: string, b: string): number {
  let twoBack: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? twoBack[j - 2]! + 1 : Infinity;
      row[j] = Math.min(above[j]! + 1, row[j - 1]! + 1, above[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1), swap);
    }
    [twoBack, above] = [above, row];
  }
  return above[b.length]!;
}

const lettersOf = (word: string) => word.toLowerCase().replace(/[\s_./[\]-]/g, '');

/** How many slips of the hand turn `meant` into `written`, or `Infinity` if it is another word. */
function slips(written: string, meant: string): number {
  // What two paths share at their start makes them no more alike.
  let start = 0;
  for (let i = 0; i < written.length && written[i] === meant[i]; i++) if (written[i] === '/') start = i + 1;
  const [a, b] = [lettersOf(written.slice(start)), lettersOf(meant.slice(start))];
  if (a === b) return 0;
  const length = Math.max(a.length, b.length);
  const allowed = length >= 8 ? 2 : length >= 3 ? 1 : 0;
  const areNumbered = a.replace(/\d+/g, '0') === b.replace(/\d+/g, '0');
  if (areNumbered || Math.abs(a.length - b.length) > allowed) return Infinity;
  const count = distance(a, b);
  return count <= allowed ? count : Infinity;
}

/** The candidate of which `written` is most likely a misspelling, if there is one. */
export function nearest<T>(
  written: string,
  candidates: Iterable<T>,
  nameOf: (one: T) => string = String,
): T | undefined {
  let best: T | undefined;
  let fewest = Infinity;
  for (const candidate of written.length > LONGEST_WORD ? [] : candidates) {
    const count = slips(written, nameOf(candidate).slice(0, LONGEST_WORD));
    if (count < fewest) [best, fewest] = [candidate, count];
  }
  return best;
}

export const didYouMean = (name: string | undefined): string =>
  name === undefined ? '' : ` Did you mean ${quote(name)}?`;

/** Some names for a sentence, with the rest counted. */
export function listOfNames(names: readonly string[]): string {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).map(quote).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
