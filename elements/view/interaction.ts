import { isInvalid } from '../../src/catalog/failure.js';
import { equal } from '../../src/json.js';
import { perform } from '../../src/state/actions.js';
import type { Scope } from '../../src/state/scope.js';
import type { Mount } from './mount.js';
import { isStrayTap } from './presses.js';

/** A further click of a double click is dropped for this long after an action went out. */
const DOUBLE_CLICK = 500;

const isWithin = (scope: Scope | undefined, outer: Scope): boolean =>
  !!scope && (scope === outer || isWithin(scope.parent, outer));

/** Triggers an action, unless it is no longer the one that the person saw. */
export function act(mount: Mount, key: string, event?: Event): void {
  const { view, scope } = mount;
  const { surface } = view;
  const press = view.presses.take(mount);
  const seen = press?.shown ?? view.revision;
  const entry = surface.entries.get(mount.id);
  const action = entry?.component.actions?.get(key);
  if (
    !action ||
    isStrayTap(event) ||
    entry!.actionsSince > seen ||
    mount.busy ||
    mount.disposed ||
    !scope.alive ||
    surface.status === 'deleted'
  )
    return;

  const { checks } = entry!.component;
  if (checks && isInvalid(checks(mount.evaluation('binding')))) {
    mount.touch();
    for (const other of view.mounts()) if (!other.component.actions && isWithin(other.scope, scope)) other.touch();
    return;
  }
  if (action.event && !action.event.wantResponse) {
    const now = performance.now();
    if (event?.type === 'click' && (event as MouseEvent).detail > 1 && now - view.actedAt < DOUBLE_CLICK) return;
    view.actedAt = now;
  }

  const evaluation = mount.evaluation('action');
  for (const [pressed, value] of press?.values ?? []) {
    for (const path of action.paths) if (equal(pressed, path)) evaluation.values?.set(path, value);
  }
  perform(action, evaluation, seen);
}
