import { isInvalid } from '../../../src/catalog/checks.js';
import { isDynamic } from '../../../src/catalog/expression.js';
import type { Scope } from '../../../src/model/scope.js';
import { equal } from '../../../src/shared/json.js';
import { perform } from '../../../src/surface/actions.js';
import type { Surface } from '../../../src/surface/surface.js';
import type { Mounted } from './mounted.js';
import { isStrayTap, type Presses } from './presses.js';

/** A further click of a double click is dropped for this long after an action went out. */
const DOUBLE_CLICK = 500;

const isWithin = (scope: Scope | undefined, outer: Scope): boolean =>
  !!scope && (scope === outer || isWithin(scope.parent, outer));

/** Decides whether the action that a person triggered on a surface goes ahead. */
export class Form {
  #actedAt = -Infinity;

  constructor(
    readonly surface: Surface,
    readonly mounted: (id?: string) => Iterable<Mounted>,
    readonly presses: Presses,
  ) {}

  /** Triggers an action, unless it is no longer the one that the person saw, or a check fails. */
  act(mount: Mounted, key: string, event?: Event): void {
    const { surface, presses } = this;
    const press = presses.take(mount);
    const seen = press?.revision ?? presses.shownRevision;
    const entry = surface.entries.get(mount.id);
    const action = entry?.component.actions?.get(key);
    if (!entry || !action || entry.actionsSince > seen || isStrayTap(event)) return;
    if (mount.busy || mount.disposed || !mount.scope.alive || surface.status === 'deleted') return;

    const { checks } = entry.component;
    if (checks && isInvalid(checks(mount.evaluation('binding')))) return this.#showFailures(mount);
    if (action.event && !action.event.wantResponse && this.#isSecondClick(event)) return;

    const evaluation = mount.evaluation('action');
    for (const [pressed, value] of press?.values ?? []) {
      for (const path of action.paths) if (equal(pressed, path)) evaluation.values?.set(path, value);
    }
    perform(action, evaluation, seen);
  }

  #showFailures(button: Mounted): void {
    button.touch();
    for (const other of this.mounted()) {
      if (!other.component.actions && isWithin(other.scope, button.scope)) other.touch();
    }
  }

  #isSecondClick(event: Event | undefined): boolean {
    const now = performance.now();
    if (event?.type === 'click' && (event as MouseEvent).detail > 1 && now - this.#actedAt < DOUBLE_CLICK) return true;
    this.#actedAt = now;
    return false;
  }
}

/** The buttons at or under `mount` that could submit `field`: in its row, in view, and no dialog's trigger. */
function buttonsIn(mount: Mounted, field: Mounted): Mounted[] {
  const { name } = mount;
  if (mount.scope !== field.scope || (name === 'Modal' && !mount.element.contains(field.element))) return [];
  if (name === 'Button')
    return mount.component.actions?.get('action')?.event && mount.element.getClientRects().length ? [mount] : [];
  const children =
    mount.children?.mounts.filter(({ placement }) => name !== 'Modal' || placement.slot !== 'trigger') ?? [];
  return children.flatMap((child) => buttonsIn(child, field));
}

/** Enter in a field: the nearest container that has buttons decides, and only if it leaves no doubt. */
export function submit(field: Mounted): void {
  const { value } = field.component.fields;
  const path = isDynamic(value) && value.path;
  const reads = ({ component }: Mounted) =>
    !!path &&
    component
      .actions!.get('action')!
      .paths.some(({ keys }) => keys.length && keys.every((key, i) => key === path.keys[i]));
  const isPrimary = ({ props }: Mounted) => props.variant === 'primary';

  for (let form = field.parent; form?.scope === field.scope; form = form.parent) {
    const buttons = buttonsIn(form, field);
    if (!buttons.length && form.name !== 'Modal') continue;
    // A row's only button is as likely to delete the row as to save it.
    const candidates = [buttons.filter(isPrimary), buttons.filter(reads), field.scope.parent ? [] : buttons];
    const [button, rival] = candidates.find((found) => found.length) ?? [];
    if (!rival) button?.act();
    return;
  }
}
