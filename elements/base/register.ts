import type { ElementClass } from './element.js';

type Registrable = CustomElementConstructor & Pick<ElementClass, 'tag' | 'partName' | 'parts' | 'wide'>;

/** The class that is registered for each of ours: another one, if a second copy of the script came first. */
const registered = new WeakMap<Registrable, CustomElementConstructor>();

/** A tag for a custom component. Built-in tags never start this way, so replacing a component changes none of them. */
function freeTag(name: string): string {
  const stem = `a2h-custom-${name.replace(/(?<=[a-z\d])(?=[A-Z])|[^a-z\dA-Z]/g, '-').toLowerCase()}`;
  let tag = stem;
  for (let n = 2; customElements.get(tag); n++) tag = `${stem}-${n}`;
  return tag;
}

function register(Class: Registrable, name: string): CustomElementConstructor {
  const tag = customElements.getName(Class) ?? (Object.hasOwn(Class, 'tag') ? Class.tag! : freeTag(name));
  if (!customElements.get(tag)) customElements.define(tag, Class);
  const result = customElements.get(tag)!;
  registered.set(Class, result);
  return result;
}

/** Makes the element for the component `name`. Its class is registered when it is first used. */
export function create<T extends HTMLElement>(Class: Registrable & (new () => T), name: string): T {
  const element = new (registered.get(Class) ?? register(Class, name))();
  if (Class.partName) element.setAttribute('part', Class.partName);
  if (Class.parts) element.setAttribute('exportparts', Class.parts);
  if (Class.wide) element.setAttribute('data-wide', '');
  return element as T;
}
