import type { Context } from '../src/state/context.js';
import type { StoreEvents } from '../src/state/peer.js';
import type { Job } from '../src/state/queue.js';
import { dispatch } from './events.js';
import type { Strings } from './strings.js';
import { add, layoutParent, setAttribute } from './view/dom.js';
import { SurfaceView, type ViewHost } from './view/surface-view.js';

/** What a stage reads from its `<a2ui-host>`. */
export interface StageHost extends HTMLElement {
  readonly surfaceId: string | null;
  readonly busy: boolean;
  readonly readonly: boolean;
  readonly strings: Strings;
}

const stages = new Set<Stage>();
let languages: MutationObserver | undefined;
/** Outside the class, where the observer cannot keep the first stage alive through it. */
const refreshStages = () => stages.forEach((stage) => stage.refresh());

function localeOf(element: Element | null): string | undefined {
  while (element && !element.hasAttribute('lang')) element = element.parentElement ?? layoutParent(element);
  try {
    return Intl.getCanonicalLocales(element?.getAttribute('lang')?.replaceAll('_', '-') || [])[0];
  } catch {
    return undefined;
  }
}

/** The part of a host that shows a store's surfaces, and through which the store reaches the page. */
export class Stage implements ViewHost, Job {
  readonly depth = -1;
  locale: string | undefined;
  /** The host waits for its agent's first words. */
  working = false;
  printing = false;
  #context: Context | undefined;
  readonly #views = new Map<string, SurfaceView>();
  #changed = new Set<string>();
  #placeholder: HTMLElement | undefined;
  #listeners: AbortController | undefined;

  constructor(readonly host: StageHost) {}

  get busy(): boolean {
    return this.host.busy;
  }

  get readonly(): boolean {
    return this.host.readonly;
  }

  get strings(): Strings {
    return this.host.strings;
  }

  get activated(): boolean {
    return navigator.userActivation.isActive;
  }

  emit<Type extends keyof StoreEvents>(type: Type, detail: StoreEvents[Type]): boolean {
    return dispatch(this.host, type, detail);
  }

  shows(surfaceId: string): boolean {
    return (this.host.surfaceId ?? surfaceId) === surfaceId;
  }

  openUrl(url: string): void {
    open(url, '_blank', 'noopener,noreferrer');
  }

  changed(surfaceId: string): void {
    if (!this.shows(surfaceId)) return;
    // Ids that come and go between two commits would otherwise pile up in a hidden tab.
    if (this.#views.has(surfaceId) || this.#context?.surfaces.has(surfaceId)) this.#changed.add(surfaceId);
    else this.#changed.delete(surfaceId);
    this.#context?.queue.add(this);
  }

  /** Looks at every surface again, after a change to the host itself. */
  refresh(): void {
    const context = this.#context;
    if (!context) return;
    this.locale = localeOf(this.host);
    // The host may have moved into another scroller.
    for (const { windows } of this.#views.values()) for (const { schedule } of windows) schedule();
    this.#changed = new Set([...this.#views.keys(), ...context.surfaces.keys()]);
    context.queue.add(this);
  }

  attach(context: Context): void {
    if (context !== this.#context) {
      this.detach();
      this.#context = context;
      context.outlet.audiences.add(this);
      stages.add(this);
      const { signal } = (this.#listeners = new AbortController());
      addEventListener('beforeprint', () => this.#print(true), { signal });
      addEventListener('afterprint', () => this.#print(false), { signal });
      // What was put off for being far below the screen may be so no longer.
      addEventListener('scroll', () => context.queue.hurry(), { signal, capture: true });
      languages ??= new MutationObserver(refreshStages);
      languages.observe(document.documentElement, { attributeFilter: ['lang'], subtree: true });
    }
    this.refresh();
  }

  /** Lets go of the store and of every element. Drafts and other UI state stay with the store. */
  detach(): void {
    this.#context?.outlet.audiences.delete(this);
    this.#context = undefined;
    this.#listeners?.abort();
    this.printing = false;
    stages.delete(this);
    for (const view of this.#views.values()) view.dispose();
    this.#views.clear();
  }

  run(): void {
    const { shadowRoot: root } = this.host;
    if (!this.#context || !root) return;
    const { surfaces, queue } = this.#context;
    const views = this.#views;
    const changed = this.#changed;
    this.#changed = new Set();
    const bottom = [...views.values()].at(-1);
    /** The view at the bottom, if it goes. A new one comes in just that place. */
    let replaced: SurfaceView | undefined;
    let added = false;
    for (const id of changed) {
      const surface = this.shows(id) ? surfaces.get(id) : undefined;
      const view = views.get(id);
      if (view && view.surface !== surface && views.delete(id)) {
        // Not one in use: Tab would go on from where the focus was, in the middle of the new surface.
        if (view === bottom && !view.focused && !view.presses.active) replaced = view;
        else view.dispose();
      }
      added ||= !!surface && !views.has(id);
    }
    let above = replaced || bottom?.disposed ? undefined : bottom;
    let waits = added && !!above?.postpones(this, above.element);
    for (const id of changed) views.get(id)?.run();
    // The store has the surfaces in the order of their creation, and a new one is always last.
    for (const [id, surface] of added ? surfaces : []) {
      if (views.has(id) || !this.shows(id)) continue;
      if (!waits && above && !above.mayBuild(above.element)) {
        waits = true;
        queue.later(this);
      }
      if (waits) {
        this.#changed.add(id);
        continue;
      }
      views.set(id, (above = new SurfaceView(surface, this, replaced)));
      if (!replaced) root.insertBefore(above.element, this.#placeholder ?? null);
      replaced = undefined;
      above.run();
    }
    replaced?.dispose();
    const shown = [...views.values()];
    const awaitsFirst = this.working && !shown.length && this.host.surfaceId === null;
    this.#showPlaceholder(root, awaitsFirst || shown.some((view) => !view.hasRoot && !view.surface.settled));
  }

  #showPlaceholder(root: ShadowRoot, waiting: boolean): void {
    if (waiting === !!this.#placeholder) return;
    this.#placeholder = void this.#placeholder?.remove();
    if (!waiting) return;
    const slot = (this.#placeholder = add(root, 'slot'));
    slot.setAttribute('name', 'placeholder');
    const skeleton = add(slot, 'div');
    const attributes = {
      class: 'placeholder',
      part: 'placeholder',
      role: 'progressbar',
      'aria-label': this.strings.loading,
    };
    for (const [name, value] of Object.entries(attributes)) setAttribute(skeleton, name, value);
  }

  #print(printing: boolean): void {
    this.#context?.queue.hurry();
    this.#context?.queue.flush();
    this.printing = printing;
    for (const view of this.#views.values()) view.printingChanged();
    this.#context?.queue.flush();
  }
}
