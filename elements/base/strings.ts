/** The few words that the renderer says itself. */
export const defaultStrings = {
  loading: 'Loading',
  sendFailed: 'That could not be sent. Please try again.',
  moreRows: '{count} more rows are not shown.',
  invalid: 'This value is not valid.',
  outOfRange: 'This is outside the allowed range.',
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
