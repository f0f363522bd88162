import { startsWith } from '../../../src/shared/pointer.js';
import { boundInputs } from '../../../src/surface/fields.js';
import type { Mounted } from './mounted.js';

/** The buttons at or under `mount` that could submit `field`: in its row, in view, and no dialog's trigger. */
function buttonsIn(mount: Mounted, field: Mounted): Mounted[] {
  const { name } = mount;
  if (mount.scope !== field.scope || (name === 'Modal' && !mount.element.contains(field.element))) return [];
  if (name.endsWith('Button'))
    return mount.component.actions?.get('action')?.event && mount.element.getClientRects().length ? [mount] : [];
  const children =
    mount.children?.mounts.filter(({ placement }) => name !== 'Modal' || placement.slot !== 'trigger') ?? [];
  return children.flatMap((child) => buttonsIn(child, field));
}

/** Enter in a field: the nearest container that has buttons decides, and only if it leaves no doubt. */
export function submit(field: Mounted): void {
  const [, path] = boundInputs(field.component)[0] ?? [];
  const reads = ({ component }: Mounted) =>
    !!path && component.actions!.get('action')!.paths.some(({ keys }) => keys.length && startsWith(path.keys, keys));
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
