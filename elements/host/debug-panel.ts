import { css, html, nothing, render } from 'lit';
import { DEBUG_PAUSE } from '../../src/shared/budgets.js';
import type { Diagnostic } from '../../src/shared/fault.js';
import { bindingOf } from '../base/element.js';

const MOST_NOTES = 20;
/** The pause is at least this many times as long as explaining took, so that a huge surface stays usable. */
const IDLE_RATIO = 20;

const OUTLINE = { outline: '1px dashed #d97706', outlineOffset: '1px' };

// It is for the developer, so it takes neither the page's styles nor the agent's theme.
const styles = css`
  :host {
    all: initial;
    display: block;
    flex: none;
    color-scheme: inherit;
  }
  div {
    box-sizing: border-box;
    max-height: 20em;
    margin-block-end: 8px;
    padding: 10px 12px;
    overflow: auto;
    border: 1px dashed #d97706;
    border-radius: 8px;
    background: light-dark(#fffbeb, #272013);
    color: light-dark(#292112, #f5ecd9);
    font:
      13px / 1.45 system-ui,
      sans-serif;
    overflow-wrap: anywhere;
  }
  p {
    margin: 0;
  }
  p + p {
    margin-block-start: 8px;
  }
  code {
    display: block;
    color: light-dark(#92400e, #fcd34d);
    font:
      600 11px / 1.6 ui-monospace,
      monospace;
  }
  .error {
    color: light-dark(#b42318, #ffa39a);
  }
`;

const note = ({ severity, code, message, line, column }: Diagnostic) =>
  html`<p><code class=${severity}>${severity} ${code}${line ? ` at ${line}:${column}` : ''}</code>${message}</p>`;

/**
 * The notes that `debug` puts at the top of a host, and the outlines of the components that they are about.
 *
 * It looks again at intervals, since no event tells of all that matters: typing, a style, a tag that gets defined.
 */
export class DebugPanel {
  readonly #element = document.createElement('div');
  readonly #root = this.#element.attachShadow({ mode: 'open' });
  #outlines: Animation[] = [];
  #timer: number | undefined;

  constructor(
    readonly host: HTMLElement,
    readonly explain: () => Diagnostic[],
  ) {
    this.#root.adoptedStyleSheets = [styles.styleSheet!];
    this.#element.part.add('debug');
  }

  update(): void {
    const { host } = this;
    const isOn = host.isConnected && host.hasAttribute('debug');
    const start = performance.now();
    const diagnostics = isOn ? this.explain() : [];
    this.#list(diagnostics);
    this.#outline(diagnostics);
    clearTimeout(this.#timer);
    const pause = Math.max(DEBUG_PAUSE, (performance.now() - start) * IDLE_RATIO);
    if (isOn) this.#timer = window.setTimeout(() => this.update(), pause);
  }

  #list(diagnostics: readonly Diagnostic[]): void {
    if (!diagnostics.length) return this.#element.remove();
    const more = diagnostics.length - MOST_NOTES;
    const rest = more > 0 ? html`<p>explain() lists ${more} more.</p>` : nothing;
    const notes = diagnostics.slice(0, MOST_NOTES).map(note);
    render(
      html`<div role="note" aria-label="Debug" lang="en" dir="ltr" tabindex="0">${notes}${rest}</div>`,
      this.#root,
    );
    // The host, or a subclass, may have drawn its shadow root anew.
    const root = this.host.shadowRoot!;
    if (root.firstChild !== this.#element) root.prepend(this.#element);
  }

  /** An animation changes nothing on an element, which the renderer may hand on to another component. */
  #outline(diagnostics: readonly Diagnostic[]): void {
    for (const outline of this.#outlines) outline.cancel();
    const marked = new Set(
      diagnostics.flatMap((one) => (one.componentId ? `${one.surfaceId} ${one.componentId}` : [])),
    );
    const surfaces = marked.size ? this.host.shadowRoot!.querySelectorAll<HTMLElement>('[data-surface-id]') : [];
    this.#outlines = [...surfaces].flatMap((surface) =>
      [...surface.querySelectorAll('*')]
        .filter((element) => marked.has(`${surface.dataset.surfaceId} ${Reflect.get(bindingOf(element) ?? {}, 'id')}`))
        .map((element) => element.animate([OUTLINE, OUTLINE], { fill: 'forwards' })),
    );
  }
}
