/** Appends a new element. */
export const add = (parent: ParentNode, tag: string): HTMLElement => parent.appendChild(document.createElement(tag));

/** Sets an attribute unless it has that value already. `undefined` and `false` remove it. */
export function setAttribute(element: Element, name: string, value: string | number | false | undefined): void {
  if (value === undefined || value === false) element.removeAttribute(name);
  else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
}

/** Mirrors a prop as an attribute for the styles. A default value sets none, which keeps the common case cheap. */
export function reflect(element: Element, attribute: string, value: string | undefined, standard?: string): void {
  setAttribute(element, attribute, value !== standard && value);
}

/** The parent in the tree that is laid out. */
export const layoutParent = (element: Element): Element | null =>
  element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null;

/** The focused element of the tree that `node` is in. */
export const focusedNear = (node: Node): Element | null => (node.getRootNode() as ShadowRoot).activeElement ?? null;

/** What may take the focus in an element's shadow root. */
export const controlsOf = (element: Element): HTMLElement[] => [
  ...(element.shadowRoot?.querySelectorAll<HTMLElement>('input,textarea,select,button,a[href],[tabindex]') ?? []),
];

/** Moves an element with its state. Where the browser cannot, the scroll positions are put back. */
export function move(parent: Element, element: Element, before: Node | null): void {
  if (element === before) return;
  if (parent.moveBefore as unknown) return parent.moveBefore(element, before);
  const scrolled = [element, ...element.querySelectorAll('*')]
    .map((one) => [one, one.scrollLeft, one.scrollTop] as const)
    .filter(([, left, top]) => left || top);
  parent.insertBefore(element, before);
  for (const [one, left, top] of scrolled) one.scrollTo(left, top);
}
