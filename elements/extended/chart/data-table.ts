import { html } from 'lit';
import type { ChartData } from './data.js';
import { extremesOf } from './thin.js';

/** Nobody listens to more rows than this, which is a year of days. The arrow keys reach every point of a longer chart. */
const MAX_ROWS = 400;

/** The first and the last point, and each series' lowest and highest. */
function outline({ places, series }: ChartData): number[] {
  const extremes = series.map(({ values }) => extremesOf(values, 0, places.length));
  const points = new Set([0, places.length - 1, ...extremes.flatMap(({ lowest, highest }) => [lowest, highest])]);
  return [...points].filter((point) => point >= 0).sort((a, b) => a - b);
}

/** A chart's data for screen readers. */
export function dataTable(data: ChartData, words: Record<'name' | 'x' | 'excerpt' | 'noValue', string>) {
  const { places, series } = data;
  const isWhole = places.length <= MAX_ROWS;
  const cell = (value: number) => html`<td>${Number.isNaN(value) ? words.noValue : data.write(value)}</td>`;
  const row = (point: number) =>
    html`<tr>
      <th scope="row">${data.x.label(places[point]!)}</th>
      ${series.map(({ values }) => cell(values[point]!))}
    </tr>`;
  return html`<div class="unseen">
    <table aria-label=${isWhole ? words.name : `${words.name}: ${words.excerpt}`}>
      <thead>
        <tr>
          <th scope="col">${words.x}</th>
          ${series.map(({ label }) => html`<th scope="col">${label}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${(isWhole ? [...places.keys()] : outline(data)).map(row)}
      </tbody>
    </table>
  </div>`;
}
