import { addTo } from '../../../src/shared/collections.js';

/** A row with a key, and the nodes that it has in its container. */
export interface KeyedRow {
  readonly key: unknown;
  readonly nodes: readonly Element[];
}

/**
 * Makes `container` hold a row for each of `keys`, in that order. A row whose key stays keeps its nodes, and the one
 * that has the focus is never moved, since moving would take that away.
 */
export function placeRows<Key, R extends KeyedRow>(
  container: Element,
  before: readonly R[],
  keys: readonly Key[],
  make: (key: Key) => R,
): R[] {
  const spare = new Map<unknown, R[]>();
  for (const row of before) addTo(spare, row.key, row);
  const rows = keys.map((key) => spare.get(key)?.shift() ?? make(key));
  for (const left of spare.values()) for (const { nodes } of left) for (const node of nodes) node.remove();

  const focused = container.querySelector(':scope > :focus-within');
  let next = container.firstElementChild;
  for (const node of rows.flatMap(({ nodes }) => nodes)) {
    if (node === next || node === focused) next = node.nextElementSibling;
    else container.insertBefore(node, next);
  }
  return rows;
}
