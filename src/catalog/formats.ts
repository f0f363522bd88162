/** The JSON Schema formats that the official schemas use. Only `strict` insists on them. */

const URI_PART = String.raw`(?:[\w.~!$&'()*+,;=:@/?-]|%[\da-f]{2})*`;
const URI = new RegExp(String.raw`^[a-z][a-z\d+.-]*:(?![?#]|$)(?://\[[\da-f:.]+\])?${URI_PART}(?:#${URI_PART})?$`, 'i');

export const isUri = (text: string): boolean => URI.test(text);

export function isDate(text: string): boolean {
  const date = new Date(`${text}T00:00Z`);
  return /^\d{4}-\d\d-\d\d$/.test(text) && date.getUTCDate() === +text.slice(8);
}

const isTime = (text: string): boolean =>
  /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:z|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?)$/i.test(text);

/** An RFC 3339 date, time or date-time. */
export const isMoment = (text: string): boolean =>
  isTime(text) || (isDate(text.slice(0, 10)) && (text.length === 10 || isTime(text.slice(10).replace(/^[t\s]/i, ''))));
