import type { ExtendedProps } from '../../../src/catalog/extended/components.js';
import { fieldReader } from '../../../src/catalog/extended/rows.js';
import type { Slot } from '../../../src/catalog/types.js';
import { isContainer } from '../../../src/shared/json.js';
import { isIndex } from '../../../src/shared/pointer.js';
import { isBlank } from '../../../src/values/coerce.js';
import { isNumeric, plainText, type Style, valueWriter } from '../common/formats.js';

/** A cell's value. It is never an object, which could change in place without looking changed. */
export type Value = string | number | boolean | null | undefined;

export interface Column extends Style {
  readonly key: string;
  readonly label: string;
  readonly align: 'start' | 'center' | 'end';
  readonly child: Slot | undefined;
  /** It has values to sort, filter and download. A column of buttons has none. */
  readonly hasValues: boolean;
  read(row: unknown): Value;
  /** `undefined` for a value that does not fit the format. */
  write(value: Value): string | undefined;
}

type Given = ExtendedProps<'Table'>['columns'][number];

export const toValue = (value: unknown): Value => (isContainer(value) ? plainText(value) : (value as Value));

/** What a cell shows. A value that does not fit the format shows as it is. */
export const textOf = (column: Column, value: Value): string =>
  isBlank(value) ? '' : (column.write(value) ?? plainText(value));

/** A row that is an array has its values in the order of the columns, and a lone value is the first column's. */
export function columnsOf(given: readonly Given[], locale: string | undefined): Column[] {
  let valued = 0;
  return given.map((entry) => {
    const spec: Partial<Exclude<Given, string>> = typeof entry === 'string' ? { label: entry } : entry;
    const key = typeof entry === 'string' ? entry : (spec.key ?? '');
    const { label = key, format, currency, child } = spec;
    const style = { format: format ?? (currency ? 'currency' : undefined), currency } satisfies Style;
    const hasValues = !!key || !child;
    const position = spec.key && isIndex(key) ? +key : valued;
    if (hasValues) valued++;
    const field = fieldReader(key || label);
    const read = (row: unknown) => {
      if (Array.isArray(row)) return row[position];
      return isContainer(row) ? field(row) : position ? undefined : row;
    };
    return {
      ...style,
      key: key || label,
      label,
      align: spec.align ?? (isNumeric(style) ? 'end' : 'start'),
      child,
      hasValues,
      read: (row) => (hasValues ? toValue(read(row)) : undefined),
      write: valueWriter(style, locale),
    };
  });
}
