import { formatNumber } from '../../../src/values/number.js';
import type { Binding } from '../../base/element.js';
import { fill } from '../../base/strings.js';

/** The words that the extended components say themselves. `host.strings` replaces them, as it does the others. */
export const extendedStrings = {
  // Table
  table: 'Table',
  filterRows: 'Filter rows',
  download: 'Download CSV',
  actions: 'Actions',
  selectAll: 'Select all',
  selectRow: 'Select {row}',
  rowNumber: 'Row {number}',
  noRows: 'No rows',
  noMatchingRows: 'No rows match.',
  rowCount: '{count} rows',
  matchingRows: '{count} of {total} rows',
  selectedRows: '{count} selected',

  // Chart
  chart: 'Chart',
  chartFailed: 'The chart could not be loaded.',
  chartKeys: 'The arrow keys move through the points.',
  chartExcerpt: 'The first, last, highest and lowest of {count} points',
  noData: 'No data',
  noValue: 'No value',
  other: 'Other',

  // Select
  chooseOption: 'Choose one of the options.',
  moreChosen: '{count} more',
  remove: 'Remove {name}',

  // FileUpload
  chooseFile: 'Choose a file or drop it here',
  chooseFiles: 'Choose files or drop them here',
  upTo: 'Up to {size}',
  cancel: 'Cancel {name}',
  retryUpload: 'Retry {name}',
  uploading: 'Uploading {name}',
  uploaded: '{name} is attached.',
  uploadPending: 'Please wait for the upload to finish.',
  uploadFailed: '{name} could not be uploaded.',
  wrongType: '{name} is not an accepted type of file. Choose {types}.',
  tooLarge: '{name} is too large. The limit is {size}.',
  oneFile: 'Only one file can be attached.',
  fileLost: '{name} was not saved. Please attach it again.',

  // What an arrow or a colour says to those who see it.
  up: 'Up',
  down: 'Down',
  flat: 'Unchanged',
  info: 'Information',
  success: 'Success',
  warning: 'Warning',
  danger: 'Error',
  progress: 'Progress',
};

export type ExtendedStrings = typeof extendedStrings;

/** One of the strings in the page's wording, with `values` in its places. */
export function say(
  { strings, locale }: Pick<Binding, 'strings' | 'locale'>,
  key: keyof ExtendedStrings,
  values: Record<string, string | number> = {},
): string {
  const texts = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === 'number' ? formatNumber(value, locale) : value,
  ]);
  return fill((strings as Partial<ExtendedStrings>)[key] ?? extendedStrings[key], Object.fromEntries(texts));
}
