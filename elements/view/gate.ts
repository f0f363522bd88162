import type { BasicName } from '../../src/catalog/basic/components.js';
import type { ComponentDefinition } from '../../src/catalog/catalog.js';
import type { Component } from '../../src/catalog/component.js';
import { WINDOW_THRESHOLD } from '../../src/limits.js';
import { parts } from '../../src/parts.js';
import type { Job } from '../../src/state/queue.js';
import { basicViews } from '../basic/index.js';
import { Chunk } from '../chunk.js';
import type { ElementClass } from '../element.js';
import { FallbackElement } from './fallback.js';
import type { SurfaceView } from './surface-view.js';

export const windowing = new Chunk(() => import('./long-lists.js'));

export const editing = new Chunk(async () => {
  const module = await import('./editing.js');
  parts.edits = module.edits;
  return module;
});

/** Holds back a surface's commit while code that it needs loads, so that no batch is painted in part. */
export class Gate {
  readonly #loading = new Set<Promise<unknown>>();
  readonly #held = new Set<Job>();

  constructor(readonly view: SurfaceView) {}

  /** Starts to load what a component needs. Any template may turn out to be long. */
  prepare({ definition, links, checks }: Component): void {
    this.classOf(definition);
    if (checks) editing.get(this);
    for (const { path, ids } of links) {
      if (path) editing.get(this);
      if (definition.windowed && (path || ids.length > WINDOW_THRESHOLD)) windowing.get(this);
    }
  }

  /** The class that draws a component. A fallback, which takes no input, stands in while code for it is missing. */
  classOf(definition: ComponentDefinition & { view?: ElementClass | Chunk<ElementClass> }): ElementClass | undefined {
    const view = definition.view ?? (definition.basic ? basicViews[definition.name as BasicName] : undefined);
    if (typeof view !== 'object' && !definition.view) return view;
    const Class = typeof view === 'object' ? view.get(this) : view;
    return (editing.get(this) && Class) ?? FallbackElement;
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
