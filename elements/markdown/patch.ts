const isSameKind = (a: Node, b: Node): boolean =>
  a instanceof Text ? b instanceof Text : a.cloneNode().isEqualNode(b.cloneNode());

/**
 * Makes the `old` children of `parent`, which are its last, equal to `fresh`, and returns the nodes that stand there
 * then. A node stays where it can, and with it its boxes and the reader's selection.
 */
export function patch(parent: ParentNode, old: readonly ChildNode[], fresh: readonly ChildNode[]): ChildNode[] {
  for (const node of old.slice(fresh.length)) node.remove();
  return fresh.map((node, i) => {
    const kept = old[i];
    if (!kept) return parent.appendChild(node);
    if (kept.isEqualNode(node)) return kept;
    if (!isSameKind(kept, node)) return (kept.replaceWith(node), node);
    if (kept instanceof Text) {
      const { data } = node as Text;
      if (data.startsWith(kept.data)) kept.appendData(data.slice(kept.length));
      else kept.data = data;
    } else patch(kept as Element, [...kept.childNodes], [...node.childNodes]);
    return kept;
  });
}
