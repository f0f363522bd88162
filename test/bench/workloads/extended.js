/** The extended catalog's Table and Chart, each beside the library that a page would otherwise use. */
import { descendants } from '../page/screen.js';
import { create, remove, times, update, write } from './content.js';

const WORDS = 'Alder Birch Cedar Dune Elm Fjord Granite Harbour Iris Juniper Kite Larch Maple'.split(' ');
const STATES = ['Pending', 'Approved', 'Shipped', 'Refunded'];

/** Spreads 0, 1, 2 and so on over a range, without repeating before it is used up. */
const scatter = (i, range) => (i * 7919) % range;

const order = (i) => ({
  id: `A-${i + 1}`,
  customer: `${WORDS[i % WORDS.length]} ${WORDS[scatter(i, 169) % WORDS.length]} ${scatter(i, 100_003)}`,
  placed: new Date(Date.UTC(2026, 0, 1 + scatter(i, 365))).toISOString().slice(0, 10),
  quantity: 1 + scatter(i, 40),
  total: scatter(i, 100_003) / 100,
  status: STATES[i % STATES.length],
});

/** One row in a hundred has another customer and total. They then sort before all others. */
const resent = (count) =>
  times(count, (i) => (i % 100 === 50 ? { ...order(i), customer: 'Aaron Adams', total: i } : order(i)));

const COLUMNS = [
  { key: 'id', label: 'Order' },
  { key: 'customer', label: 'Customer' },
  { key: 'placed', label: 'Placed', format: 'date' },
  { key: 'quantity', label: 'Quantity', format: 'number' },
  { key: 'total', label: 'Total', format: 'currency', currency: 'EUR' },
  { key: 'status', label: 'Status' },
];

const rows = { path: '/rows' };
const table = (columns = COLUMNS) => ({ id: 'root', component: 'Table', columns, rows });
const surface = (data, ...components) => [create('s'), write('/rows', data), update(components)];

/** Loads the chunks, and gives each library's code a first run. */
async function warm(ui, messages) {
  if (ui.host) ui.host.extended = true;
  await ui.play([messages]);
  await ui.play([[remove('s')]]);
}

function tableSteps(ui, count, components = [table()]) {
  const [first, second] = [surface(times(count, order), ...components), [write('/rows', resent(count))]];
  const find = (test) => descendants(document.body).find(test);
  return {
    show: () => ui.play([first]),
    sort: () => ui.perform([() => find(({ data }) => data === 'Customer').parentElement.click()]),
    scroll() {
      const scroller = find(
        (node) => node.scrollHeight > 10 * innerHeight && /auto|scroll/.test(getComputedStyle(node).overflowY),
      );
      return ui.perform([
        ...times(60, (i) => () => (scroller.scrollTop = (i + 1) * 200)),
        () => (scroller.scrollTop = 0),
      ]);
    },
    resend: () => ui.play([second]),
    type: () => ui.type('twenty more letters.'),
  };
}

/** A workload that takes the steps `before` unmeasured, and then the `measured` ones. */
const tableWorkload = (count, before, measured, components) => ({
  async prepare(ui) {
    await warm(ui, surface(times(3, order), table()));
    let steps = tableSteps(ui, count, components);
    for (const name of before) await steps[name]();
    return async () => {
      for (const name of measured) await steps[name]();
      // The messages must not count towards the heap.
      steps = undefined;
    };
  },
  expect: { top: [[...before, ...measured].includes('resend') ? 'Aaron Adams' : 'Alder Alder 0'] },
});

const ALL = ['show', 'sort', 'scroll', 'resend'];
const STEP_TITLES = {
  show: 'show',
  sort: 'sort by text',
  scroll: 'scroll for 60 frames',
  resend: 'resend with 1% changed',
};

const SERIES = ['north', 'south', 'west'].map((key) => ({ key, label: key }));
const chart = { id: 'root', component: 'Chart', type: 'line', data: rows, x: 'x', series: SERIES };

/** Each update moves on by ten points, and is higher. */
const points = (count, step) =>
  times(count, (i) => {
    const x = i + step * 10;
    const wave = (shift) => Math.round(step * 1000 + 300 * Math.sin(x / 90 + shift) + scatter(x + shift, 97));
    return { x, north: wave(0), south: wave(2), west: wave(4) };
  });

const chartWorkload = (count, updates) => ({
  async prepare(ui) {
    await warm(ui, surface(points(3, 0), chart));
    const batches = [
      surface(points(count, 0), chart),
      ...times(updates, (i) => [write('/rows', points(count, i + 1))]),
    ];
    return () => ui.play(batches);
  },
  // The peer draws on a canvas.
  expect: { top: [], ours: [`${updates}${updates < 10 ? ',000' : 'K'}`] },
});

const note = { id: 'note', component: 'TextField', label: 'Customer', value: { path: 'customer' } };
const editable = table(COLUMNS.map((column) => (column.key === 'customer' ? { ...column, child: 'note' } : column)));

export const extended = [
  {
    name: 'table-all',
    title: 'Table of 10,000 rows and 6 columns: show, sort, scroll, resend',
    library: 'ag-grid',
    targets: { cpu: 2 },
    ...tableWorkload(10_000, [], ALL),
  },
  ...ALL.map((step, i) => ({
    name: `table-${step}`,
    title: `The same, only ${STEP_TITLES[step]}`,
    library: 'ag-grid',
    ...tableWorkload(10_000, ALL.slice(0, i), [step]),
  })),
  {
    name: 'table-100000',
    title: 'Table of 100,000 rows: show, sort, scroll, resend',
    library: 'ag-grid',
    peerRuns: 3,
    ...tableWorkload(100_000, [], ALL),
  },
  {
    name: 'table-typing',
    title: '20 keys into the sorted column of a table of 100,000 rows',
    alone: true,
    ...tableWorkload(100_000, ['show', 'sort'], ['type'], [editable, note]),
    expect: { top: ['A-1'] },
  },
  {
    name: 'chart-updates',
    title: 'Chart of 3 series of 2,000 points, and 20 updates',
    library: 'chart',
    targets: { cpu: 2 },
    ...chartWorkload(2000, 20),
  },
  { name: 'chart-tuned', title: 'The same', library: 'chart-tuned', ...chartWorkload(2000, 20) },
  {
    name: 'chart-100000',
    title: 'Chart of 3 series of 100,000 points, and an update',
    library: 'chart-tuned',
    peerRuns: 3,
    ...chartWorkload(100_000, 1),
  },
];
