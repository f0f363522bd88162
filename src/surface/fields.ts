import { childIdsOf, type Component } from '../catalog/component.js';
import { isDynamic } from '../catalog/expression.js';
import { equal } from '../shared/json.js';
import type { Keys, Path } from '../shared/pointer.js';
import type { Surface } from './surface.js';

/** The props that a component writes to the data model, each with its path. */
export function boundInputs({ definition, fields }: Component): [name: string, path: Path][] {
  return Object.entries(fields).flatMap(([name, field]) =>
    definition.props[name]?.traits.twoWay && isDynamic(field) && field.path ? [[name, field.path]] : [],
  );
}

/** The ids that the root leads to, whether or not they have arrived, and whether or not something hides them. */
export function reachableIds({ settings, entries }: Surface): Set<string> {
  const reached = new Set([settings.root ?? 'root']);
  for (const id of reached) {
    const entry = entries.get(id);
    if (entry) for (const child of childIdsOf(entry.component)) reached.add(child);
  }
  return reached;
}

/** Makes a test of whether some field of the surface is bound to a place. While components are missing, any may be. */
export function fieldTest(surface: Surface): (keys: Keys) => boolean {
  const entries = [...reachableIds(surface)].map((id) => surface.entries.get(id));
  if (entries.includes(undefined)) return () => true;
  const paths = entries.flatMap((entry) => boundInputs(entry!.component)).map(([, path]) => path);
  return (keys) =>
    paths.some((path) => {
      const isRelative = !path.absolute || path.itemFirst;
      return equal(path.keys, isRelative ? keys.slice(keys.length - path.keys.length) : keys);
    });
}
