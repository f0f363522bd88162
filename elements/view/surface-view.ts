import { takesInput } from '../../src/catalog/catalog.js';
import { childIdsOf, type Component } from '../../src/catalog/component.js';
import { chunkFailed, Fault, quote } from '../../src/fault.js';
import type { Limits } from '../../src/limits.js';
import type { SurfaceSettings } from '../../src/protocol/dialect.js';
import type { Audience } from '../../src/state/peer.js';
import type { CommitQueue, Job } from '../../src/state/queue.js';
import type { Scope } from '../../src/state/scope.js';
import { tooMany } from '../../src/state/structure.js';
import type { Surface, SurfaceObserver } from '../../src/state/surface.js';
import type { Strings } from '../strings.js';
import { SurfaceElement } from '../surface-element.js';
import { Children } from './children.js';
import { isFarBelow, move } from './dom.js';
import { Focus } from './focus.js';
import { Gate } from './gate.js';
import { Mount } from './mount.js';
import { Orphans } from './orphans.js';
import { Presses } from './presses.js';
import { create } from './registry.js';
import type { ListWindow } from './window.js';

/** What a view needs from its `<a2ui-host>`. */
export interface ViewHost extends Audience {
  readonly busy: boolean;
  readonly readonly: boolean;
  readonly printing: boolean;
  readonly strings: Strings;
}

/** Elements to create before asking whether the rest is on screen, and the most for one frame. */
const [SLICE, MAX_PER_FRAME] = [200, 4000];

interface State {
  readonly settings: SurfaceSettings;
  readonly locale: string | undefined;
  readonly strings: Strings;
  /** One bit for each reason to take no edits or no actions. */
  readonly locks: number;
}

const childIds = new WeakMap<Component, Set<string>>();

function lists(component: Component, id: string): boolean {
  if (!childIds.has(component)) childIds.set(component, new Set(childIdsOf(component)));
  return childIds.get(component)!.has(id);
}

/** One surface in one host: it owns the mounts, and hands them from parent to parent when components move. */
export class SurfaceView implements Job, SurfaceObserver {
  readonly depth = 0;
  readonly element: SurfaceElement;
  readonly queue: CommitQueue;
  readonly orphans: Orphans;
  readonly presses = new Presses(this);
  readonly gate = new Gate(this);
  readonly focus = new Focus(this);
  /** Mounts that ask for their row to stay in the DOM. */
  readonly pinned = new Set<Mount>();
  /** Containers with a child that cannot be shown yet. */
  readonly incomplete = new Set<Children>();
  readonly windows = new Set<ListWindow>();
  /** The surface's revision as of the last commit. */
  revision = 0;
  /** Live elements. */
  count = 0;
  actedAt = -Infinity;
  disposed = false;
  readonly #root: Children;
  readonly #byId = new Map<string, Set<Mount>>();
  #reshaped = false;
  /** What the last commit saw of the surface and the host. */
  #last: State | undefined;

  /** `replaced` is a view that goes as this one comes, in the same place. This one reuses its elements. */
  constructor(
    readonly surface: Surface,
    readonly host: ViewHost,
    replaced?: SurfaceView,
  ) {
    this.queue = surface.context.queue;
    this.orphans = new Orphans(this.queue);
    this.element = replaced?.element ?? create(SurfaceElement, 'Surface');
    this.element.view = this;
    if (replaced) {
      this.orphans.add(replaced.#root.mounts.splice(0));
      replaced.dispose();
    }
    this.#root = new Children(this, this.element, surface.scope);
    this.element.dataset.surfaceId = surface.id;
    surface.observers.add(this);
    for (const layer of [surface.entries, surface.preview])
      layer.forEach(({ component }) => this.gate.prepare(component));
  }

  get limits(): Limits {
    return this.surface.context.settings.limits;
  }

  get printing(): boolean {
    return this.host.printing;
  }

  get focused(): boolean {
    return !!this.focus.element;
  }

  get hasRoot(): boolean {
    return !!this.surface.lookup(this.surface.settings.root!);
  }

  /** The mounts of one component, or of all. */
  *mounts(id?: string): Iterable<Mount> {
    for (const mounts of id === undefined ? this.#byId.values() : [this.#byId.get(id) ?? []]) yield* mounts;
  }

  run(): void {
    const { surface, host, element } = this;
    if (this.disposed) return;
    // The frame may still be that of a replaced surface.
    if (this.gate.holds(this)) return void (element.hidden ||= !this.#last);
    const { settings, failed } = surface;
    this.revision = surface.revision;
    this.focus.keep();
    element.hidden = !this.hasRoot;
    const { locale, strings } = host;
    const locks = +host.readonly + 2 * +(host.busy || surface.busy) + 4 * +!!surface.preview.size;
    const last = this.#last;
    this.#last = { settings, locale, strings, locks };
    element.show(settings.theme, failed ? strings.sendFailed : '');
    const localised = locale !== last?.locale;
    const reworded = localised || strings !== last?.strings;
    if (last && (reworded || locks !== last.locks)) {
      for (const mount of this.mounts()) {
        if (reworded || mount.component.actions || takesInput(mount.definition)) mount.invalidate(localised);
      }
    }
    if (settings !== last?.settings)
      this.#root.update(settings.root === undefined ? [] : [{ slot: '', ids: [settings.root] }]);
    if (this.#reshaped) for (const children of this.incomplete) this.queue.add(children);
    this.#reshaped = false;
  }

  componentChanged(id: string, reshaped: boolean): void {
    const arrived = this.surface.lookup(id);
    if (arrived) {
      this.gate.prepare(arrived.component);
      this.orphans.expectChildrenOf(arrived.component);
    }
    this.#reshaped ||= reshaped;
    this.queue.add(this);
    this.#byId.get(id)?.forEach((mount) => {
      // By the commit, it may be back at its old type.
      this.queue.add(mount);
      if (reshaped) this.queue.add(mount.parent?.children ?? this.#root);
    });
  }

  /**
   * Puts a mount for a child of `taker` at `place`: the one that the component has left behind elsewhere, or a new one.
   */
  obtain(component: Component, scope: Scope, taker: Children, place: Node | null): Mount | undefined {
    const { id, definition } = component;
    const { orphans } = this;
    const moved = scope.shown.get(id) as Mount | undefined;
    if (
      moved?.view === this &&
      moved.definition === definition &&
      !this.#isWanted(moved) &&
      !moved.element.contains(taker.element)
    ) {
      if (!orphans.release(moved)) (moved.parent?.children ?? this.#root).yield(moved);
      move(taker.element, moved.element, place);
      return moved;
    }
    const Class = this.gate.classOf(definition);
    try {
      if (this.count >= this.limits.elements && !orphans.any && !this.printing) throw tooMany(this.limits);
      if (!Class)
        throw new Fault('INTERNAL_ERROR', `The component ${quote(definition.name)} has no "render" or "element".`);
      // The release of a press must not find the pressed element standing for something else.
      const retired = orphans.any && !taker.window && !this.presses.active ? orphans.retire(Class, place) : undefined;
      const mount = new Mount(this, component, scope, Class, retired);
      if (!retired) taker.element.insertBefore(mount.element, place);
      return mount;
    } catch (error) {
      this.surface.reportOnce(error);
    }
    return undefined;
  }

  register(mount: Mount): void {
    this.count++;
    this.queue.spent++;
    if (!mount.scope.shown.has(mount.id)) mount.scope.shown.set(mount.id, mount);
    if (!this.#byId.get(mount.id)?.add(mount)) this.#byId.set(mount.id, new Set<Mount>().add(mount));
  }

  unregister(mount: Mount): void {
    const { id, scope } = mount;
    this.count--;
    this.pinned.delete(mount);
    if (scope.shown.get(id) === mount) scope.shown.delete(id);
    const mounts = this.#byId.get(id);
    if (mounts?.delete(mount) && !mounts.size) this.#byId.delete(id);
  }

  /** Holds `updateComplete` back for a chunk. `then` runs either way; a failure is for the page, not the agent. */
  wait(work: Promise<unknown>, then: () => void): void {
    const { peer, surfaceId } = this.surface;
    const failed = (error: unknown) => this.surface.reportOnce(chunkFailed(error), 'error', { peer, surfaceId });
    this.queue.track(work.catch(failed).then(then));
  }

  /** Takes room in this frame. The first request of a frame always gets it, so that work goes on. */
  spend(cost: number): boolean {
    const { queue } = this;
    if (queue.spent >= MAX_PER_FRAME && !this.printing) return false;
    queue.spent += cost;
    return true;
  }

  /** Whether `job`, which adds content after `previous`, is put off because that is far from the screen. */
  postpones(job: Job, previous: Element): boolean {
    const { queue } = this;
    return !queue.spent && !this.orphans.any && !this.printing && queue.postpone(job, () => isFarBelow(previous));
  }

  /** Whether to build what follows `previous` now. What lies below the screen can wait for a later frame. */
  mayBuild(previous: Element): boolean {
    const { queue } = this;
    // Each frame costs a layout of all that is there, so a large surface is built in larger steps.
    const slice = Math.max(queue.hurried ? 2 * SLICE : SLICE, Math.min(this.count / 8, MAX_PER_FRAME));
    if (queue.spent < queue.allowance + slice || this.printing || (this.orphans.any && this.focused)) return true;
    const isBelow = () => previous.getBoundingClientRect().top > innerHeight;
    // It may be so only for the orphans above it.
    if (this.orphans.any && isBelow()) this.orphans.sweep();
    if (queue.spent >= MAX_PER_FRAME || isBelow()) return false;
    queue.allowance = queue.spent - slice / 2;
    return true;
  }

  /** Every row of each long list is built for printing, and dropped afterwards. */
  printingChanged(): void {
    for (const { children } of this.windows) this.queue.add(children);
    for (const children of this.incomplete) this.queue.add(children);
  }

  dispose(): void {
    this.disposed = true;
    if (this.element.view === this) this.element.remove();
    this.orphans.sweep();
    this.#root.dispose();
    this.surface.observers.delete(this);
  }

  /** Whether the components as they are now still lead from the root to this mount. */
  #isWanted(mount: Mount): boolean {
    const { parent, id } = mount;
    if (this.orphans.has(mount)) return false;
    if (!parent) return id === this.surface.settings.root;
    const component = this.surface.lookup(parent.id)?.component;
    return component?.definition === parent.definition && lists(component, id) && this.#isWanted(parent);
  }
}
