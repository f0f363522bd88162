/** The limits on templates. They depend on the data, so unlike those on listed children they are checked while drawing. */
import type { Rows } from '../../src/model/scope.js';
import { overLimit } from '../../src/shared/limits.js';
import { cycleAt, expansionOf, tooDeep, tooMany } from '../../src/surface/structure.js';
import type { Children, Wanted } from './children.js';
import type { Mount } from './mount.js';

const countMounts = (mounts: Mount[] = []): number =>
  mounts.reduce((count, { children }) => count + 1 + countMounts(children?.mounts), 0);

/** Reports a template that has too many items. */
export function isTooLong({ context, owner }: Children, { count }: Rows): boolean {
  const { limits } = context.surface.state.settings;
  if (count <= limits.templateItems) return false;
  owner?.report(overLimit(limits, 'templateItems', `The template has ${count} items`));
  return true;
}

/** Reports an ancestor that is already a row of this template over this list, which would go on for ever. */
export function isEndless({ context, owner }: Children, id: string, { list }: Rows): boolean {
  for (let above = owner; above?.scope.parent; above = above.parent) {
    if (above.id !== id || above.scope.cell.parent !== list) continue;
    context.surface.reportOnce(cycleAt(id));
    return true;
  }
  return false;
}

/** Whether the new rows fit the limits. A list that is being printed is cut short instead. */
export function fitRows(children: Children, wanted: Wanted[], leaving: Mount[]): boolean {
  const { surface, pacer, mounts } = children.context;
  const { limits } = surface.state.settings;
  const isTooDeep = children.depth >= limits.depth;
  let room = limits.elements - mounts.count + countMounts(leaving);
  const firstExcess = wanted.findIndex(({ component, rows, key, mount }) => {
    if (mount || !rows) return false;
    room -= expansionOf(surface, component.id, rows.model.peek([key!], rows.list), room);
    return room < 0 || isTooDeep;
  });
  if (firstExcess < 0) return true;
  if (pacer.printing) {
    for (const { mount } of wanted.splice(firstExcess)) if (mount) leaving.push(mount);
    return true;
  }
  if (room >= 0) {
    children.owner?.report(tooDeep(limits));
    return false;
  }
  mounts.incomplete.add(children);
  // Elements on their way out still count, so the answer may be another in the next frame.
  if (mounts.anyLeaving) pacer.continueLater(() => children.schedule());
  else children.owner?.report(tooMany(limits));
  return false;
}
