import type { StoreEvents } from '../../src/surface/parties.js';
import type { Job } from '../../src/surface/queue.js';
import type { State } from '../../src/surface/state.js';
import type { Surface } from '../../src/surface/surface.js';
import { add, layoutParent } from '../base/dom.js';
import type { HostElement, ViewHost } from './context.js';
import { Pacer } from './pacer.js';
import { SurfaceView } from './surface-view.js';

const attached = new Set<HostView>();
let languages: MutationObserver | undefined;

/** Outside the class, where the observer cannot keep the first view alive through it. */
function refreshAll(): void {
  for (const view of attached) view.refresh();
}

function localeOf(element: Element | null): string | undefined {
  while (element && !element.hasAttribute('lang')) element = element.parentElement ?? layoutParent(element);
  try {
    return Intl.getCanonicalLocales(element?.getAttribute('lang')?.replaceAll('_', '-') || [])[0];
  } catch {
    return undefined;
  }
}

/** Takes over where a host's surfaces go, and what shows while it waits. */
export interface Layout {
  /** The ids of the surfaces that take no input. */
  readonly locked: ReadonlySet<string>;
  /** Runs in each of the view's commits, after those of the `changed` surfaces that are gone have left the DOM. */
  arrange(changed: ReadonlySet<string>): void;
}

/** The part of a host that shows a store's surfaces, and through which the store reaches the page. */
export class HostView implements ViewHost, Job {
  locale: string | undefined;
  /** The host waits for its agent's first words. */
  #working = false;
  isHeard = false;
  /** Without one, the surfaces follow each other in the store's order. */
  layout: Layout | undefined;
  #state: State | undefined;
  readonly views = new Map<string, SurfaceView>();
  #changed = new Set<string>();
  #root: HTMLElement | undefined;
  #placeholder: HTMLElement | undefined;
  #listeners: AbortController | undefined;

  /** `emit` fires an event on the element, and returns `false` if a listener cancelled it. */
  constructor(
    readonly element: HostElement,
    readonly emit: <Type extends keyof StoreEvents>(type: Type, detail: StoreEvents[Type]) => boolean,
  ) {}

  get activated(): boolean {
    return navigator.userActivation.isActive;
  }

  shows(surfaceId: string): boolean {
    return (this.element.surfaceId ?? surfaceId) === surfaceId;
  }

  locks({ id }: Surface): boolean {
    return this.element.readonly || !!this.layout?.locked.has(id);
  }

  openUrl(url: string): void {
    open(url, '_blank', 'noopener,noreferrer');
  }

  changed(surfaceId: string): void {
    if (!this.shows(surfaceId)) return;
    // Ids that come and go between two commits would otherwise pile up in a hidden tab.
    if (this.views.has(surfaceId) || this.#state?.surfaces.has(surfaceId)) this.#changed.add(surfaceId);
    else this.#changed.delete(surfaceId);
    this.#state?.queue.add('surfaces', this);
  }

  setWorking(working: boolean): void {
    this.#working = working;
    this.#state?.queue.add('surfaces', this);
  }

  /** Looks at every surface again, after a change to the host itself. */
  refresh(): void {
    const state = this.#state;
    if (!state) return;
    this.locale = localeOf(this.element);
    for (const view of this.views.values()) view.revisitLists();
    this.#changed = new Set([...this.views.keys(), ...state.surfaces.keys()]);
    state.queue.add('surfaces', this);
  }

  attach(state: State): void {
    if (state !== this.#state) {
      this.detach();
      this.#state = state;
      state.events.hosts.add(this);
      attached.add(this);
      this.#listeners = new AbortController();
      const { signal } = this.#listeners;
      addEventListener('beforeprint', () => this.#print(state, true), { signal });
      addEventListener('afterprint', () => this.#print(state, false), { signal });
      languages ??= new MutationObserver(refreshAll);
      languages.observe(document.documentElement, { attributeFilter: ['lang'], subtree: true });
    }
    this.refresh();
  }

  /** Lets go of the store and of every element. Drafts and other UI state stay with the store. */
  detach(): void {
    if (this.#state) Pacer.of(this.#state.queue).printing = false;
    this.#state?.events.hosts.delete(this);
    this.#state = undefined;
    this.#listeners?.abort();
    attached.delete(this);
    for (const view of this.views.values()) view.dispose();
    this.views.clear();
  }

  run(): void {
    const state = this.#state;
    if (!state) return;
    const changed = this.#changed;
    this.#changed = new Set();
    let hasNew = false;
    for (const id of changed) {
      const surface = this.shows(id) ? state.surfaces.get(id) : undefined;
      const view = this.views.get(id);
      if (view && view.surface === surface) {
        view.update();
        continue;
      }
      view?.dispose();
      this.views.delete(id);
      hasNew ||= !!surface;
    }
    if (this.layout) return this.layout.arrange(changed);
    if (hasNew) this.#addSurfaces(state);
    const views = [...this.views.values()];
    const awaitsFirst = this.#working && !views.length && this.element.surfaceId === null;
    this.#showPlaceholder(awaitsFirst || views.some((view) => !view.hasRoot && !view.surface.settled));
  }

  /** Makes the view of a surface, in `parent`, and returns its element. */
  build(surface: Surface, parent: Element, before: Node | null): Element {
    const view = new SurfaceView(surface, this);
    this.views.set(surface.id, view);
    parent.insertBefore(view.element, before);
    view.update();
    return view.element;
  }

  /** Builds the surfaces that have no view yet, in the store's order, as far as this frame has room. */
  #addSurfaces({ surfaces, queue }: State): void {
    const pacer = Pacer.of(queue);
    this.#root ??= Object.assign(document.createElement('div'), { className: 'root' });
    if (!this.#root.parentNode) this.element.shadowRoot!.prepend(this.#root);
    let previous: Element | undefined;
    for (const [id, surface] of surfaces) {
      if (!this.shows(id)) continue;
      const built = this.views.get(id)?.element;
      if (!built && previous && !pacer.hasRoom() && !pacer.isUrgent(previous))
        return pacer.continueLater(() => this.#resume());
      previous = built ?? this.build(surface, this.#root, previous ? previous.nextSibling : this.#root.firstChild);
    }
  }

  #resume(): void {
    for (const id of this.#state?.surfaces.keys() ?? []) if (!this.views.has(id)) this.changed(id);
  }

  #showPlaceholder(waiting: boolean): void {
    if (waiting === !!this.#placeholder) return;
    this.#placeholder?.remove();
    this.#placeholder = waiting ? add(this.element.shadowRoot!, 'slot') : undefined;
    if (!this.#placeholder) return;
    this.#placeholder.setAttribute('name', 'placeholder');
    const skeleton = add(this.#placeholder, 'div');
    skeleton.setAttribute('part', 'placeholder');
    Object.assign(skeleton, { className: 'placeholder', role: 'progressbar', ariaLabel: this.element.strings.loading });
  }

  /** Everything is built for printing, every row of a long list included, and dropped again afterwards. */
  #print({ queue }: State, printing: boolean): void {
    queue.flush();
    Pacer.of(queue).printing = printing;
    this.refresh();
    queue.flush();
  }
}
