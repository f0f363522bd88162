import { css, html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { A2uiElement } from '../base/element.js';
import { controlStyles } from '../base/notes.js';

const styles = css`
  :host {
    min-width: 0;
  }
  [role='tablist'] {
    display: flex;
    overflow-x: auto;
    scrollbar-width: thin;
    box-shadow: inset 0 -1px var(--a2ui-border);
  }
  button {
    flex: none;
    max-width: 85%;
    overflow-wrap: anywhere;
    padding: 0.5em 0.75em;
    border: 0;
    border-block-end: 2px solid #0000;
    border-radius: var(--a2ui-radius) var(--a2ui-radius) 0 0;
    background: none;
    color: var(--a2ui-muted);
    font: inherit;
    font-weight: 550;
    cursor: pointer;
  }
  button:hover {
    background: #8882;
    color: var(--a2ui-text);
  }
  button:focus-visible {
    outline-offset: -2px;
  }
  button[aria-selected='true'] {
    border-color: currentColor;
    color: var(--a2ui-accent);
  }
  [role='tabpanel'] {
    margin-block-start: var(--a2ui-gap);
  }
  @media (forced-colors: active) {
    button {
      border-color: Canvas;
    }
    button[aria-selected='true'] {
      border-color: Highlight;
    }
  }
`;

/** The ARIA tabs pattern, with selection following focus. The selected tab follows its child through a reorder. */
export class TabsElement extends A2uiElement<BasicProps<'Tabs'>> {
  static override tag = 'a2h-tabs';
  static override partName = 'tabs';
  static override parts = 'tab-list, tab, tab-selected, tab-panel';
  static override labelsItself = true;
  static override styles = [controlStyles, styles];

  /** Each tab's child id, numbered because two tabs may show the same child. */
  get #keys(): string[] {
    const seen = new Map<string | undefined, number>();
    return this.props.tabs.map(({ child: { id } }) => {
      const times = (seen.get(id) ?? 0) + 1;
      seen.set(id, times);
      return `${times} ${id}`;
    });
  }

  #hadFocus = false;

  override render() {
    const { tabs } = this.props;
    const { accessibility, strings } = this.binding;
    const keys = this.#keys;
    const current = Math.max(0, keys.indexOf(this.binding.recall<string>('tab') ?? ''));
    this.#hadFocus = this.shadowRoot!.activeElement?.role === 'tab';
    const tab = (key: string, i: number) =>
      html`<button
        id="tab-${i}"
        role="tab"
        part=${i === current ? 'tab tab-selected' : 'tab'}
        aria-selected=${i === current}
        aria-controls="panel"
        tabindex=${i === current ? 0 : -1}
        @click=${(event: Event) => this.#select(key, event.currentTarget as Element)}
        @keydown=${(event: KeyboardEvent) => this.#move(event, i)}
      >
        ${tabs[i]!.title || strings.tab.replace('{number}', String(i + 1))}
      </button>`;
    return html`<div
        part="tab-list"
        role="tablist"
        aria-label=${accessibility.label || nothing}
        aria-description=${accessibility.description || nothing}
      >
        ${repeat(keys, (key) => key, tab)}
      </div>
      <div
        id="panel"
        part="tab-panel"
        role="tabpanel"
        tabindex="0"
        aria-labelledby="tab-${current}"
        @focusin=${() => this.binding.remember('tab', keys[current])}
      >
        <slot name=${tabs[current]!.child.slot}></slot>
      </div>`;
  }

  override reveal(slot: string): void {
    const index = this.props.tabs.findIndex(({ child }) => child.slot === slot);
    if (index >= 0) this.binding.remember('tab', this.#keys[index]);
  }

  /** A reorder moves the buttons, which drops the focus. */
  protected override updated(): void {
    if (!this.#hadFocus || this.shadowRoot!.activeElement) return;
    this.renderRoot.querySelector<HTMLElement>('[aria-selected=true]')!.focus({ preventScroll: true });
  }

  #select(key: string, tab: Element): void {
    this.binding.remember('tab', key);
    tab.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  #move(event: KeyboardEvent, from: number): void {
    const keys = this.#keys;
    const next = getComputedStyle(this).direction === 'rtl' ? -1 : 1;
    const to = { ArrowRight: from + next, ArrowLeft: from - next, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const index = (to + keys.length) % keys.length;
    this.binding.remember('tab', keys[index]);
    this.shadowRoot!.getElementById(`tab-${index}`)!.focus();
  }
}
