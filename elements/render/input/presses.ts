import type { Scope } from '../../../src/model/scope.js';
import { clone } from '../../../src/shared/json.js';
import type { Path } from '../../../src/shared/pointer.js';
import { type Mounted, mountedAt } from './mounted.js';

/** What the person saw, and what the action would have read, when they pressed. */
export interface Press {
  readonly mount: Mounted;
  /** That of the item which was pressed, or else the component's own. */
  readonly scope: Scope;
  readonly revision: number;
  readonly values: Map<Path, unknown>;
}

/** On a touch screen, the click may come this long after the release. */
const CLICK_DELAY = 400;

const isModifier = (event: Event) => /^(?:Shift|Control|Alt|Meta)$/.test((event as KeyboardEvent).key);

function valuesOf({ component }: Mounted, scope: Scope): Map<Path, unknown> {
  const paths = [...(component.actions?.values() ?? [])].flatMap((action) => action.paths);
  return new Map(paths.map((path) => [path, clone(scope.peek(path))]));
}

/** The latest press on any surface. */
let latest: Press | undefined;

/** A tap clicks whatever is under the finger when it lifts, also if that has replaced what the finger touched. */
export const isStrayTap = (event: Event | undefined): boolean =>
  (event as PointerEvent | undefined)?.pointerType === 'touch' && !!latest?.mount.disposed;

/** Follows the pointer and key presses on one surface, so that a click means what was shown when it began. */
export class Presses {
  /** The surface's revision as of the last commit. */
  shownRevision = 0;
  #press: Press | undefined;
  /** Set while a pointer is down. */
  #afterRelease: (() => void)[] | undefined;

  constructor(frame: HTMLElement) {
    for (const type of ['pointerdown', 'keydown']) frame.addEventListener(type, (event) => this.#begin(event), true);
  }

  /** The press that leads to this action, if there is one. It counts for one action only. */
  take(mount: Mounted): Press | undefined {
    const press = this.#press;
    this.#press = undefined;
    return press?.mount === mount ? press : undefined;
  }

  /** The press on `mount` is on one of its items. */
  aim(mount: Mounted, scope: Scope): void {
    if (this.#press?.mount === mount) Object.assign(this.#press, { scope, values: valuesOf(mount, scope) });
  }

  /** What the person enters during a press, by dragging or as an autocorrection, is part of what they mean. */
  edited(keys: readonly string[]): void {
    if (!this.#press) return;
    const { scope, values } = this.#press;
    for (const path of values.keys()) {
      if (scope.absolute(path).every((key, i) => key === (keys[i] ?? key))) values.delete(path);
    }
  }

  /** Runs `task` now, or when the pointer that is down has been released. */
  afterRelease(task: () => void): void {
    if (this.#afterRelease) this.#afterRelease.push(task);
    else task();
  }

  #begin(event: Event): void {
    const { code, repeat } = event as KeyboardEvent;
    if (repeat || isModifier(event)) return;
    const press = this.#pressAt(event.target);
    this.#press = press;
    latest = press;
    const isPointer = event.type === 'pointerdown';
    if (!press && !isPointer) return;
    if (isPointer) this.#afterRelease ??= [];

    const listening = new AbortController();
    const end = (last: Event) => {
      if (isPointer ? isModifier(last) : (last as KeyboardEvent).code !== code) return;
      listening.abort();
      if (isPointer) this.#released();
      if (press) setTimeout(() => this.#forget(press), CLICK_DELAY);
    };
    for (const type of isPointer ? ['pointerup', 'pointercancel', 'keydown'] : ['keyup']) {
      addEventListener(type, end, { capture: true, signal: listening.signal });
    }
  }

  #pressAt(target: EventTarget | null): Press | undefined {
    let mount = mountedAt(target);
    while (mount && !mount.component.actions) mount = mount.parent;
    return mount && { mount, scope: mount.scope, revision: this.shownRevision, values: valuesOf(mount, mount.scope) };
  }

  #released(): void {
    for (const task of this.#afterRelease ?? []) task();
    this.#afterRelease = undefined;
  }

  #forget(press: Press): void {
    if (this.#press === press) this.#press = undefined;
    if (latest === press) latest = undefined;
  }
}
