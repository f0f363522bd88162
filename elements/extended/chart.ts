import { css, html, nothing } from 'lit';
import type { ExtendedProps } from '../../src/catalog/extended/components.js';
import { Chunk } from '../../src/shared/load.js';
import { A2uiElement } from '../base/element.js';
import { controlStyles } from '../base/notes.js';
import type { ChartView } from './chart/index.js';
import { lookStyles, roomyStyles } from './common/look.js';
import { say } from './common/strings.js';

const drawing = new Chunk(() => import('./chart/index.js'));

const styles = css`
  :host {
    position: relative;
    min-width: 0;
  }
  .title {
    margin-block-end: 0.25em;
  }
  [part='plot'],
  .blank {
    height: var(--a2ui-chart-height, 15em);
  }
  .blank {
    display: grid;
    place-content: center;
    border-radius: var(--a2ui-radius);
    background: #8881;
    color: var(--a2ui-muted);
  }
`;

/** A chart's title and box. The code that draws in it is a chunk of its own, which only a chart calls for. */
export class ChartElement extends A2uiElement<ExtendedProps<'Chart'>> {
  static override tag = 'a2h-chart';
  static override partName = 'chart';
  static override parts = 'title, legend, plot, tooltip';
  static override labelsItself = true;
  static override wide = true;
  static override styles = [controlStyles, lookStyles, roomyStyles, styles];

  #view: ChartView | undefined;

  override render() {
    const { title } = this.props;
    const module = this.binding.load(drawing);
    if (module) this.#view ??= new module.ChartView(this);
    const blank = () => html`<div class="blank">${drawing.failed ? say(this.binding, 'chartFailed') : nothing}</div>`;
    return html`${title ? html`<div part="title" class="title text">${title}</div>` : nothing}${this.#view?.render() ?? blank()}`;
  }

  protected override updated(): void {
    this.#view?.updated();
  }
}
