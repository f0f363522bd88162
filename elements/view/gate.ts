import type { Component } from '../../src/catalog/component.js';
import { WINDOW_THRESHOLD } from '../../src/state/expansion.js';
import type { Job } from '../../src/state/queue.js';
import { Chunk } from '../chunk.js';
import { classOf } from './registry.js';
import type { SurfaceView } from './surface-view.js';

export const windowing = new Chunk(() => import('./window.js'));

/** Holds back a surface's commit while code that it needs loads, so that no batch is painted in part. */
export class Gate {
  readonly #loading = new Set<Promise<unknown>>();
  readonly #held = new Set<Job>();

  constructor(readonly view: SurfaceView) {}

  /** Starts to load what a component needs. Any template may turn out to be long. */
  prepare({ definition, links }: Component): void {
    classOf(definition, this);
    if (definition.windowed && links.some(({ path, ids }) => path || ids.length > WINDOW_THRESHOLD))
      windowing.get(this);
  }

  wait(work: Promise<unknown>): void {
    if (this.#loading.has(work)) return;
    this.#loading.add(work);
    this.view.wait(work, () => {
      this.#loading.delete(work);
      for (const job of this.#held) this.view.queue.add(job);
      this.#held.clear();
    });
  }

  /** Whether `job` must wait. If so, it runs again when the code is here. */
  holds(job: Job): boolean {
    return this.#loading.size > 0 && !!this.#held.add(job);
  }
}
