/** The Markdown chunk. */
import { MARKDOWN_CHARACTERS_PER_ELEMENT, MARKDOWN_FREE } from '../../src/shared/budgets.js';
import type { Drawing, MarkdownHost } from './box.js';
import { Container } from './containers.js';
import { withoutUndecided } from './growing.js';
import type { Mode } from './marks.js';
import { Reader } from './reader.js';
import { newBlock } from './tree.js';
import { Words } from './words.js';

export type { MarkdownHost } from './box.js';
export type { Mode } from './marks.js';
export { markdownStyles } from './styles.js';

/** The `::part` names inside a view, as for `exportparts`. */
export const markdownParts = 'link, code-block, copy-button';

/**
 * Markdown as DOM. Any number of views can share a shadow root that has `markdownStyles`, `headingStyles` and the
 * `--a2ui-*` tokens.
 *
 * @example
 * const view = new MarkdownView(host);
 * root.append(view.element);
 * view.show('Total is **42', { growing: true, links: true });
 */
export class MarkdownView {
  readonly element: HTMLElement;
  readonly #host: MarkdownHost;
  #reader!: Reader;
  #box!: Container | Words;
  #drawing!: Drawing;
  #strings?: MarkdownHost['strings'];

  /** An `inline` view holds the words of a heading: no blocks, and no more than one step's worth. */
  constructor(
    host: MarkdownHost,
    readonly inline = false,
  ) {
    this.#host = host;
    this.element = document.createElement(inline ? 'span' : 'div');
    this.element.className = 'markdown';
    this.element.addEventListener('click', (event) => {
      const link = (event.target as Element).closest('a');
      if (link) host.followLink(event, link.href);
    });
  }

  /** Shows as much of `text` as the host can afford. Text that was only added to costs only what was added. */
  show(text: string, { growing, links }: Mode): void {
    if (this.#host.strings !== this.#strings || links !== !!this.#drawing.policy) this.#startOver(links);
    const [reader, drawing] = [this.#reader, this.#drawing];
    if (this.inline) {
      const words = newBlock('', 0, { text: growing ? withoutUndecided(text) : text, open: growing });
      return this.#box.draw(newBlock('span', 0, { children: [words] }));
    }

    const afford = (cost: number) => text.length <= MARKDOWN_FREE || this.#host.afford(cost);
    const paint = () => {
      for (const painter of drawing.unpainted) if (painter.paint(afford)) drawing.unpainted.delete(painter);
    };
    reader.open(text, growing);
    if (reader.done) paint();
    while (!reader.done && afford(reader.next / MARKDOWN_CHARACTERS_PER_ELEMENT)) {
      drawing.cost = 0;
      reader.step();
      this.#box.draw(reader.root);
      paint();
      // How many elements a step makes is known only afterwards.
      afford(drawing.cost);
    }
  }

  #startOver(links: boolean): void {
    const host = this.#host;
    const policy = links ? (target: string) => host.linkUrl(target) : undefined;
    this.#strings = host.strings;
    this.#drawing = { host, policy, unpainted: new Set(), cost: 0 };
    this.#reader = new Reader();
    this.element.replaceChildren();
    this.#box = this.inline
      ? new Words('span', this.#drawing, this.element)
      : new Container('div', this.#drawing, this.element);
  }
}
