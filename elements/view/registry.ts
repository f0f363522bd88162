import type { ComponentDefinition } from '../../src/catalog/catalog.js';
import type { BasicName } from '../../src/catalog/basic/components.js';
import { basicViews } from '../basic/index.js';
import type { Binding, ElementClass } from '../element.js';
import { FallbackElement } from './fallback.js';

const registered = new WeakSet<CustomElementConstructor>();

/** Registers a class when it is first used, under a free tag, so that nothing collides with a second copy of us. */
export function create<T extends HTMLElement>(
  Class: (new () => T) & Pick<ElementClass, 'partName' | 'parts'>,
  name: string,
): T {
  if (!registered.has(Class)) {
    const stem = `a2h-${name.replace(/(?<=[a-z\d])(?=[A-Z])|[^a-z\dA-Z]/g, '-').toLowerCase()}`;
    let tag = stem;
    for (let n = 2; customElements.get(tag); n++) tag = `${stem}-${n}`;
    if (!customElements.getName?.(Class)) customElements.define(tag, Class);
    registered.add(Class);
  }
  const element = new Class();
  if (Class.partName) element.setAttribute('part', Class.partName);
  if (Class.parts) element.setAttribute('exportparts', Class.parts);
  return element;
}

/** The class that draws a component. While its chunk loads, `waiter` is told and the fallback stands in. */
export function classOf(definition: ComponentDefinition, waiter: Pick<Binding, 'wait'>): ElementClass | undefined {
  const view =
    (definition as { view?: ElementClass }).view ??
    (definition.basic ? basicViews[definition.name as BasicName] : undefined);
  return typeof view === 'object' ? (view.get(waiter) ?? FallbackElement) : view;
}
