/** `faults` is about the files' content, and `trouble` about the command itself. */
export const EXIT = { success: 0, faults: 1, trouble: 2 };

const STYLES = { bold: 1, dim: 2, error: 31, warning: 33 };

const hasColour = process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';

export const paint = (style: keyof typeof STYLES, text: string): string =>
  hasColour ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;

/** A message may quote an agent, whose control characters must neither start a line nor command the terminal. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\u2028\u2029]/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const complain = (message: string): void => console.error(`a2ui-host: ${printable(message)}`);
