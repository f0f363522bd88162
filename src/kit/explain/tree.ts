/** What is wrong with how the components of a surface refer to one another. */
import { childIdsOf } from '../../catalog/component.js';
import { quote, toFault } from '../../shared/fault.js';
import { type GraphFault, Structure } from '../../surface/structure.js';
import type { Surface } from '../../surface/surface.js';
import { type Finding, MOST_HINTS, warning } from './finding.js';
import { didYouMean, listOfNames, nearest } from './nearest.js';

export interface Tree {
  /** The root, or the component that was probably meant as one. */
  readonly top: string | undefined;
  /** Each id that it leads to, with the first component that names it. */
  readonly parents: ReadonlyMap<string, string | undefined>;
  /** The components that nothing refers to, and nothing ever did. */
  readonly loose: readonly string[];
}

function parentsUnder(top: string | undefined, { entries }: Surface): Map<string, string | undefined> {
  const parents = new Map<string, string | undefined>(top === undefined ? [] : [[top, undefined]]);
  for (const id of parents.keys()) {
    const entry = entries.get(id);
    for (const child of entry ? childIdsOf(entry.component) : []) if (!parents.has(child)) parents.set(child, id);
  }
  return parents;
}

export function treeOf(surface: Surface): Tree {
  const { entries, refused, settings } = surface;
  const children = new Set([...entries.values()].flatMap(({ component }) => childIdsOf(component)));
  const unnamed = [...entries].flatMap(([id, { wasDropped }]) => (children.has(id) || wasDropped ? [] : [id]));
  const { root } = settings;
  const largest = () =>
    unnamed
      .slice(0, MOST_HINTS)
      .map((id) => ({ id, size: parentsUnder(id, surface).size }))
      .sort((a, b) => b.size - a.size)[0]?.id;
  const wasSent = root !== undefined && (entries.has(root) || refused.has(root));
  const top = wasSent ? root : (nearest(root ?? 'root', unnamed) ?? largest());
  return { top, parents: parentsUnder(top, surface), loose: unnamed.filter((id) => id !== top) };
}

export function explainTree(surface: Surface, tree: Tree): Finding[] {
  const { entries, refused } = surface;
  const absent = [...tree.parents.keys()].filter((id) => !entries.has(id));
  const missing = absent.filter((id) => !refused.has(id));
  const unused = new Set(tree.loose);
  const children = missing.map((id, i) => {
    const onlyOne = missing.length === 1 && unused.size === 1 ? tree.loose[0] : undefined;
    const meant = i < MOST_HINTS ? (nearest(id, unused) ?? nearest(id, entries.keys()) ?? onlyOne) : undefined;
    unused.delete(meant!);
    const componentId = tree.parents.get(id);
    const problem = `refers to the child ${quote(id)}, but no component has that id.${didYouMean(meant)}`;
    return warning('MISSING_CHILDREN', `Component ${quote(componentId)} ${problem}`, { componentId, mention: id });
  });
  // The children of a refused component are not to blame.
  if (absent.length > missing.length) unused.clear();
  return [...explainRoot(surface, tree), ...children, ...graphFaults(surface), ...[...unused].map(explainUnused)];
}

function explainRoot({ id, entries, refused, settings: { root }, dialect }: Surface, { top }: Tree): Finding[] {
  if (root !== undefined && top === root) return [];
  const ids = [...entries.keys()];
  let problem = `has no component with the id ${quote(root)}, so nothing shows.`;
  if (root === undefined) problem = `shows nothing until a ${dialect.beginKey} names its root.${didYouMean(top)}`;
  else if (top !== undefined) problem += ` ${quote(top)} looks like its root: give it that id.`;
  else if (ids.length) problem += ` It has ${listOfNames(ids)}.`;
  else if (!refused.size) problem = `has no components, and so no root. Send them in ${dialect.componentsKey}.`;
  const about = top === undefined ? {} : { componentId: top, mention: top };
  return [warning('MISSING_ROOT', `Surface ${quote(id)} ${problem}`, about)];
}

function explainUnused(componentId: string): Finding {
  const message = `Nothing refers to component ${quote(componentId)}, so it does not show. Name it as a child.`;
  return warning('UNUSED_COMPONENT', message, { componentId });
}

/** Cycles, and children that may not sit where they do. */
function graphFaults({ entries, settings: { root }, state }: Surface): Finding[] {
  const all = new Map([...entries.keys()].map((id) => [id, undefined]));
  let faults: GraphFault[];
  try {
    const structure = new Structure((id) => entries.get(id)?.component);
    faults = root === undefined ? [] : structure.check(root, all, state.settings.limits);
  } catch (error) {
    faults = [toFault(error)];
  }
  return faults.map(({ code, message, componentId }) => ({ severity: 'error', code, message, componentId }));
}
