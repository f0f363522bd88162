import { CategoryScale, Chart } from 'chart.js';
import { lineChart } from './line-chart.js';

Chart.register(CategoryScale);

/** With a line chart's default axes: a list of labels, and a list of numbers for each series. */
export const mount = (container) =>
  lineChart(container, {}, (data, rows, { x, series }) => {
    data.labels = rows.map((row) => row[x]);
    for (const [i, { key }] of series.entries()) data.datasets[i].data = rows.map((row) => row[key]);
  });
