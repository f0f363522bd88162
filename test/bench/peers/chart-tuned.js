import { lineChart } from './line-chart.js';

const options = { parsing: false, normalized: true, scales: { x: { type: 'linear' } } };

/** As fast as it gets: a linear axis, and points that it is told are sorted and need no parsing. */
export const mount = (container) =>
  lineChart(container, options, ({ datasets }, rows, { x, series }) => {
    for (const [i, { key }] of series.entries()) datasets[i].data = rows.map((row) => ({ x: row[x], y: row[key] }));
  });
