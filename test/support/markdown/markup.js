/** Runs the parser without a DOM, and writes down what it finds. */
import { inlineShapes } from '../../../dist/lib/elements/markdown/inline.js';
import { reveal } from '../../../dist/lib/elements/markdown/literal.js';
import { Reader } from '../../../dist/lib/elements/markdown/reader.js';

export function read(text, growing = false, reader = new Reader()) {
  reader.open(text, growing);
  while (!reader.done) reader.step();
  return reader.root;
}

function shapeMarkup({ tag, attributes, text, children }) {
  if (tag === 'br') return '\n';
  const inner = text + children.map(shapeMarkup).join('');
  return !tag || tag === 'span' ? inner : `<${tag}${attributes.href ? ` ${attributes.href}` : ''}>${inner}</${tag}>`;
}

/** The markup inside a block. A paragraph that is alone in its parent has no tags. */
export function markupOf({ tag, children, text, open }, policy) {
  if (!tag) return inlineShapes(text, open, policy).map(shapeMarkup).join('');
  if (tag === 'code') return reveal(children.map((line) => line.text).join('')).slice(1);
  const isBare = (child) => !child.tag || (child.tag === 'p' && children.length === 1);
  const wrap = (child, inner) => (isBare(child) ? inner : `<${child.tag}>${inner}</${child.tag}>`);
  return children.map((child) => wrap(child, markupOf(child, policy))).join('');
}

export const markup = (text, { growing, policy } = {}) => markupOf(read(text, growing), policy);
