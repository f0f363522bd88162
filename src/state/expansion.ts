import { isContainer, own } from '../json.js';
import { WINDOW_THRESHOLD } from '../limits.js';
import type { Surface } from './surface.js';

/** About how many rows of a windowed list are there at a time. */
const TYPICAL_WINDOW = 30;

/**
 * How many elements a component makes for one template item, counted from the data without making any. It stops
 * once it is past `room`, so nested templates that multiply are refused quickly.
 */
export function expansionOf(surface: Surface, rootId: string, rootItem: unknown, room: number): number {
  const above = new Set<string>();
  let total = 0;
  const count = (id: string, item: unknown) => {
    const component = surface.lookup(id)?.component;
    total++;
    if (!component?.links.length || above.has(id)) return;
    above.add(id);
    for (const { ids, path } of component.links) {
      const list = path && (path.absolute ? surface.model.peek(path.keys) : path.keys.reduce(own, item));
      const items = !path ? ids : Array.isArray(list) ? list : isContainer(list) ? Object.values(list) : [];
      const shown = component.definition.windowed && items.length > WINDOW_THRESHOLD ? TYPICAL_WINDOW : items.length;
      for (let i = 0; i < shown && total <= room; i++) count(ids[path ? 0 : i]!, path ? items[i] : item);
    }
    above.delete(id);
  };
  count(rootId, rootItem);
  return total;
}
