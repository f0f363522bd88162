import type { Token } from 'markdown-it';
import { add } from '../base/dom.js';

/** Emphasis nests without limit, and a very deep tree is slow to lay out. */
const MAX_DEPTH = 30;

function open(parent: ParentNode, token: Token): HTMLElement {
  if (token.tag === 'table') {
    const scroller = add(parent, 'div');
    scroller.className = 'table';
    scroller.tabIndex = 0;
    parent = scroller;
  }
  const element = add(parent, token.tag);
  const start = token.attrGet('start');
  const alignment = token.attrGet('style');
  if (start !== null) element.setAttribute('start', String(start));
  if (alignment) element.style.textAlign = String(alignment).replace('text-align:', '');
  return element;
}

/** Appends tokens as DOM. Tag names come from the parser's rules, never from the text; links and images leave words. */
export function build(tokens: readonly Token[], root: ParentNode): void {
  const stack = [root];
  for (const token of tokens) {
    const parent = stack.at(-1)!;
    const { type, tag, nesting, content, children } = token;
    if (nesting > 0) stack.push(token.hidden || tag === 'a' || stack.length > MAX_DEPTH ? parent : open(parent, token));
    else if (nesting < 0) stack.pop();
    else if (children) build(children, parent);
    else if (type === 'code_inline') add(parent, 'code').append(content);
    else if (tag === 'code') add(add(parent, 'pre'), 'code').append(content.replace(/\n$/, ''));
    else if (tag === 'br' || tag === 'hr') add(parent, tag);
    else if (content) parent.append(content);
  }
}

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
