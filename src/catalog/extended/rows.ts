import { quote } from '../../shared/fault.js';
import { isContainer, own } from '../../shared/json.js';
import type { Items } from '../items.js';

/** Makes a function that gives a field of a row. A key that the row lacks may lead into it, as `customer.name` does. */
export function fieldReader(key: string): (row: unknown) => unknown {
  const keys = key.split(/[./]/).filter(Boolean);
  if (keys[0] !== key) return (row) => own(row, key) ?? keys.reduce(own, row);
  // Only a name that every object or array inherits needs the slower look at the row's own keys.
  return key in [] ? (row) => own(row, key) : (row) => (isContainer(row) ? row[key] : undefined);
}

/** The warning about a field of one item. `problem` continues "…, which". */
export const fieldWarning = (items: Items, index: number, key: string, value: unknown, problem: string): string =>
  `${quote(items.placeOf(index) + (key && `/${key}`))} holds ${quote(value)}, which ${problem}.`;
