import type { ChildLink } from '../../src/catalog/compiler.js';
import type { Component } from '../../src/catalog/component.js';
import type { Rows, Scope } from '../../src/model/scope.js';
import { WINDOW_COST, WINDOW_THRESHOLD } from '../../src/shared/budgets.js';
import { addTo } from '../../src/shared/collections.js';
import type { Job } from '../../src/surface/queue.js';
import { misplacement, tooMany } from '../../src/surface/structure.js';
import { focusedNear, move } from '../base/dom.js';
import type { RenderContext } from './context.js';
import { slotIn } from './item-scopes.js';
import { Mount } from './mount.js';
import { isOutOfSight } from './pacer.js';
import { fitRows, isEndless, isTooLong } from './template-limits.js';
import { ListWindow } from './virtual/list-window.js';
import { tabStops } from './virtual/tab-stops.js';

/** One child that should be in the DOM. A template row has a `key`, and has a `scope` only once it is in use. */
export interface Wanted {
  readonly component: Component;
  readonly slot: string;
  readonly position: number;
  readonly rows?: Rows;
  readonly key?: string;
  readonly scope: Scope | undefined;
  mount?: Mount;
}

/**
 * Keeps the light-DOM children of one element in step with its child links. A run lists the children that are wanted,
 * gives each the mount that it has already, and then walks the list once to move, take over or make each element.
 */
export class Children implements Job {
  mounts: Mount[] = [];
  window: ListWindow<Mount> | undefined;
  #links: readonly ChildLink[] = [];
  #rows: readonly (Rows | undefined)[] = [];
  #stale = false;
  #disposed = false;
  #list: HTMLElement | undefined;

  /** The root's `container` is the surface's frame, and it has no `owner`. */
  constructor(
    readonly context: RenderContext,
    readonly container: HTMLElement,
    readonly scope: Scope,
    readonly owner?: Mount,
  ) {}

  get depth(): number {
    return this.owner?.depth ?? 0;
  }

  /** The container is an element of the page's, not one of ours. */
  get isMapped(): boolean {
    return !!this.owner && !this.owner.Class;
  }

  /** Takes effect in the next `run`. */
  setLinks(links: readonly ChildLink[], rows: readonly (Rows | undefined)[] = []): void {
    this.#links = links;
    this.#rows = rows;
    this.#stale = true;
  }

  /** Runs in the next commit, after the owner has looked whether its links are still the same. */
  schedule(): void {
    this.#stale = true;
    this.context.queue.add('components', this.owner ?? this);
  }

  run(): void {
    const { mounts } = this.context;
    if (!this.#stale || this.#disposed || mounts.pauseIfLeaving(this)) return;
    this.#stale = false;
    mounts.incomplete.delete(this);
    const wanted: Wanted[] = [];
    if (!this.#links.every((link, i) => this.#want(link, this.#rows[i], wanted))) return;
    this.#wantInItems(wanted);
    const leaving = this.#match(wanted);
    const rowsFit = !this.#rows.some(Boolean) || fitRows(this, wanted, leaving);
    // Past a limit, what is on screen stays.
    if (!rowsFit && this.mounts.length) return;
    mounts.markLeaving(leaving);
    this.#place(rowsFit ? wanted : wanted.filter(({ rows }) => !rows));
    this.#markAsList(!!this.window || !!this.owner?.Class?.isList);
    this.window?.arrange(this.mounts.filter(({ slot }) => !slot));
    this.owner?.view.childrenUpdated?.();
  }

  /** Lets go of a child that has moved to another parent. */
  giveUp(mount: Mount): void {
    this.mounts = this.mounts.filter((other) => other !== mount);
    this.schedule();
  }

  dispose(): void {
    this.#disposed = true;
    this.context.mounts.incomplete.delete(this);
    this.#closeWindow();
    for (const mount of this.mounts) mount.dispose();
  }

  /** Adds the children of one link to `wanted`. Returns `false` if what is on screen should stay as it is. */
  #want({ slot, ids, when, each }: ChildLink, rows: Rows | undefined, wanted: Wanted[]): boolean {
    const { surface } = this.context;
    if (each || (when && !when(this.owner!.props))) return true;
    // Children that have not arrived take no room in a long list.
    if (ids.length > WINDOW_THRESHOLD && !ids.every((id) => surface.lookup(id))) {
      ids = ids.filter((id) => this.#component(id, 'same'));
    }
    if (rows && isTooLong(this, rows)) return false;
    if (rows && isEndless(this, ids[0]!, rows)) return true;
    const want = (position: number) => {
      const component = this.#component(ids[rows ? 0 : position]!, rows ? 'none' : 'same');
      const key = rows?.keyAt(position);
      if (component)
        wanted.push({ component, slot, position, rows, key, scope: rows ? rows.existing(key!) : this.scope });
    };
    const count = rows ? rows.count : ids.length;
    if (!slot && this.owner?.definition.windowed && count > WINDOW_THRESHOLD) {
      for (const position of this.#windowedPositions(ids, rows)) want(position);
    } else {
      if (!slot) this.#closeWindow();
      for (let position = 0; position < count; position++) want(position);
    }
    return true;
  }

  /** Adds the children that each of the owner's items has. */
  #wantInItems(wanted: Wanted[]): void {
    const scopes = this.owner?.items?.shown;
    if (!scopes) return;
    const children = this.#links.flatMap(({ slot, ids, each }) => {
      const component = each && this.#component(ids[0]!, 'any');
      return component ? [{ component, slot }] : [];
    });
    for (const scope of scopes.keys()) {
      for (const { component, slot } of children)
        wanted.push({ component, slot: slotIn(scope, slot), position: 0, scope });
    }
  }

  /**
   * The component to show for an id, unless it has not arrived, closes a cycle or may not sit here. `cycleScope` says
   * in which scope an ancestor of this id closes one: a template may repeat its ancestor, since its data ends.
   */
  #component(id: string, cycleScope: 'same' | 'any' | 'none'): Component | undefined {
    const { surface, mounts } = this.context;
    const component = surface.lookup(id)?.component;
    if (component?.links.length && cycleScope !== 'none') {
      for (
        let above = this.owner;
        above && (cycleScope === 'any' || above.scope === this.scope);
        above = above.parent
      ) {
        if (above.id === id) return undefined;
      }
    }
    if (component && !misplacement(this.owner?.component, component)) return component;
    mounts.incomplete.add(this);
    return undefined;
  }

  #windowedPositions(ids: readonly string[], rows: Rows | undefined): number[] {
    const { surface, host, queue, pacer, mounts } = this.context;
    const locate = ({ id, scope }: Mount) => {
      if (rows) return rows.positionOf(scope);
      return scope === this.scope ? ids.indexOf(id) : -1;
    };
    if (!this.window) {
      const { limits } = surface.state.settings;
      const rebuild = () => this.schedule();
      this.window = new ListWindow({ container: this.container, queue, pacer, host: host.element, limits, rebuild });
      // A list keeps its place on screen when its container is replaced, and when it has just grown long.
      const replaced = [...mounts.windowed].find(
        (other): other is Children =>
          other instanceof Children &&
          other.window!.rows.some((row) => locate(row) >= 0) &&
          mounts.pauseIfLeaving(other),
      );
      if (replaced) this.window.continueFrom(replaced.window!);
      else this.window.startFrom(this.mounts.filter(({ slot }) => !slot));
      mounts.windowed.add(this);
      pacer.spend(WINDOW_COST);
    }
    const stops = rows ? [] : tabStops(surface, ids);
    return this.window.positions(rows?.count ?? ids.length, locate, stops, mounts.keptAlive);
  }

  #closeWindow(): void {
    if (!this.window) return;
    this.window.dispose();
    this.window = undefined;
    this.context.mounts.windowed.delete(this);
  }

  /** Gives each wanted child its present mount, if it has one, and returns the other mounts. */
  #match(wanted: Wanted[]): Mount[] {
    if (!this.mounts.length) return [];
    // A listed child is known by its id, and a row by its scope.
    const keyOf = (id: string, scope: Scope | undefined) => (scope === this.scope ? id : scope);
    const unmatched = new Map<unknown, Mount[]>();
    for (const [order, mount] of this.mounts.entries()) {
      mount.order = order;
      addTo(unmatched, keyOf(mount.id, mount.scope), mount);
    }
    for (const child of wanted) {
      const { id, definition } = child.component;
      const candidates = unmatched.get(keyOf(id, child.scope)) ?? [];
      const index = candidates.findIndex((mount) => mount.id === id && mount.definition === definition);
      if (index >= 0) [child.mount] = candidates.splice(index, 1);
    }
    return [...unmatched.values()].flat();
  }

  /** Puts the children in order, moving none that is in order already, and never the one that has the focus. */
  #place(wanted: Wanted[]): void {
    const { container } = this;
    const focused = this.mounts.length > 1 ? focusedNear(container) : null;
    const fixed = focused ? wanted.find(({ mount }) => mount?.element.contains(focused))?.mount : undefined;
    // A mount stays where it is if its old order lies between these.
    let floor = -1;
    let ceiling = fixed?.order ?? Infinity;
    let previous: Element | undefined;
    let building = true;
    this.mounts = [];
    for (const child of wanted) {
      const next = () => (previous ? previous.nextSibling : container.firstChild);
      let { mount } = child;
      if (!mount) {
        building &&= this.#mayBuild(child, previous);
        mount = building ? this.#obtain(child, next()) : undefined;
        if (!mount) continue;
      } else if (mount.order > floor && mount.order <= ceiling) floor = mount.order;
      else move(container, mount.element, next());
      if (mount === fixed) ceiling = Infinity;
      mount.slot = child.slot;
      mount.position = child.position;
      this.mounts.push(mount);
      previous = mount.element;
      if (!child.mount) mount.run();
    }
  }

  /** Whether to build a child, which follows `previous`, in this frame. If not, the next frame goes on. */
  #mayBuild({ slot }: Wanted, previous: Element | undefined): boolean {
    const { pacer, mounts, focus } = this.context;
    if (this.window || this.owner?.rowWindow?.window || pacer.hasRoom(mounts.count)) return true;
    // Only its own element tells whether a tab or the like shows. What is in it is paced by that.
    if (slot && !this.owner?.items && pacer.afford(0)) return true;
    // The focus may be in a component that is moving to a place further on.
    if (mounts.anyLeaving && focus.focused) return true;
    const place = previous?.checkVisibility() ? previous : this.container;
    // Elements that are on their way out may be all that pushes this place off the screen.
    if (mounts.anyLeaving && isOutOfSight(place)) mounts.run();
    if (pacer.isUrgent(place)) return true;
    pacer.continueLater(() => this.schedule());
    return false;
  }

  /** Puts a mount for a child before `place`: the one that it has left behind elsewhere, or a new one. */
  #obtain({ component, rows, key, scope: known }: Wanted, place: Node | null): Mount | undefined {
    const { surface, pacer, mounts } = this.context;
    const { limits } = surface.state.settings;
    const isFull = mounts.count >= limits.elements;
    if (isFull && pacer.printing) return undefined;
    const scope = rows ? rows.row(key!) : known!;
    const moved = mounts.takeMoved(component, scope, this);
    if (moved) {
      move(this.container, moved.element, place);
      moved.moveTo(this);
      return moved;
    }
    try {
      if (isFull && !mounts.anyLeaving) throw tooMany(limits);
      const mount = new Mount(this.context, component, scope, this);
      this.container.insertBefore(mount.element, place);
      return mount;
    } catch (error) {
      surface.reportOnce(error);
      return undefined;
    }
  }

  /**
   * A List is a list to a screen reader, and so is any container whose rows must say where they are. The role goes
   * around the slot, because the element itself may be an item of an outer list.
   */
  #markAsList(isList: boolean): void {
    if (this.isMapped) return;
    if (isList && !this.#list?.isConnected) {
      const slot = this.container.shadowRoot?.querySelector('slot:not([name])');
      this.#list = Object.assign(document.createElement('div'), { role: 'list' });
      this.#list.style.display = 'contents';
      slot?.replaceWith(this.#list);
      if (slot) this.#list.append(slot);
    } else if (!isList && this.#list) {
      this.#list.replaceWith(...this.#list.childNodes);
      this.#list = undefined;
    }
    for (const mount of this.mounts) mount.isListItem = isList && !mount.slot;
  }
}
