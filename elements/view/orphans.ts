import type { Component } from '../../src/catalog/component.js';
import type { CommitQueue } from '../../src/state/queue.js';
import type { ElementClass } from '../element.js';
import type { Children } from './children.js';
import { mountOf } from './dom.js';
import type { Mount } from './mount.js';

/** How many orphans in a row are looked at for one that fits. */
const LOOKAHEAD = 4;

/**
 * The mounts that have lost their parent in this commit. They stay in the DOM until its end, so that another parent can
 * take one over, or a new component its element.
 */
export class Orphans {
  readonly #mounts = new Set<Mount>();
  /** Containers under an orphan, which must not rebuild what another parent has taken from them. */
  readonly #parked = new Set<Children>();
  /** The children of the components that changed for this commit. An orphan among them is only moving. */
  readonly #expected = new Set<string>();

  constructor(readonly queue: CommitQueue) {}

  get any(): boolean {
    return this.#mounts.size > 0;
  }

  has(mount: Mount): boolean {
    return this.#mounts.has(mount);
  }

  add(mounts: readonly Mount[]): void {
    if (mounts.length && !this.any) this.queue.afterwards(() => this.sweep());
    for (const mount of mounts) this.#mounts.add(mount);
  }

  expectChildrenOf({ links }: Component): void {
    for (const { ids } of links) {
      if (!this.#expected.size) this.queue.afterwards(() => this.#expected.clear());
      for (let i = 0; i < ids.length; i++) this.#expected.add(ids[i]!);
    }
  }

  /** `mount` has found a parent. Returns whether it was an orphan itself, rather than under one. */
  release(mount: Mount): boolean {
    for (const children of this.#parked) this.queue.add(children);
    this.#parked.clear();
    return this.#mounts.delete(mount);
  }

  /** Whether `children` lie under an orphan. They run again if that may have found a parent. */
  park(children: Children): boolean {
    for (let above = children.owner; above && this.any; above = above.parent) {
      if (this.has(above)) return !!this.#parked.add(children);
    }
    return false;
  }

  /**
   * Ends an orphan at or just after `place` whose element can show a new component of this class, and returns it. The
   * browser keeps the style and the boxes of an element that stays where it is. Its children are orphans in turn.
   */
  retire(Class: ElementClass, place: Node | null): Mount | undefined {
    for (let i = 0, mount; i < LOOKAHEAD && (mount = mountOf(place)) && this.has(mount); i++) {
      const { element, children, id } = mount;
      if (mount.Class === Class && element.reusable && !this.#expected.has(id)) {
        this.add(children?.mounts.splice(0) ?? []);
        this.#mounts.delete(mount);
        mount.dispose();
        return mount;
      }
      place = element.nextSibling;
    }
    return undefined;
  }

  sweep(): void {
    for (const mount of this.#mounts) {
      mount.element.remove();
      mount.dispose();
    }
    this.#mounts.clear();
    this.#parked.clear();
  }
}
