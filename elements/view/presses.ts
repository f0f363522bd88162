import { clone } from '../../src/json.js';
import type { Path } from '../../src/pointer.js';
import { mountOf } from './dom.js';
import type { Mount } from './mount.js';
import type { SurfaceView } from './surface-view.js';

/** What the person saw, and what the action would have read, when they pressed. */
export interface Press {
  readonly mount: Mount;
  /** The revision on screen. */
  readonly shown: number;
  readonly values: Map<Path, unknown>;
}

/** On a touch screen, the click may come this long after the release. */
const CLICK_DELAY = 400;

const isModifier = (event: Event) => /^(?:Shift|Control|Alt|Meta)$/.test((event as KeyboardEvent).key);

/** The latest press on any surface. */
let latest: Press | undefined;

/** A tap clicks whatever is under the finger when it lifts, also if that has replaced what the finger touched. */
export const isStrayTap = (event: Event | undefined): boolean =>
  (event as PointerEvent | undefined)?.pointerType === 'touch' && !!latest?.mount.disposed;

/** Follows the pointer and key presses on one surface. */
export class Presses {
  #press: Press | undefined;
  /** Set while a pointer is down. */
  #deferred: (() => void)[] | undefined;

  constructor(readonly view: SurfaceView) {}

  /** A press is under way, or its click may be yet to come. */
  get active(): boolean {
    return !!(this.#press ?? this.#deferred);
  }

  /** The press that leads to this action, if there is one. It counts for one action only. */
  take(mount: Mount): Press | undefined {
    const press = this.#press;
    this.#press = undefined;
    return press?.mount === mount ? press : undefined;
  }

  /** What the person enters during a press, by dragging or as an autocorrection, is part of what they mean. */
  edited(keys: readonly string[]): void {
    const press = this.#press;
    for (const path of press?.values.keys() ?? []) {
      if (press!.mount.scope.absolute(path).every((key, i) => key === (keys[i] ?? key))) press!.values.delete(path);
    }
  }

  afterRelease(task: () => void): void {
    if (this.#deferred) this.#deferred.push(task);
    else task();
  }

  begin(event: Event): void {
    const { view } = this;
    const { key, code, repeat } = event as KeyboardEvent;
    // The next row of a long list must exist before the focus moves on to it.
    if (key === 'Tab' && view.windows.size) view.queue.flush();
    if (repeat || isModifier(event)) return;
    let mount = mountOf(event.target);
    while (mount && !mount.component.actions) mount = mount.parent;
    const values = new Map<Path, unknown>();
    for (const { paths } of mount?.component.actions?.values() ?? []) {
      for (const path of paths) values.set(path, clone(view.surface.model.peek(path.keys, mount!.scope.origin(path))));
    }
    const press = (latest = this.#press = mount && { mount, shown: view.revision, values });
    const isPointer = event.type === 'pointerdown';
    if (!press && !isPointer) return;
    if (isPointer) this.#deferred ??= [];
    const listening = new AbortController();
    const end = (last: Event) => {
      if (isPointer ? isModifier(last) : (last as KeyboardEvent).code !== code) return;
      listening.abort();
      if (isPointer) {
        for (const task of this.#deferred ?? []) task();
        this.#deferred = undefined;
      }
      if (!press) return;
      setTimeout(() => {
        if (this.#press === press) this.#press = undefined;
        if (latest === press) latest = undefined;
      }, CLICK_DELAY);
    };
    for (const type of isPointer ? ['pointerup', 'pointercancel', 'keydown'] : ['keyup']) {
      addEventListener(type, end, { capture: true, signal: listening.signal });
    }
  }
}
