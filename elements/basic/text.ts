import { css } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { Chunk } from '../../src/shared/load.js';
import { add, reflect } from '../base/dom.js';
import { PlainElement } from '../base/element.js';
import type { MarkdownView } from '../markdown/index.js';
import { outline, withoutMarks } from '../markdown/marks.js';

const markdown = new Chunk(() => import('../markdown/index.js'));

/** Text, a heading or Markdown. */
export class TextElement extends PlainElement<BasicProps<'Text'>> {
  static override tag = 'a2h-text';
  static override partName = 'text';

  static override styles = css`
    :host {
      display: block;
      white-space: pre-line;
    }
    :host([data-variant='caption']) {
      color: var(--a2ui-muted);
      font-size: 0.875em;
    }
    h1,
    h2,
    h3,
    h4,
    h5,
    h6 {
      margin: 0;
      font-size: 1em;
      font-weight: 650;
    }
    h1 {
      font-size: 1.875em;
      line-height: 1.2;
    }
    h2 {
      font-size: 1.5em;
      line-height: 1.25;
    }
    h3 {
      font-size: 1.25em;
      line-height: 1.3;
    }
    h4 {
      font-size: 1.0625em;
      line-height: 1.41;
    }
  `;

  #box?: HTMLElement;
  #view?: MarkdownView;

  protected override draw(root: ShadowRoot): void {
    const { text, variant } = this.props;
    reflect(this, 'data-variant', variant, 'body');
    const { level, source, plain } = outline(text, variant[0] === 'h' ? +variant[1]! : 0);
    // An empty heading would be announced with nothing to say. Playwright's `getByText` needs the span.
    const tag = source && (level ? `h${level}` : 'span');
    if (this.#box?.localName !== tag) {
      this.#box?.remove();
      this.#box = tag ? add(root, tag) : undefined;
    }
    const box = this.#box;
    if (!box) return;
    const content = plain ? source : this.#format(source, level > 0);
    const shown = box.firstChild;
    if (shown instanceof Text && typeof content === 'string') {
      if (shown.data !== content) shown.data = content;
    } else if (shown !== content) box.replaceChildren(content);
  }

  #format(source: string, inline: boolean): Node | string {
    const module = this.binding.load(markdown);
    if (!module) return markdown.failed ? source : withoutMarks(source);
    if (!this.#view) this.shadowRoot!.adoptedStyleSheets.push(module.markdownStyles.styleSheet!);
    if (this.#view?.inline !== inline) this.#view = new module.MarkdownView(inline);
    this.#view.show(source, this.binding);
    return this.#view.element;
  }
}
