/** Mirrors a prop as an attribute for the styles. A default value sets none, which keeps the common case cheap. */
export function reflect(element: Element, attribute: string, value: string | undefined, standard?: string): void {
  if (value === undefined || value === standard) element.removeAttribute(attribute);
  else if (element.getAttribute(attribute) !== value) element.setAttribute(attribute, value);
}
