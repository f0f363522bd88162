import { takesInput } from '../../src/catalog/catalog.js';
import type { SurfaceSettings } from '../../src/protocol/common/dialect.js';
import type { Surface, SurfaceObserver } from '../../src/surface/surface.js';
import { create } from '../base/register.js';
import type { Strings } from '../base/strings.js';
import { Children } from './children.js';
import type { RenderContext, ViewHost } from './context.js';
import { Focus } from './input/focus.js';
import { Form } from './input/form.js';
import { Presses } from './input/presses.js';
import { Mounts } from './mounts.js';
import { Pacer } from './pacer.js';
import { SurfaceElement } from './surface-element.js';

/** What concerns every component of a surface at once. */
interface Conditions {
  readonly settings: SurfaceSettings;
  readonly locale: string | undefined;
  readonly strings: Strings;
  readonly links: boolean;
  readonly settled: boolean;
  readonly showings: number;
  readonly readonly: boolean;
  readonly busy: boolean;
  readonly previewing: boolean;
}

/** The hosts in which a reply has deleted the surface that had the focus. The next surface gets it. */
const owedFocus = new WeakSet<ViewHost>();

/** One surface in one host. It puts together what the mounts work with, and tells them of the surface's changes. */
export class SurfaceView implements SurfaceObserver {
  readonly element = create(SurfaceElement, 'Surface');
  readonly #context: RenderContext;
  readonly #root: Children;
  readonly #restoreFocus = { run: () => this.#context.focus.restore() };
  /** A component has appeared, vanished or changed type since the last commit. */
  #reshaped = false;
  #shown: Conditions | undefined;

  constructor(
    readonly surface: Surface,
    host: ViewHost,
  ) {
    const { element } = this;
    const { queue } = surface.state;
    const mounts = new Mounts(surface);
    const presses = new Presses(element);
    const focus = new Focus(element, (id) => mounts.all(id));
    const form = new Form(surface, () => mounts.all(), presses, focus);
    this.#context = { surface, host, queue, pacer: Pacer.of(queue), mounts, presses, focus, form };
    this.#root = new Children(this.#context, element, surface.scope);
    element.dataset.surfaceId = surface.id;
    surface.observers.add(this);
  }

  get focused(): boolean {
    return !!this.#context.focus.focused;
  }

  get hasRoot(): boolean {
    return !!this.surface.lookup(this.surface.settings.root!);
  }

  componentChanged(id: string, reshaped: boolean): void {
    this.#reshaped ||= reshaped;
    for (const mount of this.#context.mounts.all(id)) {
      // By the commit, it may be back at its old type.
      mount.schedule();
      if (reshaped) mount.siblings.schedule();
    }
  }

  /** Runs in the `surfaces` phase of each commit that follows a change to the surface or its host. */
  update(): void {
    const { surface, element } = this;
    const { host, queue, mounts, presses, focus } = this.#context;
    const { settings } = surface;
    const { strings, links, busy } = host.element;
    const before = this.#shown;
    const now = {
      settings,
      locale: host.locale,
      strings,
      links,
      settled: surface.settled,
      showings: surface.showings,
      readonly: host.locks(surface),
      busy: busy || surface.busy,
      previewing: surface.preview.size > 0,
    };
    this.#shown = now;
    presses.shownRevision = surface.revision;
    if (focus.note()) queue.add('settle', this.#restoreFocus);
    element.hidden = !this.hasRoot;
    element.show(settings.theme, surface.failed ? strings.sendFailed : '');
    if (!element.hidden && owedFocus.delete(host) && document.activeElement === document.body) element.focus();
    if (before) this.#invalidateFor(before, now);
    if (this.#reshaped) for (const children of mounts.incomplete) children.schedule();
    this.#reshaped = false;
    if (settings === before?.settings) return;
    this.#root.setLinks(settings.root === undefined ? [] : [{ slot: '', ids: [settings.root] }]);
    // A new surface is built at once, so that the host can tell whether the next one is on screen.
    if (before) this.#root.schedule();
    else this.#root.run();
  }

  /** Looks at each long or unfinished list again, since the host has moved or printing has begun or ended. */
  revisitLists(): void {
    const { windowed, incomplete } = this.#context.mounts;
    for (const children of [...windowed, ...incomplete]) children.schedule();
  }

  dispose(): void {
    if (this.#context.focus.awaitsReply) owedFocus.add(this.#context.host);
    this.element.remove();
    this.#context.mounts.run();
    this.#root.dispose();
    this.surface.observers.delete(this);
  }

  #invalidateFor(before: Conditions, now: Conditions): void {
    const changed = (...keys: (keyof Conditions)[]) => keys.some((key) => before[key] !== now[key]);
    const concernsAll = changed('locale', 'strings', 'links', 'showings');
    const relocked = changed('readonly', 'busy', 'previewing');
    const settled = changed('settled');
    if (!concernsAll && !relocked && !settled) return;
    for (const mount of this.#context.mounts.all()) {
      const isLocked = relocked && (mount.component.actions || takesInput(mount.definition));
      if (concernsAll || isLocked || (settled && mount.followsSettling)) mount.invalidate(changed('locale'));
    }
  }
}
