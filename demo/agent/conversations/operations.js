import { button, card, check, format, freshId, surface, text } from '../surface.js';

const ORDERS = 2000;
const DAYS = 30;
const DAY = 86_400_000;
const LAST_DAY = Date.UTC(2026, 11, 31);

const CUSTOMERS = [
  'Alder Foods',
  'Brightside Cycles',
  'Café Łódź',
  'Dune Optics',
  'Évora Tiles',
  'Fjord Marine',
  'Granite Books',
  'Harbour Lights',
  'Iris Textiles',
  'Juniper Labs',
  'Kite Couriers',
];

const TONES = { Pending: 'warning', Approved: 'success' };

/** A number from 0 to 1 that looks random, and is the same in every conversation. */
const scatter = (seed) => Math.abs(Math.sin(seed * 12.9898) * 43_758.5453) % 1;

const dayBefore = (days) => new Date(LAST_DAY - days * DAY).toISOString().slice(0, 10);

const orderAt = (index, status = 'Pending') => ({
  id: `A-${ORDERS + 1000 - index}`,
  customer: CUSTOMERS[Math.floor(scatter(index + 0.5) * CUSTOMERS.length)],
  placed: dayBefore(Math.floor((index * DAYS) / ORDERS)),
  total: Math.round(1200 + scatter(index + 1) ** 2 * 48_000) / 100,
  status,
  tone: TONES[status],
});

const indexOf = (id) => ORDERS + 1000 - Number(id.slice(2));

const sales = Array.from({ length: DAYS }, (_, day) => ({
  day: dayBefore(DAYS - 1 - day),
  online: Math.round(5200 + day * 70 + scatter(day + 3) * 1500),
  stores: Math.round(4100 + Math.sin(day) * 700 + scatter(day + 7) * 500),
}));

const call = (name, args) => ({ call: name, args });
const selected = { path: '/selected' };

const overview = [
  ...card('title', 'metrics', 'sales', 'orders', 'notice', 'approve'),
  text('title', 'December at a glance', { variant: 'h2' }),
  { id: 'metrics', component: 'Grid', columns: 3, children: ['revenue', 'count', 'pending'] },
  {
    id: 'revenue',
    component: 'Metric',
    label: 'Revenue',
    value: format("${formatCurrency(value: ${sum(values: ${/orders}, key: 'total')}, currency: 'EUR', decimals: 0)}"),
    change: '8.2%',
    trend: 'up',
  },
  {
    id: 'count',
    component: 'Metric',
    label: 'Orders',
    value: call('formatNumber', { value: call('count', { values: { path: '/orders' } }) }),
    change: '1.4%',
    trend: 'down',
  },
  {
    id: 'pending',
    component: 'Metric',
    label: 'To approve',
    value: call('formatNumber', { value: { path: '/pending' } }),
  },
  {
    id: 'sales',
    component: 'Chart',
    type: 'line',
    title: 'Daily sales',
    data: { path: '/sales' },
    x: 'day',
    series: [
      { key: 'online', label: 'Online' },
      { key: 'stores', label: 'Stores' },
    ],
    format: 'currency',
    currency: 'EUR',
  },
  {
    id: 'orders',
    component: 'Table',
    caption: 'Orders',
    rows: { path: '/orders' },
    columns: [
      { key: 'id', label: 'Order' },
      { key: 'customer', label: 'Customer' },
      { key: 'placed', label: 'Placed', format: 'date' },
      { key: 'total', label: 'Total', format: 'currency', currency: 'EUR' },
      { key: 'status', label: 'Status', child: 'status' },
    ],
    selection: selected,
    filterable: true,
    downloadable: true,
    action: { event: { name: 'startRefund', context: { id: { path: 'id' }, total: { path: 'total' } } } },
  },
  { id: 'status', component: 'Badge', text: { path: 'status' }, tone: { path: 'tone' } },
  { id: 'notice', component: 'Alert', tone: 'success', text: { path: '/notice' } },
  ...button(
    'approve',
    format('Approve ${count(values: ${/selected})} selected'),
    'approveOrders',
    { ids: selected, approved: { path: '/approved' } },
    { variant: 'primary', checks: [check('required', { value: selected }, 'Select the orders to approve.')] },
  ),
];

const reason = { path: '/reason' };
const amount = { path: '/amount' };
const photos = { path: '/photos' };

const refundForm = (id, total) => [
  ...card('title', 'reason', 'if-damaged', 'amount', 'refund'),
  text('title', `Refund order ${id}`, { variant: 'h2' }),
  {
    id: 'reason',
    component: 'Select',
    label: 'Reason',
    placeholder: 'Choose a reason',
    value: reason,
    options: [
      { label: 'Arrived damaged', value: 'damaged' },
      { label: 'Arrived late', value: 'late' },
      { label: 'Wrong item', value: 'wrong' },
      { label: 'No longer wanted', value: 'unwanted' },
    ],
    checks: [check('required', { value: reason }, 'Choose a reason.')],
  },
  { id: 'if-damaged', component: 'If', condition: call('equals', { a: reason, b: 'damaged' }), child: 'damage' },
  { id: 'damage', component: 'Column', children: ['carrier', 'photos'] },
  { id: 'carrier', component: 'Alert', text: 'The carrier pays for damage that a photo shows.' },
  {
    id: 'photos',
    component: 'FileUpload',
    label: 'Add photos of the damage',
    accept: 'image/*,.pdf',
    multiple: true,
    value: photos,
    checks: [check('required', { value: photos }, 'Add at least one photo.')],
  },
  {
    id: 'amount',
    component: 'TextField',
    variant: 'number',
    label: 'Amount in euros',
    value: amount,
    checks: [check('numeric', { value: amount, min: 0.01, max: total }, `Enter an amount of up to ${total}.`)],
  },
  ...button('refund', 'Refund', 'refundOrder', { id, reason, amount, photos }, { variant: 'primary' }),
];

/** The first orders are the newest, and one in four of the rest still waits. */
const isPending = (index) => index < 3 || scatter(index + 9) < 0.25;

const ordersWith = (approved) =>
  Array.from({ length: ORDERS }, (_, index) =>
    orderAt(index, isPending(index) && !approved.has(index) ? 'Pending' : 'Approved'),
  );

const countPending = (orders) => orders.filter(({ status }) => status === 'Pending').length;

export const operations = {
  prompt: 'Show the operations dashboard',
  matches: /operations|dashboard|orders|sales|refund/i,
  *start() {
    const ui = surface(freshId('operations'));
    const orders = ordersWith(new Set());
    yield 'Revenue is up **8.2%**. Select orders to approve them, or open one to refund it.';
    yield [
      ui.create('extended'),
      ui.data('/', { sales, orders, pending: countPending(orders), selected: [], approved: [], notice: '' }),
      ui.components(...overview),
    ];
  },
  actions: {
    // The action carries what was approved before, so the agent needs no memory between turns.
    *approveOrders({ surfaceId, context }) {
      const ui = surface(surfaceId);
      const approved = [...new Set([...context.approved, ...context.ids])];
      const orders = ordersWith(new Set(approved.map(indexOf)));
      const { length } = context.ids;
      yield [
        ui.data('/orders', orders),
        ui.data('/pending', countPending(orders)),
        ui.data('/approved', approved),
        ui.data('/selected', []),
        ui.data(
          '/notice',
          length === 1 ? 'One order is approved.' : `${length.toLocaleString('en')} orders are approved.`,
        ),
      ];
    },
    *startRefund({ context: { id, total } }) {
      const ui = surface(freshId('refund'));
      yield [
        ui.create('extended'),
        ui.data('/', { reason: '', amount: total.toFixed(2), photos: [] }),
        ui.components(...refundForm(id, total)),
      ];
    },
    *refundOrder({ surfaceId, context }) {
      const files = context.reason === 'damaged' ? context.photos.map(({ fileName }) => fileName) : [];
      const sent = files.length ? ` The carrier gets ${files.join(', ')}.` : '';
      const done = `€${Number(context.amount).toFixed(2)} goes back to the customer.${sent}`;
      yield [
        surface(surfaceId).components({
          id: 'root',
          component: 'Alert',
          tone: 'success',
          title: `Order ${context.id} is refunded`,
          text: done,
        }),
      ];
    },
  },
};
