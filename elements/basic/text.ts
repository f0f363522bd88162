import { css } from 'lit';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { MARKDOWN_REST } from '../../src/shared/budgets.js';
import { Chunk } from '../../src/shared/load.js';
import { add, reflect } from '../base/dom.js';
import { PlainElement } from '../base/plain-element.js';
import { directionOf } from '../markdown/direction.js';
import { headingStyles } from '../markdown/headings.js';
import type { MarkdownView } from '../markdown/index.js';
import { reveal, withLiterals } from '../markdown/literal.js';
import { type Mode, outline, withoutMarks } from '../markdown/marks.js';
import { namesControl } from './placement.js';

export const markdown = new Chunk(() => import('../markdown/index.js'));

const styles = css`
  :host {
    display: block;
    white-space: pre-line;
  }
  :host([data-variant='caption']) {
    color: var(--a2ui-muted);
    font-size: 0.875em;
  }
`;

/** Text, a heading or Markdown. */
export class TextElement extends PlainElement<BasicProps<'Text'>> {
  static override tag = 'a2h-text';
  static override partName = 'text';
  static override styles = [styles, headingStyles];

  #box?: HTMLElement;
  #view?: MarkdownView;
  /** The text as it was last drawn. */
  #text = '';
  /** Set while the text grows. */
  #restTimer?: ReturnType<typeof setTimeout>;

  override commit(): void {
    const { binding } = this;
    const { text, variant } = this.props;
    reflect(this, 'data-variant', variant, 'body');
    const typed = binding.typedRanges('text');
    // A link in a button would be a second thing to press.
    const links = binding.links && !namesControl(binding);
    const mode = { growing: this.#isGrowing(text, typed.at(-1)?.[1] === text.length), links };
    const { level, source, plain } = outline(withLiterals(text, typed), variant[0] === 'h' ? +variant[1]! : 0, mode);
    // An empty heading would be announced with nothing to say. Playwright's `getByText` needs the span.
    const tag = source && (level ? `h${level}` : 'span');
    if (this.#box?.localName !== tag) {
      this.#box?.remove();
      this.#box = tag ? add(this.root, tag) : undefined;
    }
    const content = plain ? reveal(source) : this.#format(source, level > 0, mode);
    const isText = typeof content === 'string';
    // The blocks of Markdown each have their own direction.
    reflect(this, 'dir', isText || level ? directionOf(isText ? content : source) : undefined);
    // Not as `static parts`, which every plain Text would pay for.
    if (this.#view) reflect(this, 'exportparts', isText ? undefined : markdown.module!.markdownParts);
    const box = this.#box;
    if (!box) return;
    const shown = box.firstChild;
    if (shown instanceof Text && isText) {
      if (shown.data !== content) shown.data = content;
    } else if (shown !== content) box.replaceChildren(content);
  }

  /** A text grows from when the agent is seen to add to it, until its turn ends or nothing is added for a while. */
  #isGrowing(text: string, endsWithTyping: boolean): boolean {
    const before = this.#text;
    if (text !== before) {
      this.#text = text;
      clearTimeout(this.#restTimer);
      const grew = before !== '' && !endsWithTyping && text.slice(0, before.length) === before;
      this.#restTimer = grew ? setTimeout(() => this.#rest(), MARKDOWN_REST) : undefined;
    }
    if (this.#restTimer && this.binding.settled) {
      clearTimeout(this.#restTimer);
      this.#restTimer = undefined;
    }
    return !!this.#restTimer;
  }

  #rest(): void {
    this.#restTimer = undefined;
    this.commit();
  }

  #format(source: string, inline: boolean, mode: Mode): Node | string {
    const module = this.binding.load(markdown);
    if (!module) return reveal(markdown.failed ? source : withoutMarks(source, mode.growing));
    if (!this.#view) this.root.adoptedStyleSheets.push(module.markdownStyles.styleSheet!);
    if (this.#view?.inline !== inline) this.#view = new module.MarkdownView(this.binding, inline);
    this.#view.show(source, mode);
    return this.#view.element;
  }
}
