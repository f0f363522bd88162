import { html, nothing, render } from 'lit';
import type { Turn } from '../../src/surface/parties.js';
import type { Surface } from '../../src/surface/surface.js';
import { move } from '../base/dom.js';
import { directionOf } from '../markdown/direction.js';
import { Pacer } from '../render/pacer.js';
import { type ChatContext, newPart } from './context.js';
import { icons } from './icons.js';
import { Prose } from './prose.js';
import { type ChatString, failureString } from './strings.js';

/** What the person said or did. A report of errors is the renderer's own business, and shows nothing. */
function inputOf({ input, label }: Turn) {
  if (!input || 'errors' in input) return nothing;
  if ('text' in input) return html`<div part="prompt" dir=${directionOf(input.text) ?? nothing}>${input.text}</div>`;
  const { userMessage, name } = input.action;
  return html`<div part="action-line">${icons.action}<bdi>${userMessage || label || name}</bdi></div>`;
}

/** One turn in the log: its input, its parts, and then a sign that it runs or a note on how it ended. */
export class TurnView {
  readonly element = newPart('turn');
  readonly #parts = document.createElement('div');
  readonly #prose: Prose[] = [];
  /** The element of the first surface that shows here. */
  firstSurface: Element | undefined;
  #note: ChatString | undefined;

  /** `order` grows with each turn. `invalidate` has `draw` called again in the next commit. */
  constructor(
    readonly context: ChatContext,
    readonly id: string,
    readonly order: number,
    readonly invalidate: () => void,
  ) {
    this.#parts.className = 'turn-parts';
  }

  /** What a screen reader is told at its end. */
  get summary(): string {
    const { strings } = this.context.chat;
    const prose = this.#prose.map(({ element }) => element.innerText.trim());
    return [...prose, this.firstSurface && strings.hasSurface, this.#note && strings[this.#note]].join(' ').trim();
  }

  /** `surfaceAt` gives a surface if it shows in this turn, and not in a later one. */
  draw(turn: Turn, isLast: boolean, surfaceAt: (surfaceId: string) => Surface | undefined): void {
    const { chat, conversation } = this.context;
    const { strings } = chat;
    const { input, parts, outcome } = turn;
    const last = parts.at(-1);
    const hasShownSurface = last?.type === 'surface' && surfaceAt(last.surfaceId)?.status !== 'waiting';
    const isWaiting = outcome === 'running' && !hasShownSurface && (!!input || last?.type === 'surface');
    const sign = html`<slot name="placeholder"
      ><div part="placeholder" role="progressbar" aria-label=${strings.waiting}><i></i><i></i><i></i></div
    ></slot>`;
    const mayRetry = conversation.retryable === turn.id && !chat.readonly && !chat.busy;
    const retry = html`<button part="retry" @click=${this.#retry}>${icons.retry}${strings.retry}</button>`;
    this.#note = this.#noteOn(turn, isLast);
    const note = this.#note
      ? html`<div part=${outcome === 'failed' ? 'turn-note failure' : 'turn-note'}>
          <bdi>${strings[this.#note]}</bdi>${mayRetry ? retry : nothing}
        </div>`
      : nothing;
    render([inputOf(turn), this.#parts, isWaiting ? sign : note], this.element, { host: this });
    this.#drawParts(turn, surfaceAt);
  }

  #noteOn({ id, input, parts, outcome, error }: Turn, isLast: boolean): ChatString | undefined {
    if (outcome === 'failed') return failureString(error);
    if (outcome === 'stopped') return 'stopped';
    if (outcome !== 'done' || !isLast || parts.length || !input || !('text' in input)) return undefined;
    const surfaces = [...this.context.chat.store.state.surfaces.values()];
    return surfaces.some(({ touchedIn }) => touchedIn?.id === id) ? 'updated' : 'noReply';
  }

  /** No element is made again or taken out, since a surface holds what was typed, and prose what was selected. */
  #drawParts({ parts, outcome }: Turn, surfaceAt: (surfaceId: string) => Surface | undefined): void {
    const { chat, view } = this.context;
    const pacer = Pacer.of(chat.store.state.queue);
    const box = this.#parts;
    let next = box.firstElementChild;
    let texts = 0;
    const place = (element: Element) => {
      if (element === next) next = next.nextElementSibling;
      else if (element.isConnected) move(box, element, next);
      else box.insertBefore(element, next);
      return element;
    };
    this.firstSurface = undefined;
    for (const part of parts) {
      if (part.type === 'text') {
        const prose = (this.#prose[texts++] ??= new Prose(this.context, this.invalidate));
        place(prose.element);
        prose.show(part.text, outcome === 'running' && part === parts.at(-1));
        continue;
      }
      const surface = surfaceAt(part.surfaceId);
      const built = surface && view.views.get(surface.id)?.element;
      const mustWait = surface && !built && this.firstSurface && !pacer.hasRoom();
      if (mustWait) return pacer.continueLater(this.invalidate);
      const element = built ? place(built) : surface && view.build(surface, box, next);
      this.firstSurface ??= element;
    }
    for (const { element } of this.#prose.splice(texts)) element.remove();
  }

  #retry(): void {
    const { chat } = this.context;
    chat.retry();
    chat.focus();
  }
}
