import { takesInput } from '../catalog/catalog.js';
import { Compiler } from '../catalog/compiler.js';
import { childIdsOf } from '../catalog/component.js';
import { adopt } from '../json.js';
import type { Entry, Surface } from './surface.js';
import { compileEntries } from './update.js';

/** Whether showing `entry` early could cost the person something that a roll-back would not give back. */
function disturbs(entry: Entry, old: Entry, surface: Surface): boolean {
  const { definition } = old.component;
  if (takesInput(definition)) return true;
  if (![...surface.observers].some(({ focused }) => focused)) return false;
  const kept = new Set(childIdsOf(entry.component));
  return definition !== entry.component.definition || childIdsOf(old.component).some((id) => !kept.has(id));
}

/** Shows the finished components of a message that is still arriving. Their faults are reported with the message. */
export function preview(surface: Surface, components: unknown[]): void {
  const { dialect, context } = surface;
  const { settings } = context;
  try {
    const raws = adopt(components, settings.limits) as unknown[];
    const entries = compileEntries(raws, surface, dialect, new Compiler(settings, dialect.syntax)).filter((entry) => {
      const old = surface.entries.get(entry.component.id);
      return !old || (old !== entry && !disturbs(entry, old, surface));
    });
    surface.extendPreview(entries);
    context.changed(surface.id);
  } catch {
    // Past a limit, the message as a whole will be refused.
  }
}
