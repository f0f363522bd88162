import { CHAT_TURN_COST, MARKDOWN_REST } from '../../src/shared/budgets.js';
import type { Chunk } from '../../src/shared/load.js';
import { Deadline } from '../../src/shared/time.js';
import { add, setAttribute } from '../base/dom.js';
import { markdown } from '../basic/text.js';
import { directionOf } from '../markdown/direction.js';
import type { MarkdownHost, MarkdownView } from '../markdown/index.js';
import { type Mode, outline, withoutMarks } from '../markdown/marks.js';
import { Pacer } from '../render/pacer.js';
import { type ChatContext, newPart } from './context.js';

/** A blank line before a letter starts a paragraph, and nothing else. */
const PARAGRAPH = /\n\n+(?=\p{L})/gu;
/** A mark that only the parser can deal with. */
const MARK = /[*`|~[\\]|\b_|^ *[->#]/m;

/** The chunks whose failure the page has heard of. Many texts may have waited for one. */
const reported = new WeakSet<Chunk<unknown>>();

function isPlain(text: string, mode: Mode): boolean {
  const { plain, level } = outline(text.replace(PARAGRAPH, '\n'), 0, mode);
  return plain && !level;
}

/** One text of the agent's. It is Markdown, but plain paragraphs do not fetch the parser. */
export class Prose implements MarkdownHost {
  readonly element = newPart('prose');
  #view: MarkdownView | undefined;
  #text = '';
  #isResting = false;
  readonly #rest = new Deadline(() => {
    this.#isResting = true;
    this.invalidate();
  });
  readonly #requested = new Set<Chunk<unknown>>();

  /** `invalidate` has `show` called again in the next commit. */
  constructor(
    readonly context: ChatContext,
    readonly invalidate: () => void,
  ) {}

  /** `mayGrow` says that it is the last part of a running turn. */
  show(text: string, mayGrow: boolean): void {
    const { element } = this;
    if (text !== this.#text) {
      this.#text = text;
      this.#isResting = false;
      this.#rest.set(mayGrow ? Date.now() + MARKDOWN_REST : Infinity);
    }
    const mode = { growing: mayGrow && !this.#isResting, links: true };
    setAttribute(element, 'aria-busy', mode.growing && 'true');
    if (!this.#view && isPlain(text, mode)) return this.#showParagraphs(text);

    const module = this.load(markdown);
    if (!module) return this.#showParagraphs(markdown.failed ? text : withoutMarks(text, mode.growing).split(MARK)[0]!);
    if (!this.#view) {
      const sheets = this.context.chat.shadowRoot!.adoptedStyleSheets;
      const sheet = module.markdownStyles.styleSheet!;
      if (!sheets.includes(sheet)) sheets.push(sheet);
      this.#pacer.spend(CHAT_TURN_COST);
      this.#view = new module.MarkdownView(this);
      element.replaceChildren(this.#view.element);
    }
    this.#view.show(text, mode);
  }

  get strings(): MarkdownHost['strings'] {
    return this.context.chat.strings;
  }

  linkUrl(text: string): string {
    return this.context.chat.store.state.settings.linkUrl(text);
  }

  followLink(event: Event, url: string): void {
    if (this.context.conversation.agent.channel?.openUrl(url)) event.preventDefault();
  }

  load<Module>(chunk: Chunk<Module>): Module | undefined {
    if (chunk.module || this.#requested.has(chunk)) return chunk.module;
    const { queue, settings, events } = this.context.chat.store.state;
    this.#requested.add(chunk);
    void chunk.arrived.then(this.invalidate);
    const loading = chunk.load(settings.limits.timeout).catch((fault: unknown) => {
      if (!reported.has(chunk)) events.report(fault, this.context.conversation);
      reported.add(chunk);
      this.invalidate();
    });
    queue.waitFor(loading);
    return undefined;
  }

  afford(cost: number): boolean {
    if (this.#pacer.afford(cost)) return true;
    this.#pacer.continueLater(this.invalidate);
    return false;
  }

  get #pacer(): Pacer {
    return Pacer.of(this.context.chat.store.state.queue);
  }

  #showParagraphs(text: string): void {
    const { element } = this;
    const paragraphs = text.trim().split(PARAGRAPH);
    for (const [index, words] of paragraphs.entries()) {
      const paragraph = element.children[index] ?? add(element, 'p');
      const node = (paragraph.firstChild ?? paragraph.appendChild(new Text())) as Text;
      // Appending keeps what the person has selected.
      if (!words.startsWith(node.data)) node.data = words;
      else if (words !== node.data) node.appendData(words.slice(node.length));
      setAttribute(paragraph, 'dir', directionOf(words));
    }
    for (const extra of [...element.children].slice(paragraphs.length)) extra.remove();
  }
}
