import type { Surface } from '../../../src/surface/surface.js';

const PASSIVE = /^(?:Text|Image|Icon|Divider|Row|Column|List|Card)$/;

const known = new WeakMap<readonly string[], [revision: number, stops: number[]]>();

/** The positions of those among `ids` that may hold something for the Tab key to stop at. */
export function tabStops(surface: Surface, ids: readonly string[]): number[] {
  const [revision, earlier] = known.get(ids) ?? [];
  if (revision === surface.revision) return earlier!;
  const answers = new Map<string, boolean>();
  const isStop = (id: string): boolean => {
    const component = surface.lookup(id)?.component;
    if (!component) return false;
    if (!component.definition.basic || !PASSIVE.test(component.definition.name)) return true;
    if (component.links.length && !answers.has(id)) {
      // The first answer ends a cycle.
      answers.set(id, false);
      const holdsStop = component.links.some((link) => link.ids.some(isStop));
      answers.set(id, holdsStop);
    }
    return !!answers.get(id);
  };
  const stops = [...ids.keys()].filter((position) => isStop(ids[position]!));
  known.set(ids, [surface.revision, stops]);
  return stops;
}
