import { setAttribute } from '../base/dom.js';

type Names = Record<string, string>;

/** Gives a class the properties that mirror attributes, as those of built-in elements do. */
export function reflectAttributes(prototype: HTMLElement, texts: Names, flags: Names): void {
  for (const [property, name] of Object.entries({ ...texts, ...flags })) {
    const isFlag = property in flags;
    Object.defineProperty(prototype, property, {
      get(this: HTMLElement) {
        return isFlag ? this.hasAttribute(name) : this.getAttribute(name);
      },
      set(this: HTMLElement, value: string | boolean | null | undefined) {
        // A framework passes a bare attribute as the empty string.
        if (isFlag) this.toggleAttribute(name, !!value || value === '');
        else setAttribute(this, name, value == null ? false : `${value}`);
      },
    });
  }
}

/** Properties that were set before the element was defined hide its accessors. This passes them on. */
export function upgradeProperties(element: HTMLElement): void {
  for (const [name, value] of Object.entries(element)) {
    if (name in Object.getPrototypeOf(element) && Reflect.deleteProperty(element, name))
      Reflect.set(element, name, value);
  }
}
