/** Letters that Unicode does not take apart into a plain letter and a mark, under what people type for them. */
const STAND_INS = Object.entries({
  ae: /æ/g,
  d: /[đð]/g,
  h: /ħ/g,
  i: /ı/g,
  l: /ł/g,
  o: /ø/g,
  oe: /œ/g,
  ss: /ß/g,
  t: /ŧ/g,
  th: /þ/g,
  σ: /ς/g,
  "'": /[‘’ʻʼ]/g,
  '-': /\p{Pd}/gu,
});

/** Accents, and the vowel points that Hebrew and Arabic mostly leave out. The marks of other scripts are letters. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u064b-\u0655]/g;

const KATAKANA = /[ァ-ヶ]/g;
const toHiragana = (kana: string) => String.fromCharCode(kana.charCodeAt(0) - 0x60);

/** Text as a filter compares it: without case, accents or width, so that `lodz` finds `Łódź`. */
export function searchKey(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  const bare = text.normalize('NFKD').toLowerCase().replace(OPTIONAL_MARKS, '').replace(KATAKANA, toHiragana);
  return STAND_INS.reduce((key, [plain, letters]) => key.replace(letters, plain), bare);
}
