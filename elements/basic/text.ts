import { css, html } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { Chunk } from '../chunk.js';
import { A2uiElement } from '../element.js';
import { outline, withoutMarks } from '../markdown/marks.js';
import type { MarkdownView } from '../markdown/view.js';
import { reflect } from './reflect.js';

const markdown = new Chunk(() => import('../markdown/view.js'));

const headings = [
  // Playwright's `getByText` does not see a text node directly inside a shadow root.
  (content: unknown) => html`<span>${content}</span>`,
  (content: unknown) => html`<h1>${content}</h1>`,
  (content: unknown) => html`<h2>${content}</h2>`,
  (content: unknown) => html`<h3>${content}</h3>`,
  (content: unknown) => html`<h4>${content}</h4>`,
  (content: unknown) => html`<h5>${content}</h5>`,
  (content: unknown) => html`<h6>${content}</h6>`,
];

/** Text, a heading or Markdown. */
export class TextElement extends A2uiElement<BasicProps<'Text'>> {
  static override partName = 'text';

  static override styles = css`
    :host {
      display: block;
      white-space: pre-line;
    }
    :host([data-variant='caption']) {
      color: var(--_muted);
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

  #view?: MarkdownView;

  override render() {
    const { text, variant } = this.props;
    reflect(this, 'data-variant', variant, 'body');
    const { level, source, plain } = outline(text, variant[0] === 'h' ? +variant[1]! : 0);
    // An empty heading would be announced with nothing to say.
    return source && headings[level]!(plain ? source : this.#format(source, level > 0));
  }

  #format(source: string, inline: boolean): Node | string {
    const module = markdown.get(this.binding);
    if (!module) return markdown.failed ? source : withoutMarks(source);
    if (!this.#view) this.shadowRoot!.adoptedStyleSheets.push(module.markdownStyles.styleSheet!);
    if (this.#view?.inline !== inline) this.#view = new module.MarkdownView(inline);
    this.#view.show(source, this.binding);
    return this.#view.element;
  }
}
