import type { Token } from 'markdown-it';
import { add } from '../view/dom.js';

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
