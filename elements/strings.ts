/** The few words that the renderer says itself. */
export const defaultStrings = {
  loading: 'Loading',
  sendFailed: 'That could not be sent. Please try again.',
  moreRows: '{count} more rows are not shown.',
  invalid: 'This value is not valid.',
};

export type Strings = typeof defaultStrings;
