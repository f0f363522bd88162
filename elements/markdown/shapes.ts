/** Descriptions of inline DOM. Comparing two of them is far cheaper than building nodes in order to compare those. */

export type Attributes = Readonly<Record<string, string | undefined>>;

/** An element, or a text node if it has no `tag`. */
export interface Shape {
  readonly tag: string;
  readonly attributes: Attributes;
  readonly children: Shape[];
  text: string;
  /** Set once it is drawn. */
  node?: ChildNode;
}

export const NO_ATTRIBUTES: Attributes = {};

export const elementShape = (tag: string, attributes = NO_ATTRIBUTES, children: Shape[] = []): Shape => ({
  tag,
  attributes,
  children,
  text: '',
  node: undefined,
});

export const textShape = (text: string): Shape => ({ ...elementShape(''), text });

/** Adds text to `shapes`, as part of the text that they end with. */
export function addText(shapes: Shape[], text: string): void {
  const last = shapes.at(-1);
  if (last && !last.tag) last.text += text;
  else if (text) shapes.push(textShape(text));
}

export const countShapes = (shapes: readonly Shape[]): number =>
  shapes.reduce((sum, { children }) => sum + 1 + countShapes(children), 0);

/** Keeps the attributes in the order of `fresh`, so that the markup does not tell how the text arrived. */
export function patchAttributes(element: Element, old: Attributes, fresh: Attributes): void {
  if (old === fresh) return;
  for (const name in old) if (old[name] !== undefined && fresh[name] === undefined) element.removeAttribute(name);
  let followsNew = false;
  for (const name in fresh) {
    const value = fresh[name];
    if (value === undefined) continue;
    if (followsNew && old[name] !== undefined) element.removeAttribute(name);
    if (followsNew || old[name] !== value) element.setAttribute(name, value);
    followsNew ||= old[name] === undefined;
  }
}

/**
 * Makes the children of `parent`, which are drawn from `old`, what `fresh` describes. A node stays where it can, and
 * with it its boxes and the reader's selection.
 */
export function patch(parent: Element, old: readonly Shape[], fresh: readonly Shape[]): void {
  for (const shape of old.slice(fresh.length)) shape.node!.remove();
  for (const [i, shape] of fresh.entries()) {
    const before = old[i];
    if (before === shape) continue;
    const kept = before?.tag === shape.tag ? before : undefined;
    const node = kept?.node ?? (shape.tag ? document.createElement(shape.tag) : new Text(shape.text));
    shape.node = node;
    if (shape.tag) {
      patchAttributes(node as Element, kept?.attributes ?? NO_ATTRIBUTES, shape.attributes);
      patch(node as Element, kept?.children ?? [], shape.children);
    } else if (kept && kept.text !== shape.text) {
      if (shape.text.startsWith(kept.text)) (node as Text).appendData(shape.text.slice(kept.text.length));
      else (node as Text).data = shape.text;
    }
    if (!before) parent.append(node);
    else if (!kept) before.node!.replaceWith(node);
  }
}
