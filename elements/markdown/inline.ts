/** The inside of a paragraph as shapes. Tag names come from the parser's rules, never from the text. */
import type { Token } from 'markdown-it';
import { URL_REST } from './inline-rules.js';
import { reveal } from './literal.js';
import { parseInline } from './parser.js';
import { addText, elementShape, type Shape, textShape } from './shapes.js';

/** Gives the URL that a link may have, or `''`. Without such a function no link is live. */
export type LinkPolicy = ((target: string) => string) | undefined;

/** Emphasis nests without limit, and a very deep tree is slow to lay out. */
const MAX_DEPTH = 30;

/** A URL or an email address in plain text. One that follows "](" is the target of a link that was cut off. */
const ADDRESS = new RegExp(
  `(?<![\\w.@/*+'À-\u024f\ufdd1-]|\\]\\()(?:(?:https?://|www\\.)${URL_REST}(?<![.,;:!?'*])|\\w[\\w.+'-]{0,63}@[a-z\\d-]+(?:\\.[a-z\\d-]+)*\\.[a-z]{2,}(?![\\w*:]))`,
  'gi',
);

/** Models leave out the scheme, and the browser would take such an address for a file beside the page. */
function withScheme(target: string): string {
  if (/^(?:www\.|[\w.-]+\.(?:com|org|net|edu|gov|io)(?:\/|$))/i.test(target)) return `https://${target}`;
  return /^[^:/]+@/.test(target) ? `mailto:${target}` : target;
}

/** A live link, or else its words with the target as their tooltip. */
function link(target: string, title: string, policy: LinkPolicy): Shape {
  const href = target && policy?.(withScheme(target));
  if (!href) return elementShape('span', { title: target || undefined });
  return elementShape('a', {
    part: 'link',
    href,
    target: '_blank',
    rel: 'noopener noreferrer',
    title: title || undefined,
  });
}

/** Adds `text`, with a link for each address in it. One at the end of an `open` text may be unfinished. */
function addLinked(shapes: Shape[], text: string, open: boolean, policy: LinkPolicy): void {
  let done = 0;
  for (const { 0: address, index } of text.matchAll(ADDRESS)) {
    const end = index + address.length;
    if (open && !/[\s\u3000-\uffef]/.test(text.slice(end))) break;
    const shape = link(reveal(address), '', policy);
    if (shape.tag !== 'a') continue;
    addText(shapes, reveal(text.slice(done, index)));
    shape.children.push(textShape(reveal(address)));
    shapes.push(shape);
    done = end;
  }
  addText(shapes, reveal(text.slice(done)));
}

function build(tokens: readonly Token[], root: Shape[], open: boolean, policy: LinkPolicy): void {
  const parents = [root];
  const lastText = tokens.findLast(({ content }) => content);
  let isInLink = false;
  for (const [i, token] of tokens.entries()) {
    const { type, tag, nesting, content, children } = token;
    const shapes = parents.at(-1)!;
    const attribute = (name: string) => reveal(`${token.attrGet(name) ?? ''}`);
    // A link in a link would lead to two places.
    const links = isInLink ? undefined : policy;
    if (tag === 'a') isInLink = nesting > 0;
    if (nesting < 0) parents.pop();
    else if (nesting > 0) {
      const shape = tag === 'a' ? link(attribute('href'), attribute('title'), links) : elementShape(tag);
      const fits = parents.length <= MAX_DEPTH;
      if (fits) shapes.push(shape);
      parents.push(fits ? shape.children : shapes);
      // A link or an image without words shows its target.
      if (tag === 'a' && tokens[i + 1]!.tag === 'a') addText(parents.at(-1)!, attribute('href'));
    } else if (type === 'image') {
      const shape = link(attribute('src'), attribute('title'), links);
      build(children!, shape.children, false, undefined);
      if (!shape.children.length) addText(shape.children, attribute('src').replace(/^(data:[^,;]*).*/s, '$1'));
      shapes.push(shape);
    } else if (tag) shapes.push(elementShape(tag, undefined, content ? [textShape(reveal(content))] : []));
    else if (links && type === 'text') addLinked(shapes, content, open && token === lastText, links);
    else addText(shapes, reveal(content));
  }
}

/** The shapes of `source`. If it is `open`, more of it is expected. */
export function inlineShapes(source: string, open: boolean, policy: LinkPolicy): Shape[] {
  const shapes: Shape[] = [];
  build(parseInline(source, { open }), shapes, open, policy);
  return shapes;
}

/** The words of `shapes`, without code, which is in no language. */
export const wordsOf = (shapes: readonly Shape[]): string =>
  shapes.map(({ tag, text, children }) => (tag === 'code' || tag === 'br' ? ' ' : text + wordsOf(children))).join('');
