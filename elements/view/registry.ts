import type { ElementClass } from '../element.js';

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
