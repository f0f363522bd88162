import { memo } from '../shared/collections.js';
import { DAY } from './moment.js';

/** Where a week belongs to the year that has four of its days. Elsewhere one is enough. CLDR has this, and Intl does not. */
const FOUR_DAYS =
  /A[DTX]|B[EG]|C[HZ]|D[EK]|E[ES]|F[IJOR]|G[BFGIPR]|HU|I[EMST]|JE|L[ITU]|M[CQ]|N[LO]|P[LT]|R[EU]|S[EJKM]|VA/;

type WeekInfo = { firstDay: number } | undefined;

const rulesOf = memo((tag) => {
  const locale: Intl.Locale & { getWeekInfo?(): WeekInfo; weekInfo?: WeekInfo } = new Intl.Locale(
    tag || new Intl.DateTimeFormat().resolvedOptions().locale,
  );
  return {
    firstDay: (locale.getWeekInfo?.() ?? locale.weekInfo)?.firstDay ?? 1,
    minimalDays: FOUR_DAYS.test(locale.maximize().region ?? '') ? 4 : 1,
  };
});

export const dayOfYear = (date: Date): number => (+date - new Date(date).setUTCMonth(0, 1)) / DAY + 1;

/** The week of a date as a language counts weeks: the date's day in it, its number in the month and year, and that year. */
export function weekOf(date: Date, locale = ''): Record<'day' | 'ofMonth' | 'ofYear' | 'year', number> {
  const { firstDay, minimalDays } = rulesOf(locale);
  const day = ((date.getUTCDay() - firstDay + 7) % 7) + 1;
  // A week is counted in the month and the year that hold this day of it.
  const toDeciding = 8 - minimalDays - day;
  const deciding = new Date(+date + toDeciding * DAY);
  return {
    day,
    ofMonth: Math.ceil((date.getUTCDate() + toDeciding) / 7),
    ofYear: Math.ceil(dayOfYear(deciding) / 7),
    year: deciding.getUTCFullYear(),
  };
}
