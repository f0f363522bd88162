import type { Component } from '../catalog/component.js';
import { WINDOW_THRESHOLD, WINDOW_TYPICAL_ROWS } from '../shared/budgets.js';
import { Fault, quote } from '../shared/fault.js';
import { isContainer, own } from '../shared/json.js';
import { type Limits, overLimit } from '../shared/limits.js';
import type { Surface } from './surface.js';

/** A fault of the graph, which may lie in a component of an earlier message. */
export type GraphFault = Fault & { componentId?: string };

/** Why `child` may not sit in `parent`, or at the root if there is no parent. */
export function misplacement(parent: Component | undefined, child: Component): Fault | undefined {
  const { name, allowedParents } = child.definition;
  const { name: place = 'Surface', allowedChildren } = parent?.definition ?? {};
  const refuse = (code: string, rule: string, names: readonly string[]) =>
    new Fault(
      code,
      `Component ${quote(child.id)} (${name}) cannot be in a ${place}. ${rule}: ${names.join(', ')}.`,
      '/components',
    );
  if (allowedParents?.includes(place) === false) return refuse('UNALLOWED_PARENT', 'Allowed parents', allowedParents);
  if (allowedChildren?.includes(name) === false) return refuse('UNALLOWED_CHILD', 'Allowed children', allowedChildren);
  return undefined;
}

export const cycleAt = (id: string): Fault =>
  new Fault('INTEGRITY_ERROR', `Component ${quote(id)} contains itself. The cycle is cut; remove the reference to it.`);

export const tooDeep = (limits: Limits): Fault => overLimit(limits, 'depth', 'The components are nested too deeply');

export const tooMany = (limits: Limits): Fault =>
  overLimit(limits, 'elements', 'The surface expands to too many elements');

/** After this many visits to components that were reached before, the graph may be one that multiplies. */
const SUSPICIOUS_REVISITS = 200;

/** The least that a graph expands to, in one step for each edge however often its components are shared. */
function leastExpansion(root: string, lookup: (id: string) => Component | undefined, maxDepth: number): number {
  const sizes = new Map<string, number>();
  const sizeOf = (id: string, depth: number): number => {
    const known = sizes.get(id);
    if (known) return known;
    let size = 1;
    // This first answer ends a cycle.
    sizes.set(id, size);
    for (const { ids } of (depth < maxDepth && lookup(id)?.links) || []) {
      for (const child of ids) size += sizeOf(child, depth + 1);
    }
    sizes.set(id, size);
    return size;
  };
  return sizeOf(root, 1);
}

interface Reach {
  /** How many times the component shows, with one row for each template. */
  count: number;
  depth: number;
}

/**
 * Finds cycles, and refuses a graph that is too deep or expands too far, before any element exists. It keeps upper
 * bounds, so a message pays only for the edges that it adds; only when a bound is passed is the whole graph walked.
 */
export class Structure {
  /** The steps of whole walks since the owner last set this to zero. */
  walked = 0;
  #reach = new Map<string, Reach>();
  #total = 0;
  /** Composition constraints depend on both ends of an edge, so a surface that has any is always walked whole. */
  #constrained = false;

  constructor(readonly lookup: (id: string) => Component | undefined) {}

  forget(): void {
    this.#reach = new Map();
    this.#total = 0;
  }

  /** `replaced` has each changed id with its earlier definition. Throws past a limit; returns the other faults. */
  check(root: string, replaced: ReadonlyMap<string, Component | undefined>, limits: Limits): GraphFault[] {
    const faults = new Map<string, GraphFault>();
    /** The ancestors, each with the number of item-relative templates above it: data, not a cycle, ends those. */
    const above = new Map<string, number>();

    let revisits = 0;

    const visit = (id: string, parent: Component | undefined, count: number, depth: number, templates: number) => {
      this.#total += count;
      if (this.#total > limits.elements) throw tooMany(limits);
      if (above.has(id)) {
        if (above.get(id) === templates && !faults.has(id))
          faults.set(id, Object.assign(cycleAt(id), { componentId: parent?.id }));
        return;
      }
      const reach = this.#reach.get(id);
      if (reach && ++revisits === SUSPICIOUS_REVISITS && !this.#constrained) {
        if (leastExpansion(root, this.lookup, limits.depth) > limits.elements) throw tooMany(limits);
      }
      if (reach) Object.assign(reach, { count: reach.count + count, depth: Math.max(reach.depth, depth) });
      else this.#reach.set(id, { count, depth });
      const component = this.lookup(id);
      if (!component) return;
      const fault = this.#constrained && misplacement(parent, component);
      if (fault) faults.set(fault.message, Object.assign(fault, { componentId: id }));
      else expand(component, count, depth, templates);
    };

    const expand = (
      component: Component,
      count: number,
      depth: number,
      templates: number,
      known?: Map<string, number>,
    ) => {
      if (depth > limits.depth) throw tooDeep(limits);
      if (!component.links.length) return;
      above.set(component.id, templates);
      for (const { ids, path } of component.links) {
        const isRelative = path && (!path.absolute || path.itemFirst);
        const inner = isRelative ? templates + 1 : templates;
        for (const id of ids) {
          const times = known?.get(id);
          if (times) known!.set(id, times - 1);
          else visit(id, component, count, depth + 1, inner);
        }
      }
      above.delete(component.id);
    };

    const reached: [Component, Reach][] = [];
    replaced.forEach((_, id) => {
      const component = this.lookup(id)!;
      const { allowedParents, allowedChildren } = component.definition;
      this.#constrained ||= !!(allowedParents ?? allowedChildren);
      const reach = this.#reach.get(id);
      if (reach) reached.push([component, { ...reach }]);
    });
    if (this.#total && !this.#constrained) {
      try {
        for (const [component, { count, depth }] of reached) {
          const known = new Map<string, number>();
          for (const { ids } of replaced.get(component.id)?.links ?? []) {
            for (const id of ids) known.set(id, (known.get(id) ?? 0) + 1);
          }
          expand(component, count, depth, 0, known);
        }
        // The bounds include edges that are gone, so a cycle among them may be gone too.
        if (!faults.size) return [];
      } catch {
        // A bound is passed, which does not yet mean that the limit is.
      }
      revisits = 0;
      above.clear();
      faults.clear();
    }
    this.forget();
    try {
      visit(root, undefined, 1, 1, 0);
    } catch (error) {
      this.forget();
      throw error;
    }
    this.walked += this.#total;
    return [...faults.values()];
  }
}

/**
 * How many elements a component makes for one template item, counted from the data without making any. It stops
 * once it is past `room`, so nested templates that multiply are refused quickly.
 */
export function expansionOf(surface: Surface, rootId: string, rootItem: unknown, room: number): number {
  const above = new Set<string>();
  let total = 0;
  const count = (id: string, item: unknown) => {
    const component = surface.lookup(id)?.component;
    total++;
    if (!component?.links.length || above.has(id)) return;
    above.add(id);
    for (const { ids, path } of component.links) {
      const list = path && (path.absolute ? surface.model.peek(path.keys) : path.keys.reduce(own, item));
      const items = !path ? ids : Array.isArray(list) ? list : isContainer(list) ? Object.values(list) : [];
      const shown =
        component.definition.windowed && items.length > WINDOW_THRESHOLD ? WINDOW_TYPICAL_ROWS : items.length;
      for (let i = 0; i < shown && total <= room; i++) count(ids[path ? 0 : i]!, path ? items[i] : item);
    }
    above.delete(id);
  };
  count(rootId, rootItem);
  return total;
}
