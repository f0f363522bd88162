import { overLimit } from '../../src/limits.js';
import { expansionOf } from '../../src/state/expansion.js';
import type { Rows } from '../../src/state/rows.js';
import { cycleAt, tooDeep, tooMany } from '../../src/state/structure.js';
import type { Children, Wanted } from './children.js';
import type { Mount } from './mount.js';

const sizeOf = (mounts: Mount[] = []): number =>
  mounts.reduce((size, { children }) => size + 1 + sizeOf(children?.mounts), 0);

/** Reports a template that has too many items. */
export function isTooLong({ view: { limits }, owner }: Children, { count }: Rows): boolean {
  if (count <= limits.templateItems) return false;
  owner?.report(overLimit(limits, 'templateItems', `The template has ${count} items`));
  return true;
}

/** Reports an ancestor that is already a row of this template over this list, which would go on for ever. */
export function repeats({ view, owner }: Children, id: string, { list }: Rows): boolean {
  for (let above = owner; above?.scope.parent; above = above.parent) {
    if (above.id !== id || above.scope.cell.parent !== list) continue;
    view.surface.reportOnce(cycleAt(id));
    return true;
  }
  return false;
}

/**
 * Whether the new rows fit the limits. Listed children were checked when their message arrived. A list that is being
 * printed is cut short instead.
 */
export function hasRoom(children: Children, wanted: Wanted[], leaving: Mount[]): boolean {
  const { view, owner, depth } = children;
  const { surface, limits } = view;
  let room = limits.elements - view.count + sizeOf(leaving);
  const fitting = wanted.findIndex(({ component, rows, key, mount }) => {
    if (mount || !rows) return false;
    room -= expansionOf(surface, component.id, surface.model.peek([key!], rows.list), room);
    return room < 0 || depth > limits.depth;
  });
  if (fitting < 0) return true;
  if (view.printing) {
    for (const { mount } of wanted.splice(fitting)) if (mount) leaving.push(mount);
    return true;
  }
  if (room >= 0) return (owner?.report(tooDeep(limits)), false);
  view.incomplete.add(children);
  // Elements on their way out still count, so the answer may be another in the next frame.
  if (view.orphans.any) view.queue.later(children);
  else owner?.report(tooMany(limits));
  return false;
}
