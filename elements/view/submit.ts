import { isDynamic } from '../../src/catalog/environment.js';
import type { Mount } from './mount.js';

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
