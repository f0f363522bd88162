import type { ComponentDefinition } from '../../src/catalog/catalog.js';
import type { BasicName } from '../../src/catalog/basic/components.js';
import { basicViews } from '../basic/index.js';
import type { ElementClass } from '../element.js';

type View = ElementClass | { load(): Promise<ElementClass> };

const registered = new WeakSet<CustomElementConstructor>();
const loaded = new Map<View, ElementClass | Promise<unknown>>();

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

/** The class that draws a component, a promise while its chunk loads, or nothing if it has none. */
export function classOf(definition: ComponentDefinition): ElementClass | Promise<unknown> | undefined {
  const view = ((definition as { view?: View }).view ??
    (definition.basic && basicViews[definition.name as BasicName])) as View | undefined;
  if (!view || typeof view === 'function') return view;
  if (!loaded.has(view))
    loaded.set(
      view,
      view.load().then((Class) => loaded.set(view, Class)),
    );
  return loaded.get(view);
}
