import type { ChildLink } from '../../src/catalog/compiler.js';
import type { Component } from '../../src/catalog/component.js';
import { overLimit } from '../../src/limits.js';
import { expansionOf, WINDOW_THRESHOLD } from '../../src/state/expansion.js';
import type { Job } from '../../src/state/queue.js';
import type { Entries, Scope } from '../../src/state/scope.js';
import { cycleAt, misplacement, tooDeep, tooMany } from '../../src/state/structure.js';
import { focusedNear, move, setAttribute } from './dom.js';
import { windowing } from './gate.js';
import type { Mount } from './mount.js';
import type { SurfaceView } from './surface-view.js';
import type { Dormancy, ListWindow } from './window.js';

/** One child that should be in the DOM. A template row has a `key`, and has a scope only once it is in use. */
interface Wanted {
  readonly component: Component;
  readonly slot: string;
  readonly position: number;
  readonly entries?: Entries;
  readonly key?: string;
  mount?: Mount;
}

/** Fewer children than this are not worth leaving dormant. */
const MIN_DORMANT = 10;

const sizeOf = (mounts: Mount[] = []): number =>
  mounts.reduce((size, { children }) => size + 1 + sizeOf(children?.mounts), 0);

/** Keeps the light-DOM children of one element in step with its child links, by identity. */
export class Children implements Job {
  mounts: Mount[] = [];
  window: ListWindow | undefined;
  #links: readonly ChildLink[] = [];
  #entries: readonly (Entries | undefined)[] = [];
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

  update(links: readonly ChildLink[], entries: readonly (Entries | undefined)[] = []): void {
    this.#links = links;
    this.#entries = entries;
    this.run();
  }

  run(): void {
    const { view, owner } = this;
    if (owner?.disposed || view.disposed || !this.scope.alive || view.gate.holds(this) || view.orphans.park(this))
      return;
    view.incomplete.delete(this);
    const wanted: Wanted[] = [];
    if (!this.#links.every((link, i) => this.#list(link, this.#entries[i], wanted))) return;
    const leaving = this.#claim(wanted);
    const hasRoom = this.#hasRoom(wanted, leaving);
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
  #list({ slot, ids }: ChildLink, entries: Entries | undefined, wanted: Wanted[]): boolean {
    const { view, owner } = this;
    const { limits } = view;
    // Children that have not arrived take no room in a long list.
    if (ids.length > WINDOW_THRESHOLD && !ids.every((id) => view.surface.lookup(id)))
      ids = ids.filter((id) => this.#component(id, true));
    const count = entries ? entries.count : ids.length;
    if (entries && count > limits.templateItems) {
      owner?.report(overLimit(limits, 'templateItems', `The template has ${count} items`));
      return false;
    }
    if (entries && this.#repeats(ids[0]!, entries)) return true;
    const add = (position: number) => {
      const key = entries?.keyAt(position);
      const component = this.#component(ids[entries ? 0 : position]!, !entries);
      if (component) wanted.push({ component, slot, position, entries, key });
    };
    const isLong = !slot && owner?.definition.windowed && count > WINDOW_THRESHOLD;
    const module = isLong && windowing.get(view.gate);
    if (module) {
      const locate = ({ id, scope }: Mount) => {
        if (!entries) return scope === this.scope ? ids.indexOf(id) : -1;
        const { key } = scope.cell;
        return scope === this.scope.existingRow(entries.list, key) ? entries.positionOf(key) : -1;
      };
      this.window ??= new module.ListWindow(this, locate);
      this.window.positions(count, locate, entries ? [] : module.tabStops(view.surface, ids)).forEach(add);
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

  /** Whether an ancestor is already a row of this template over this list, which would go on for ever. */
  #repeats(id: string, { list }: Entries): boolean {
    for (let above = this.owner; above?.scope.parent; above = above.parent) {
      if (above.id !== id || above.scope.cell.parent !== list) continue;
      this.view.surface.reportOnce(cycleAt(id));
      return true;
    }
    return false;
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
      const candidates = spare.get(
        keyOf(id, child.entries ? scope.existingRow(child.entries.list, child.key!) : scope),
      );
      if (candidates?.[0]?.id === id && candidates[0].definition === definition) child.mount = candidates.shift();
    }
    return [...spare.values()].flat();
  }

  /**
   * Whether the new rows fit the limits. Listed children were checked when their message arrived. A list that is being
   * printed is cut short instead.
   */
  #hasRoom(wanted: Wanted[], leaving: Mount[]): boolean {
    const { view, owner } = this;
    if (!this.#entries.some(Boolean)) return true;
    const { surface, limits } = view;
    let room = limits.elements - view.count + sizeOf(leaving);
    const fitting = wanted.findIndex(({ component, entries, key, mount }) => {
      if (mount || !entries) return false;
      room -= expansionOf(surface, component.id, surface.model.peek([key!], entries.list), room);
      return room < 0 || this.depth > limits.depth;
    });
    if (fitting < 0) return true;
    if (view.printing) {
      for (const { mount } of wanted.splice(fitting)) if (mount) leaving.push(mount);
      return true;
    }
    if (room >= 0) return (owner?.report(tooDeep(limits)), false);
    view.incomplete.add(this);
    // Elements on their way out still count, so the answer may be another in the next frame.
    if (view.orphans.any) view.queue.later(this);
    else owner?.report(tooMany(limits));
    return false;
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
        if (child.entries && !hasRoom) continue;
        if (building && previous && !this.window && view.postpones(this, previous)) building = false;
        if (building && !this.window && !view.mayBuild(previous ?? element)) {
          building = false;
          this.#continueLater(wanted.length - i);
        }
        if (!building || (view.printing && view.count >= view.limits.elements)) continue;
        mount = view.obtain(
          child.component,
          child.entries ? this.scope.row(child.entries.list, child.key!) : this.scope,
          this,
          next(),
        );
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
      if (!this.window) this.#dormancy?.add(mount, wanted.length - 1 - i);
      mount.run();
    }
  }

  /** Builds the `remaining` children, which are below the screen, in later frames. */
  #continueLater(remaining: number): void {
    const { view, owner } = this;
    const resume = () => view.queue.later(this);
    if (this.#dormancy || remaining < MIN_DORMANT || !owner?.definition.windowed) return resume();
    const measured = windowing.load().then(({ Dormancy }) => (this.#dormancy ??= Dormancy.of(this.mounts)));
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
