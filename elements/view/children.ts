import type { ChildLink } from '../../src/catalog/compiler.js';
import type { Component } from '../../src/catalog/component.js';
import { WINDOW_THRESHOLD } from '../../src/limits.js';
import type { Job } from '../../src/state/queue.js';
import type { Rows } from '../../src/state/rows.js';
import type { Scope } from '../../src/state/scope.js';
import { misplacement } from '../../src/state/structure.js';
import { focusedNear, move, setAttribute } from './dom.js';
import type { Dormancy } from './dormancy.js';
import { editing, windowing } from './gate.js';
import type { Mount } from './mount.js';
import type { SurfaceView } from './surface-view.js';
import type { ListWindow } from './window.js';

/** One child that should be in the DOM. A template row has a `key`, and has a scope only once it is in use. */
export interface Wanted {
  readonly component: Component;
  readonly slot: string;
  readonly position: number;
  readonly rows?: Rows;
  readonly key?: string;
  mount?: Mount;
}

/** Fewer children than this are not worth leaving dormant. */
const MIN_DORMANT = 60;

/** Firefox gives a screen reader no text for a dormant row, and in Safari one that wakes above the screen shifts it. */
const allowsDormancy = () => navigator.userAgent.includes('Chrome/');

/** Keeps the light-DOM children of one element in step with its child links, by identity. */
export class Children implements Job {
  mounts: Mount[] = [];
  window: ListWindow | undefined;
  #links: readonly ChildLink[] = [];
  #rows: readonly (Rows | undefined)[] = [];
  #isList = false;
  #dormancy: Dormancy | undefined;

  constructor(
    readonly view: SurfaceView,
    readonly element: HTMLElement,
    readonly scope: Scope,
    readonly owner?: Mount,
  ) {}

  /** Runs after its owner, and before its children. */
  get depth(): number {
    return (this.owner?.depth ?? 0) + 0.5;
  }

  update(links: readonly ChildLink[], rows: readonly (Rows | undefined)[] = []): void {
    this.#links = links;
    this.#rows = rows;
    this.run();
  }

  run(): void {
    const { view, owner } = this;
    if (owner?.disposed || view.disposed || !this.scope.alive || view.gate.holds(this) || view.orphans.park(this))
      return;
    view.incomplete.delete(this);
    const wanted: Wanted[] = [];
    if (!this.#links.every((link, i) => this.#list(link, this.#rows[i], wanted))) return;
    const leaving = this.#claim(wanted);
    const hasRoom = !this.#rows.some(Boolean) || editing.module!.hasRoom(this, wanted, leaving);
    // Past a limit, what is on screen stays.
    if (!hasRoom && this.mounts.length) return;
    view.orphans.add(leaving);
    this.#place(wanted, hasRoom);
    this.#announce();
    this.window?.arrange(this.mounts);
    owner?.element.childrenUpdated?.();
  }

  /** Gives up a child that has moved to another parent. */
  yield(mount: Mount): void {
    this.mounts = this.mounts.filter((other) => other !== mount);
    this.view.queue.add(this);
  }

  dispose(): void {
    this.view.incomplete.delete(this);
    this.window?.dispose();
    this.#dormancy?.dispose();
    for (const mount of this.mounts) mount.dispose();
  }

  /** Adds the children of one link to `wanted`. Returns `false` if what is on screen should stay as it is. */
  #list({ slot, ids, path }: ChildLink, rows: Rows | undefined, wanted: Wanted[]): boolean {
    const { view, owner } = this;
    // Its chunk did not load.
    if (path && !rows) return true;
    // Children that have not arrived take no room in a long list.
    if (ids.length > WINDOW_THRESHOLD && !ids.every((id) => view.surface.lookup(id)))
      ids = ids.filter((id) => this.#component(id, true));
    const count = rows ? rows.count : ids.length;
    if (rows && editing.module!.isTooLong(this, rows)) return false;
    if (rows && editing.module!.repeats(this, ids[0]!, rows)) return true;
    const add = (position: number) => {
      const key = rows?.keyAt(position);
      const component = this.#component(ids[rows ? 0 : position]!, !rows);
      if (component) wanted.push({ component, slot, position, rows, key });
    };
    const isLong = !slot && owner?.definition.windowed && count > WINDOW_THRESHOLD;
    const module = isLong && windowing.get(view.gate);
    if (module) {
      module.positionsFor(this, ids, rows).forEach(add);
    } else {
      if (!slot) this.window = void this.window?.dispose();
      for (let position = 0; position < count; position++) add(position);
    }
    return true;
  }

  /** The component to show for an id, unless it has not arrived, closes a cycle or may not sit here. */
  #component(id: string, sameScope: boolean): Component | undefined {
    const { view, owner } = this;
    const component = view.surface.lookup(id)?.component;
    if (!component) return void view.incomplete.add(this);
    if (sameScope && component.links.length) {
      for (let above = owner; above?.scope === this.scope; above = above.parent) if (above.id === id) return undefined;
    }
    if (!misplacement(owner?.component, component)) return component;
    view.incomplete.add(this);
    return undefined;
  }

  /** Gives each wanted child its present mount, if it has one, and returns the other mounts. */
  #claim(wanted: Wanted[]): Mount[] {
    const { mounts, scope } = this;
    if (!mounts.length) return [];
    const keyOf = (id: string, its: Scope | undefined) => (its === scope ? id : its);
    const spare = new Map<unknown, Mount[]>();
    mounts.forEach((mount, order) => {
      mount.order = order;
      const key = keyOf(mount.id, mount.scope);
      if (!spare.get(key)?.push(mount)) spare.set(key, [mount]);
    });
    for (const child of wanted) {
      const { id, definition } = child.component;
      const candidates = spare.get(keyOf(id, child.rows ? child.rows.existing(child.key!) : scope));
      if (candidates?.[0]?.id === id && candidates[0].definition === definition) child.mount = candidates.shift();
    }
    return [...spare.values()].flat();
  }

  /** Puts the children in order, moving none that is in order already, and never the one that has the focus. */
  #place(wanted: Wanted[], hasRoom: boolean): void {
    const { view, element, owner } = this;
    const focused = this.mounts.length > 1 && focusedNear(element);
    const pivot = focused && wanted.find(({ mount }) => mount?.element.contains(focused))?.mount;
    let ceiling = pivot ? pivot.order : Infinity;
    let floor = -1;
    let previous: Element | undefined;
    let building = true;
    const mounts: Mount[] = (this.mounts = []);
    const next = () => (previous ? previous.nextSibling : element.firstChild);
    for (let i = 0; i < wanted.length; i++) {
      const child = wanted[i]!;
      let { mount } = child;
      const arrives = !mount;
      if (!mount) {
        if (child.rows && !hasRoom) continue;
        if (building && previous && !this.window && view.postpones(this, previous)) building = false;
        if (building && !this.window && !view.mayBuild(previous ?? element)) {
          building = false;
          this.#continueLater(wanted.length - i);
        }
        if (!building || (view.printing && view.count >= view.limits.elements)) continue;
        mount = view.obtain(child.component, child.rows ? child.rows.row(child.key!) : this.scope, this, next());
        if (!mount) continue;
        mount.parent = owner;
        this.#deepen(mount);
      } else if (mount.order > floor && mount.order <= ceiling) floor = mount.order;
      else move(element, mount.element, next());
      if (mount.slot !== child.slot) setAttribute(mount.element, 'slot', (mount.slot = child.slot) || false);
      if (mount === pivot) ceiling = Infinity;
      mount.position = child.position;
      mounts.push(mount);
      previous = mount.element;
      if (!arrives) continue;
      if (!this.window && wanted.length > MIN_DORMANT) this.#dormancy?.add(mount, wanted.length - 1 - i);
      mount.run();
    }
  }

  /** Builds the `remaining` children, which are below the screen, in later frames. */
  #continueLater(remaining: number): void {
    const { view, owner } = this;
    const resume = () => view.queue.later(this);
    if (this.#dormancy || remaining < MIN_DORMANT || !owner?.definition.windowed || !allowsDormancy()) return resume();
    const measured = windowing.load().then(({ Dormancy }) => (this.#dormancy ??= Dormancy.of(this.mounts)));
    view.incomplete.add(this);
    view.wait(measured, resume);
  }

  /** Under other ancestors, a cycle is cut at another place. */
  #deepen(mount: Mount): void {
    const { parent, children } = mount;
    mount.depth = (parent?.depth ?? 0) + 1;
    if (!children) return;
    this.view.queue.add(children);
    for (const child of children.mounts) this.#deepen(child);
  }

  /** A List is a list to a screen reader, and so is any container whose rows must say where they are. */
  #announce(): void {
    const { owner, window } = this;
    const isList = !!window || (owner?.definition.name === 'List' && !!owner.definition.basic);
    if (isList !== this.#isList) {
      // On the slot, because the element itself may be an item of an outer list.
      const slot = this.element.shadowRoot?.querySelector('slot:not([name])');
      this.#isList = isList;
      if (slot && slot.parentElement?.role !== 'list') setAttribute(slot, 'role', isList && 'list');
    }
    for (const mount of this.mounts) {
      const listed = isList && !mount.slot;
      if (mount.listed === listed) continue;
      mount.listed = listed;
      mount.describe();
    }
  }
}
