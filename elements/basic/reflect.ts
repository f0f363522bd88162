import { setAttribute } from '../view/dom.js';

/** Mirrors a prop as an attribute for the styles. A default value sets none, which keeps the common case cheap. */
export function reflect(element: Element, attribute: string, value: string | undefined, standard?: string): void {
  setAttribute(element, attribute, value !== standard && value);
}
