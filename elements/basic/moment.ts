import { formatDate, splitIso } from '../../src/functions/index.js';

/** Between ISO 8601 values and the wall-clock text of the native date and time controls. */

export type MomentType = 'date' | 'time' | 'datetime-local';

export type Moment = Partial<NonNullable<ReturnType<typeof splitIso>>>;

const EPOCH = '1970-01-01';

/** The parts of a date, a date-time or a time; none if it is something else. */
export const splitMoment = (text: string): Moment =>
  splitIso(text) ?? { ...splitIso(`${EPOCH}T${text.trim()}`), date: undefined };

export function toWallClock({ date, time }: Moment, type: MomentType, defaultTime = '00:00'): string {
  if (type === 'time') return time ?? '';
  return !date ? '' : type === 'date' ? date : `${date}T${time ?? defaultTime}`;
}

/** The value for a control's text. What the control does not show, such as the offset, stays as it was `before`. */
export function fromWallClock(text: string, type: MomentType, before: Moment): string {
  if (!text) return '';
  const edited = splitMoment(text);
  const date = type === 'time' ? before.date : edited.date;
  const { time, seconds } = type === 'date' ? before : edited;
  if (!time || (type !== 'time' && !date)) return text;
  const clock = time + (seconds ?? (before.seconds || before.zone ? ':00' : '')) + (before.zone ?? '');
  return date ? `${date}T${clock}` : clock;
}

/** The same instant as a clock at the offset `zone` shows it. Without both offsets there is nothing to convert. */
export function inZone(text: string, zone: string | undefined): Moment {
  const moment = splitMoment(text);
  if (!zone || !moment.zone) return moment;
  const instant = (iso: string) => Date.parse(formatDate(iso, 'ISO', undefined));
  const wall = instant(moment.date ? text : `${EPOCH}T${text}`) - instant(`${EPOCH}T00:00${zone}`);
  const { date, time } = splitMoment(new Date(wall).toJSON() ?? '');
  return { date: moment.date && date, time };
}
