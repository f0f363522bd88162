/** What RFC 5322 allows between the dots of a name, with the letters of every script, as RFC 6531 adds. */
const ATOM = "[\\p{L}\\p{M}\\p{N}!#$%&'*+/=?^_`{|}~-]+";
const LABEL = String.raw`(?!-)[\p{L}\p{M}\p{N}-]+(?<!-)`;
const EMAIL = new RegExp(String.raw`^${ATOM}(?:\.${ATOM})*@(?:${LABEL}\.)+(?:[\p{L}\p{M}]{2,}|xn--${LABEL})$`, 'iu');

/** The longest address that SMTP can carry. */
const MAX_LENGTH = 254;

/** An address that mail can be sent to: its domain has a dot, and its name needs no quotes. */
export const isEmail = (text: string): boolean => text.length <= MAX_LENGTH && EMAIL.test(text);
