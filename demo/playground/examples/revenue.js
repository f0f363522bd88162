import { card, surface, text } from '../../agent/surface.js';

const ui = surface('revenue');

const months = [
  ['2026-07', 18_200, 9400],
  ['2026-08', 16_900, 11_800],
  ['2026-09', 21_500, 10_900],
  ['2026-10', 24_100, 12_600],
  ['2026-11', 29_800, 13_100],
  ['2026-12', 33_400, 15_700],
].map(([month, online, stores]) => ({ month, online, stores }));

const regions = [
  { region: 'Europe', total: 112_400 },
  { region: 'Americas', total: 61_300 },
  { region: 'Asia', total: 34_100 },
  { region: 'Africa', total: 9600 },
];

const euros = { format: 'currency', currency: 'EUR' };

export const revenue = {
  title: 'Revenue',
  about: 'Metrics in a grid, and charts with a tooltip by pointer or keyboard.',
  messages: [
    ui.create('extended'),
    ui.components(
      ...card('title', 'metrics', 'by-month', 'target', 'more'),
      text('title', 'Second half of 2026', { variant: 'h3' }),
      { id: 'metrics', component: 'Grid', children: ['total', 'returns'] },
      { id: 'total', component: 'Metric', label: 'Revenue', value: '€217,400', change: '12%', trend: 'up' },
      { id: 'returns', component: 'Metric', label: 'Margin', value: '31.5%', change: '0.8 points', trend: 'down' },
      {
        id: 'by-month',
        component: 'Chart',
        type: 'bar',
        stacked: true,
        data: { path: '/months' },
        x: 'month',
        series: [
          { key: 'online', label: 'Online' },
          { key: 'stores', label: 'Stores' },
        ],
        accessibility: { label: 'Revenue by month' },
        ...euros,
      },
      { id: 'target', component: 'Progress', label: 'Target of €250,000', value: 217_400, max: 250_000 },
      { id: 'more', component: 'Disclosure', title: 'By region', child: 'by-region' },
      {
        id: 'by-region',
        component: 'Chart',
        type: 'pie',
        data: { path: '/regions' },
        x: 'region',
        series: [{ key: 'total', label: 'Revenue' }],
        accessibility: { label: 'Revenue by region' },
        ...euros,
      },
    ),
    ui.data('/', { months, regions }),
  ],
};
