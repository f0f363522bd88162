/** The JSON Schema formats that the official schemas use. Only `strict` insists on them. */

const URI_PART = String.raw`(?:[\w.~!$&'()*+,;=:@/?-]|%[\da-f]{2})*`;
const URI = new RegExp(
  String.raw`^[a-z][a-z\d+.-]*:(?![?#]|$)(?://(?:[\w:%.-]*@)?\[[\da-f:.]+\])?${URI_PART}(?:#${URI_PART})?$`,
  'i',
);

export const isUri = (text: string): boolean => URI.test(text);

export function isDate(text: string): boolean {
  const date = new Date(`${text}T00:00Z`);
  return /^\d{4}-\d\d-\d\d$/.test(text) && date.getUTCDate() === +text.slice(8);
}

const TIME = /^(\d\d):(\d\d):(\d\d)(?:\.\d+)?(?:z|([+-])([01]\d|2[0-3])(?::?([0-5]\d))?)$/i;

function isTime(text: string): boolean {
  const [, hour = NaN, minute = NaN, second = NaN, sign = '', hours = 0, minutes = 0] = TIME.exec(text) ?? [];
  // Only the last minute of a UTC day can have a leap second.
  const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  const isLast = [1439, -1].includes(Number(hour) * 60 + Number(minute) - offset);
  return Number(hour) < 24 && Number(minute) < 60 && Number(second) < (isLast ? 61 : 60);
}

/** An RFC 3339 date, time or date-time. */
export const isMoment = (text: string): boolean =>
  isTime(text) || (isDate(text.slice(0, 10)) && (!text[10] || (/[t\s]/i.test(text[10]) && isTime(text.slice(11)))));

export const FORMATS = {
  uri: { matches: isUri, name: 'an absolute URL' },
  moment: { matches: isMoment, name: 'an RFC 3339 date, time or date-time' },
};

export type Format = keyof typeof FORMATS;
