import { isInvalid, runChecks } from '../../src/catalog/checks.js';
import { isDynamic } from '../../src/catalog/environment.js';
import { equal } from '../../src/json.js';
import { perform } from '../../src/state/actions.js';
import type { Scope } from '../../src/state/scope.js';
import type { Mount } from './mount.js';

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
    entry!.actionsSince > seen ||
    mount.busy ||
    mount.disposed ||
    !scope.alive ||
    surface.status === 'deleted'
  )
    return;

  const { checks } = entry!.component;
  if (checks && isInvalid(runChecks(checks, mount.evaluation('binding')))) {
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

/** The buttons at or under `mount` that could submit `field`: in its row, in view, and no dialog's trigger. */
function buttonsIn(mount: Mount, field: Mount): Mount[] {
  const { name } = mount.definition;
  if (mount.scope !== field.scope || (name === 'Modal' && !mount.element.contains(field.element))) return [];
  if (name === 'Button')
    return mount.component.actions?.get('action')?.event && mount.element.getClientRects().length ? [mount] : [];
  const children = mount.children?.mounts.filter(({ slot }) => name !== 'Modal' || slot !== 'trigger') ?? [];
  return children.flatMap((child) => buttonsIn(child, field));
}

/** Enter in a field: the nearest container that has buttons decides, and only if it leaves no doubt. */
export function submit(field: Mount): void {
  const { value } = field.component.fields;
  const path = isDynamic(value) && value.path;
  const reads = ({ component }: Mount) =>
    !!path &&
    component
      .actions!.get('action')!
      .paths.some(({ keys }) => keys.length && keys.every((key, i) => key === path.keys[i]));
  const isPrimary = ({ props }: Mount) => props.variant === 'primary';

  for (let form = field.parent; form?.scope === field.scope; form = form.parent) {
    const buttons = buttonsIn(form, field);
    if (!buttons.length && form.definition.name !== 'Modal') continue;
    // A row's only button is as likely to delete the row as to save it.
    const candidates = [buttons.filter(isPrimary), buttons.filter(reads), field.scope.parent ? [] : buttons];
    const [button, rival] = candidates.find((found) => found.length) ?? [];
    if (!rival) button?.act();
    return;
  }
}
