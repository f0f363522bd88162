/** The chunk that draws charts. Rows become points (`data.ts`), and points in a frame become a `Plot`. */
import { html, nothing } from 'lit';
import type { ExtendedProps } from '../../../src/catalog/extended/components.js';
import { memo } from '../../../src/shared/collections.js';
import { equal } from '../../../src/shared/json.js';
import type { A2uiElement } from '../../base/element.js';
import type { Item } from '../../base/lists.js';
import { say } from '../common/strings.js';
import { cartesian } from './cartesian.js';
import { dataTable } from './data-table.js';
import { type ChartData, readData } from './data.js';
import { pie } from './pie.js';
import { classOf, type Entry, type Frame, type Highlight, type Plot, shapeAt } from './plot.js';
import { chartStyles } from './styles.js';

/** The size of the text on the axes, as a share of the chart's own. `styles.ts` says the same. */
const SMALL = 0.75;
/** The pixels between a point and its tooltip. */
const TOOLTIP_GAP = 12;

/** Draws one chart. The picture is made once for each change of data or size, and not as the tooltip moves. */
export class ChartView {
  /** The props and words that the data was read with. */
  #source: unknown;
  #data!: ChartData;
  #table: unknown;
  #frame: Frame | undefined;
  #plot: Plot | undefined;
  #box: HTMLElement | undefined;
  /** The stop whose tooltip shows. */
  #chosen: number | undefined;
  /** The row on which the pointer went down. */
  #pressed: Item | undefined;
  readonly #resizes = new ResizeObserver(() => this.#measure());

  constructor(readonly element: A2uiElement<ExtendedProps<'Chart'>>) {
    element.shadowRoot!.adoptedStyleSheets.push(chartStyles.styleSheet!);
    element.addController({
      hostConnected: () => this.#box && this.#resizes.observe(this.#box),
      hostDisconnected: () => this.#resizes.disconnect(),
    });
  }

  render(): unknown {
    const { binding, props } = this.element;
    const name = binding.accessibility.label || props.title || say(binding, 'chart');
    const noValue = say(binding, 'noValue');
    const source = [props, name, binding.locale, binding.strings];
    if (!equal(source, this.#source)) {
      this.#source = source;
      this.#data = readData(binding);
      this.#plot = undefined;
      const excerpt = say(binding, 'chartExcerpt', { count: this.#data.rows.length });
      this.#table = dataTable(this.#data, { name, x: props.x, excerpt, noValue });
    }
    const data = this.#data;
    if (!data.extent) return html`<div class="blank">${say(binding, 'noData')}</div>`;

    const frame = this.#frame && { ...this.#frame, locale: binding.locale };
    if (frame)
      this.#plot ??=
        data.type === 'pie' ? pie(data, frame, noValue, say(binding, 'other')) : cartesian(data, frame, noValue);
    const plot = this.#plot;
    const chosen = plot && this.#chosen! < plot.stops ? plot.highlight(this.#chosen!) : undefined;
    const legend = plot?.legend ?? data.series.map(({ label }, look) => ({ look, label }));
    return html`<div data-type=${data.type}>
        <div part="legend">${legend.map((entry) => this.#entry(entry))}</div>
        <div
          part="plot"
          class=${props.action && !binding.busy ? 'acts' : nothing}
          role="group"
          tabindex="0"
          aria-label=${name}
          aria-description=${[binding.accessibility.description, say(binding, 'chartKeys')].filter(Boolean).join(' ')}
          @pointermove=${this.#point}
          @pointerdown=${this.#press}
          @pointerleave=${({ pointerType }: PointerEvent) => pointerType !== 'touch' && this.#choose(undefined)}
          @click=${(event: Event) => this.#pressed?.act(props.action, event)}
          @keydown=${this.#pressKey}
          @focus=${() => this.#box!.matches(':focus-visible') && this.#choose(this.#chosen ?? 0)}
          @blur=${() => this.#choose(undefined)}
        >
          <svg role="img" aria-label=${name}>${plot?.marks}</svg>
          <svg aria-hidden="true">${chosen?.marks}</svg>
          <div aria-live="polite" aria-atomic="true">${chosen ? this.#tooltip(chosen) : nothing}</div>
        </div>
      </div>
      ${this.#table}`;
  }

  #entry({ look, label, value }: Entry) {
    const isShaped = this.#data.type !== 'bar' && this.#data.type !== 'pie';
    return html`<div class="entry">
      <svg viewBox=${isShaped ? '-5 -5 10 10' : '-4 -4 8 8'} aria-hidden="true">
        <path class="${classOf(look)} key" d=${shapeAt(isShaped ? look : 1, 0, 0)} />
      </svg>
      <span class="text">${label}</span>${value === undefined ? nothing : html` <span class="value">${value}</span>`}
    </div>`;
  }

  #tooltip({ x, y, title, entries }: Highlight) {
    return html`<div part="tooltip" role="tooltip" data-x=${x} data-y=${y}>
      <div class="title text">${title}</div>
      ${entries.map((entry) => this.#entry(entry))}
    </div>`;
  }

  /** Call it after each render. */
  updated(): void {
    const root = this.element.shadowRoot!;
    const box = root.querySelector<HTMLElement>('[part=plot]') ?? undefined;
    if (box !== this.#box) {
      this.#box = box;
      this.#resizes.disconnect();
      if (box) this.#resizes.observe(box);
      // The observer would report only after this frame's commit, for which the page may be waiting.
      this.#measure();
    }
    const tooltip = root.querySelector<HTMLElement>('[part=tooltip]');
    if (tooltip) this.#place(tooltip);
  }

  /** Beside its point, on the side that has more room, and never outside the box. */
  #place(tooltip: HTMLElement): void {
    const { width, height } = this.#frame!;
    const { offsetWidth, offsetHeight, dataset } = tooltip;
    const x = +dataset.x!;
    const left = x > width / 2 ? x - TOOLTIP_GAP - offsetWidth : x + TOOLTIP_GAP;
    tooltip.style.left = `${Math.max(0, Math.min(left, width - offsetWidth))}px`;
    tooltip.style.top = `${Math.max(0, Math.min(+dataset.y! - offsetHeight / 2, height - offsetHeight))}px`;
  }

  #measure(): void {
    const { clientWidth: width = 0, clientHeight: height = 0 } = this.#box ?? {};
    if (!width || (width === this.#frame?.width && height === this.#frame.height)) return;
    const style = getComputedStyle(this.element);
    const fontSize = parseFloat(style.fontSize) * SMALL;
    const ruler = document.createElement('canvas').getContext('2d')!;
    ruler.font = `${fontSize}px ${style.fontFamily}`;
    this.#frame = {
      width,
      height,
      fontSize,
      locale: undefined,
      widthOf: memo((text) => ruler.measureText(text).width),
    };
    this.#plot = undefined;
    this.element.requestUpdate();
  }

  #choose(stop: number | undefined): void {
    if (stop === this.#chosen) return;
    this.#chosen = stop;
    this.element.requestUpdate();
  }

  readonly #point = ({ clientX, clientY }: PointerEvent): void => {
    const { left, top, width } = this.#box!.getBoundingClientRect();
    // The page may be scaled.
    const scale = this.#box!.clientWidth / width;
    this.#choose(this.#plot?.stopAt((clientX - left) * scale, (clientY - top) * scale));
  };

  readonly #press = (event: PointerEvent): void => {
    this.#point(event);
    this.#pressed = this.#pressChosen();
  };

  #pressChosen(): Item | undefined {
    const { binding, props } = this.element;
    const row = props.action && this.#chosen! < (this.#plot?.stops ?? 0) ? this.#plot!.rowOf(this.#chosen!) : undefined;
    const [item] = row === undefined ? [] : binding.showItems(props.data, [row]);
    item?.press();
    return item;
  }

  readonly #pressKey = (event: KeyboardEvent): void => {
    const last = (this.#plot?.stops ?? 0) - 1;
    const at = this.#chosen ?? -1;
    const page = Math.ceil(last / 10);
    const moves = { ArrowRight: at + 1, ArrowDown: at + 1, ArrowLeft: at - 1, ArrowUp: at - 1, Home: 0, End: last };
    const next = { ...moves, PageDown: at + page, PageUp: at - page }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (next !== undefined) this.#choose(Math.max(0, Math.min(next, last)));
    else if (event.key === 'Escape' && at >= 0) this.#choose(undefined);
    else if (/^(?:Enter| )$/.test(event.key) && !event.repeat)
      this.#pressChosen()?.act(this.element.props.action, event);
    else return;
    event.preventDefault();
  };
}
