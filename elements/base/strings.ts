/** The few words that the renderer says itself. */
export const defaultStrings = {
  loading: 'Loading',
  sendFailed: 'That could not be sent. Please try again.',
  moreRows: '{count} more rows are not shown.',
  invalid: 'This value is not valid.',
  invalidNumber: 'Enter a number, such as {example}.',
  invalidDate: 'Enter a complete date.',
  invalidTime: 'Enter a complete time.',
  invalidDateTime: 'Enter a complete date and time.',
  outOfRange: 'This is outside the allowed range. Choose {range}.',
  between: 'from {min} to {max}',
  notBefore: '{min} or later',
  notAfter: '{max} or earlier',
  timeZone: 'Time zone: {zone}',
  unreadableValue: 'Given as “{value}”',
  incomplete: 'Some details are missing or not valid.',
  busy: 'Please wait for the reply.',
  readonly: 'This can no longer be changed.',
  close: 'Close',
  copy: 'Copy',
  copied: 'Copied',
  filter: 'Filter options',
  noMatches: 'No options match.',
  mediaFailed: 'This could not be played.',

  // Accessible names for what the agent left without one.
  textField: 'Text',
  checkBox: 'Option',
  choicePicker: 'Options',
  slider: 'Value',
  date: 'Date',
  time: 'Time',
  dateTime: 'Date and time',
  dialog: 'Dialog',
  tab: 'Tab {number}',
  image: 'Image',
  video: 'Video',
  audio: 'Audio',
  icon: 'Icon',
  /** Names for icon-only buttons, by icon name. An icon that is not here is called by its own name. */
  icons: {} as Record<string, string>,
};

export type Strings = typeof defaultStrings;

/** Puts values into the `{name}` places of a string. */
export const fill = (text: string, values: Record<string, string>): string =>
  text.replace(/\{(\w+)\}/g, (place, name: string) => (Object.hasOwn(values, name) ? values[name]! : place));
