import { childIdsOf, type Component } from '../../src/catalog/component.js';
import type { Scope } from '../../src/model/scope.js';
import type { Job } from '../../src/surface/queue.js';
import type { Surface } from '../../src/surface/surface.js';
import type { Children } from './children.js';
import type { Mount } from './mount.js';
import type { RowWindow } from './row-window.js';

const childIds = new WeakMap<Component, Set<string>>();

function hasChild(component: Component, id: string): boolean {
  if (!childIds.has(component)) childIds.set(component, new Set(childIdsOf(component)));
  return childIds.get(component)!.has(id);
}

/**
 * The mounts of one surface in one host, and their way from one parent to another.
 *
 * A component that moves must keep its element, with its focus and scroll position, whichever of its two parents runs
 * first. So a mount that its parent drops is only *leaving*: it stays in the DOM until the commit's `remove` phase, and
 * until then another parent can take it, or anything under it. A parent that runs first takes it from the old one.
 */
export class Mounts implements Job {
  /** How many there are. */
  count = 0;
  /** Containers with a child that cannot be shown yet. */
  readonly incomplete = new Set<Children>();
  readonly windowed = new Set<Children | RowWindow>();
  /** Elements that ask for their row to stay in the DOM. */
  readonly keptAlive = new Set<Element>();
  readonly #byId = new Map<string, Set<Mount>>();
  readonly #byScope = new Map<Scope, Map<string, Mount>>();
  readonly #leaving = new Set<Mount>();
  /** Containers under a leaving mount. They must not rebuild what another parent has taken from them. */
  readonly #paused = new Set<Children>();

  constructor(readonly surface: Surface) {}

  get anyLeaving(): boolean {
    return this.#leaving.size > 0;
  }

  /** The mounts of one component, or of all. */
  *all(id?: string): Iterable<Mount> {
    if (id !== undefined) yield* this.#byId.get(id) ?? [];
    else for (const mounts of this.#byId.values()) yield* mounts;
  }

  add(mount: Mount): void {
    const { id, scope } = mount;
    this.count++;
    if (!this.#byId.has(id)) this.#byId.set(id, new Set());
    this.#byId.get(id)!.add(mount);
    if (!this.#byScope.has(scope)) this.#byScope.set(scope, new Map());
    const inScope = this.#byScope.get(scope)!;
    if (!inScope.has(id)) inScope.set(id, mount);
  }

  delete(mount: Mount): void {
    const { id, scope } = mount;
    this.count--;
    this.keptAlive.delete(mount.element);
    const sameId = this.#byId.get(id);
    sameId?.delete(mount);
    if (!sameId?.size) this.#byId.delete(id);
    const inScope = this.#byScope.get(scope);
    if (inScope?.get(id) === mount) inScope.delete(id);
    if (!inScope?.size) this.#byScope.delete(scope);
  }

  markLeaving(mounts: readonly Mount[]): void {
    for (const mount of mounts) this.#leaving.add(mount);
    if (mounts.length) this.surface.state.queue.add('remove', this);
  }

  /** Whether `children` lie under a leaving mount. If so, they run again once that may have found a parent. */
  pauseIfLeaving(children: Children): boolean {
    for (let above = children.owner; above && this.anyLeaving; above = above.parent) {
      if (!this.#leaving.has(above)) continue;
      this.#paused.add(children);
      return true;
    }
    return false;
  }

  /** Takes the mount that a component has left behind elsewhere, if it has, for a place among `taker`. */
  takeMoved({ id, definition }: Component, scope: Scope, taker: Children): Mount | undefined {
    const mount = this.#byScope.get(scope)?.get(id);
    if (mount?.definition !== definition || this.#isWanted(mount) || mount.element.contains(taker.container))
      return undefined;
    // Whether a mapped element has a frame depends on its parent.
    if (!mount.Class && mount.siblings.isMapped !== taker.isMapped) return undefined;
    for (const children of this.#paused) children.schedule();
    this.#paused.clear();
    if (!this.#leaving.delete(mount)) mount.siblings.giveUp(mount);
    return mount;
  }

  /** Removes the leaving mounts. */
  run(): void {
    for (const mount of this.#leaving) {
      mount.element.remove();
      mount.dispose();
    }
    this.#leaving.clear();
    this.#paused.clear();
  }

  /** Whether the components as they are now still lead from the root to this mount. */
  #isWanted(mount: Mount): boolean {
    const { parent, id } = mount;
    if (this.#leaving.has(mount)) return false;
    if (!parent) return id === this.surface.settings.root;
    const component = this.surface.lookup(parent.id)?.component;
    return component?.definition === parent.definition && hasChild(component, id) && this.#isWanted(parent);
  }
}
